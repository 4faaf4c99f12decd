"""The one full run: the lesson's GCN on all of Cora, as sparse products, which are far cheaper."""

from functools import cache

import numpy as np
import scipy.sparse as sp
import torch
from torch import nn

from gnnkit.graphs import cora
from hw3_support.probes import run_training
from hw3_support.standins import Chain, Plus, Times

MIN_ACCURACY = 0.74  # docs/course/hw3.md has the method


def accuracy(scores, mask):
    return (scores.argmax(1) == cora().y)[mask].double().mean().item()


@cache
def cora_run(seed=0):
    """The arguments of `answer.run` for 200 epochs with the default settings."""
    graph, stream = cora(), np.random.RandomState(seed)
    n, (senders, receivers) = graph.num_nodes, graph.edge_index.numpy()
    links = sp.csr_array((np.ones(len(senders)), (senders, receivers)), (n, n)) + sp.eye(n)
    scale = sp.diags(np.ravel(links.sum(1)) ** -0.5)
    spread = Times(sp.csr_array(scale @ links @ scale, dtype=np.float32))

    def glorot(*shape):
        return torch.tensor(stream.uniform(-1, 1, shape) * (6 / sum(shape)) ** 0.5).float()

    last = nn.Linear(16, 7, bias=False)
    last.weight.data = glorot(7, 16)
    words = Times(sp.csr_array(graph.x.numpy()))
    stages = words, spread, Plus(16), nn.ReLU(), nn.Dropout(0.5), last, spread, Plus(7)
    # The criterion averages over all nodes; this weight makes it the mean over the training nodes.
    criterion = nn.CrossEntropyLoss(torch.full((7,), n / int(graph.train_mask.sum())))
    names = "x", "edge_index", "y", "train_mask", "val_mask", "test_mask"
    fields = {name: getattr(graph, name) for name in names}
    return run_training, Chain(glorot(1433, 16), *stages), criterion, fields, ()

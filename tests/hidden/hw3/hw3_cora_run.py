"""The one full run: the lesson's GCN on all of Cora, as sparse products, which are far cheaper."""

from functools import cache, partial

import numpy as np
import scipy.sparse as sp
import torch
from torch import nn

from gnnkit.graphs import cora
from hw3_support.probes import run_training
from hw3_support.standins import BuiltIn, on_rows_with_a_target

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
    spread = sp.csr_array(scale @ links @ scale, dtype=np.float32)

    def glorot(*shape):
        return torch.tensor(stream.uniform(-1, 1, shape) * (6 / sum(shape)) ** 0.5).float()

    last = glorot(7, 16).T.contiguous()
    model = BuiltIn(sp.csr_array(graph.x.numpy()), spread, glorot(1433, 16), last)
    criterion = partial(on_rows_with_a_target, nn.CrossEntropyLoss())
    names = "x", "edge_index", "y", "train_mask", "val_mask", "test_mask"
    fields = {name: getattr(graph, name) for name in names}
    return run_training, model, criterion, fields, ()

"""The lesson's experiments. Each takes the functions that you wrote as arguments."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from gnnkit.graphs import Graph
from hw7_support.cases import random_pairs
from hw7_support.knowledge import umls

Function = Callable[..., Any]


def nodes_visited(biased_step: Function, graph: Graph, p: float, q: float) -> float:
    """How many different nodes a walk of ten steps sees, averaged over ten walks from each node."""

    @cache
    def chances(previous: int, current: int) -> np.ndarray:
        step = biased_step(graph.edge_index.clone(), graph.num_nodes, previous, current, p, q)
        exact = torch.as_tensor(step).to_dense().double()
        return (exact / exact.sum()).numpy()

    stream, counts = np.random.RandomState(0), []
    for start in list(range(graph.num_nodes)) * 10:
        walk = [-1, start]
        for _ in range(10):
            walk.append(int(stream.choice(graph.num_nodes, p=chances(*walk[-2:]))))
        counts.append(len(set(walk[1:])))
    return float(np.mean(counts))


def share_linked(pairs: Tensor, edge_index: Tensor) -> float:
    """The share of the pairs that `edge_index` has, in either direction."""
    links = set(map(frozenset, edge_index.T.tolist()))
    return float(np.mean([frozenset(pair) in links for pair in pairs.T.tolist()]))


def non_links(graph: Graph, count: int) -> Tensor:
    """(2, count) random pairs that are not linked, in a sparse graph."""
    pairs = random_pairs(graph.num_nodes, 2 * count)
    return pairs[:, graph.A[pairs[0], pairs[1]] == 0][:, :count]


def auc(of_links: Tensor, of_others: Tensor) -> float:
    """The chance that a link outscores a non-link, where a tie is decided by a coin."""
    return float((of_links[:, None] - of_others).sign().mean() + 1) / 2


def tail_frequencies() -> Tensor:
    """(661, 135): how often each entity is a tail of each test query's relation in training."""
    data = umls()
    counts = torch.zeros(len(data.relations), len(data.entities))
    counts.index_put_((data.train[:, 1], data.train[:, 2]), torch.tensor(1.0), accumulate=True)
    return counts[data.test[:, 1]]


def fit(score: Function, steps: int = 300, seed: int = 0) -> Callable[[Tensor], Tensor]:
    """Learns embeddings of UMLS, and returns the function that scores triples with them."""
    data, generator = umls(), torch.Generator().manual_seed(seed)
    tables = [
        (0.3 * torch.randn(len(names), 32, generator=generator)).requires_grad_()
        for names in (data.entities, data.relations)
    ]

    def model(triples: Tensor) -> Tensor:
        return score(tables[0].clone(), tables[1].clone(), triples.clone()).float()

    optimiser = torch.optim.Adam(tables, lr=0.03)
    for _ in range(steps):
        true = data.train[torch.randint(len(data.train), (256,), generator=generator)]
        triples = true[:, None].repeat(1, 8, 1)  # each true triple, and seven with a random tail
        triples[:, 1:, 2] = torch.randint(len(data.entities), (256, 7), generator=generator)
        scores = model(triples.reshape(-1, 3)).reshape(256, 8)
        loss = -F.logsigmoid(scores[:, 0]).mean() - F.logsigmoid(-scores[:, 1:]).mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    for table in tables:
        table.requires_grad_(False)
    return model


def tail_scores(model: Function) -> Tensor:
    """(661, 135): the score of each entity as the tail of each test query."""
    data, columns = umls(), []
    for entity in range(len(data.entities)):
        triples = data.test.clone()
        triples[:, 2] = entity
        columns.append(model(triples))
    return torch.stack(columns, dim=1)


def one_way_triples() -> Tensor:
    """The test triples (h, r, t) for which (t, r, h) is not known."""
    known = set(map(tuple, umls().known.tolist()))
    return torch.tensor([(h, r, t) for h, r, t in umls().test.tolist() if (t, r, h) not in known])


def count_different(rows: Tensor) -> int:
    """Rows that differ only by rounding errors count as one."""
    is_alike = (rows[:, None] - rows).abs().amax(dim=2) < 1e-3
    return int((~is_alike.tril(-1).any(dim=1)).sum())

"""The small graphs of the tests, and the ways in which tests use an answer."""

from functools import cache
from types import ModuleType
from typing import Any

import torch
from torch import Tensor

from gnnkit.graphs import Graph, from_edges
from gnnkit.layers import Layer
from gnnkit.plain import Packed
from gnnkit.running import Subject

FOUR_NODES = from_edges("the four-node graph", 4, [(0, 1), (0, 2), (1, 2), (2, 3)])
KITE = from_edges("a kite", 6, [(0, 1), (0, 2), (1, 2), (1, 3), (2, 3), (3, 4), (4, 5), (1, 4)])
LONER_LAST = from_edges("a graph whose last node is isolated", 5, [(0, 1), (1, 2), (2, 3)])
LONER_INSIDE = from_edges("a graph whose node 2 is isolated", 6, [(0, 1), (1, 3), (3, 4), (4, 5)])


def sources(graph: Graph, *nodes: int) -> Tensor:
    h = torch.zeros(graph.num_nodes, 1)
    h[list(nodes)] = 1
    return h


def repeated_bfs(answer: Subject, A: Tensor, h: Tensor, calls: int) -> Tensor:
    for _ in range(calls):
        h = torch.as_tensor(answer.bfs_layer(A, h)).float()
        if h.shape != (len(A), 1) or not ((h == 0) | (h == 1)).all():
            break  # the answer need not cope with such an input
    return h


def masks_by_seed(module: ModuleType, n: int, fraction: float, seeds: list[int]) -> Any:
    """Runs next to the answer, which is quicker than a call for each seed."""
    draws = [module.build_masks(n, fraction, seed) for seed in seeds]
    return None if draws[0] is None else draws


def made_up_A_hat(graph: Graph) -> Packed:
    """Symmetric, and non-zero where Â is. The layer is to use whatever matrix it is given."""
    strength = graph.features(1, seed=9).abs().flatten() / 2
    return graph.weighted(strength[graph.edge_index].sum(dim=0) / 2, diagonal=strength)


@cache
def gcn_layer(d_in: int, d_out: int) -> Layer:
    return Layer("GCNLayer", (d_in, d_out), {"W": (d_in, d_out), "b": (d_out,)})

"""The small graphs of the tests."""

import torch

from gnnkit.graphs import Graph, from_edges


def one_way(num_nodes: int, edges: list[tuple[int, int]]) -> Graph:
    """A directed graph, named by its edges: the grader's drawings have no arrows."""
    arrows = ", ".join(f"{sender}->{receiver}" for sender, receiver in edges)
    return Graph(f"{num_nodes} nodes with the edges {arrows}", num_nodes, torch.tensor(edges).T)


def pairs(count: int) -> torch.Tensor:
    """The edges 0 -> 1, 2 -> 3 and so on."""
    return torch.arange(2 * count).view(count, 2).T.contiguous()


KITE = from_edges("a kite", 6, [(0, 1), (0, 2), (1, 2), (1, 3), (2, 3), (3, 4), (4, 5), (1, 4)])
LONER_LAST = from_edges("a graph whose last node is isolated", 5, [(0, 1), (1, 2), (2, 3)])
ONE_WAY = one_way(4, [(2, 3), (0, 1), (3, 0), (0, 2), (1, 2), (0, 3)])

"""The small graphs, weights and images of the tests."""

import networkx as nx
import numpy as np
import torch
from torch import Tensor

from gnnkit.graphs import Graph, from_edges, from_networkx, random_values

FOUR_NODES = from_edges("the four-node graph", 4, [(0, 1), (0, 2), (1, 2), (2, 3)])
HOUSE = from_edges("a house", 6, [(0, 1), (0, 2), (1, 2), (1, 3), (2, 4), (3, 4), (4, 5)])
LONER_LAST = from_edges("a graph whose last node is isolated", 5, [(0, 1), (1, 2), (1, 3)])
GNN_ATOL = 1e-4  # an epsilon of 1e-5 in the mean's divisor passes, even where two terms cancel


def random_layers(*widths: int, seed: int = 0) -> list[tuple[Tensor, Tensor]]:
    """A pair (W, B) from each width to the next, scaled so that values stay near 1."""
    shapes = zip(widths, widths[1:], strict=False)
    pairs = [random_values(2, *shape, seed=seed + k) for k, shape in enumerate(shapes)]
    return [(W / (2 * len(W)) ** 0.5, B / (2 * len(B)) ** 0.5) for W, B in pairs]


def random_orders(num_nodes: int, count: int, seed: int = 0) -> list[Tensor]:
    stream = np.random.RandomState(seed)
    return [torch.from_numpy(stream.permutation(num_nodes)).long() for _ in range(count)]


def pixel_graph(height: int, width: int, cut: float = 0.0, seed: int = 0) -> Graph:
    """An image's graph, from networkx, with about the share `cut` of its edges removed."""
    whole = from_networkx("", nx.strong_product(nx.path_graph(height), nx.path_graph(width)))
    stream = np.random.RandomState(seed)
    kept = [edge for edge in whole.edges if stream.rand() >= cut]
    name = f"{height} x {width} pixels{', some edges cut' if cut else ''}"
    return from_edges(name, whole.num_nodes, kept)

"""What several of hw4's hidden suites share."""

import numpy as np
import torch

from gnnkit.graphs import Graph, cora, cora_piece, from_edges, karate
from hw4_support.probes import KARATE, coin_flips

STAR = from_edges(
    "a star with a tail", 7, [(3, 0), (3, 1), (3, 2), (3, 4), (4, 5), (5, 6)]
).shuffled(4)
ISLANDS = from_edges(
    "two islands and two loners", 9, [(0, 4), (4, 6), (6, 0), (6, 2), (1, 3), (3, 5), (2, 4)]
).shuffled(5)
CORA, PIECE = cora().shuffled(6), cora_piece().shuffled(7)
SHUFFLED_KARATE = karate().relabelled(seed=4)[0]


def _drawn(graph: Graph, classes: list[int], seed: int) -> torch.Tensor:
    return torch.from_numpy(np.random.RandomState(seed).choice(classes, graph.num_nodes)).long()


Labelled = dict[str, tuple[Graph, torch.Tensor]]
FULLY_LABELLED: Labelled = {
    "a star": (STAR, torch.tensor([0, 0, 1, 0, 0, 1, 1])),
    "isolated nodes": (ISLANDS, torch.tensor([0, 1, 2, 1, 0, 2, 0, 1, 3])),
    "gaps between classes": (SHUFFLED_KARATE, _drawn(KARATE, [1, 1, 4, 40], 1)),
    "Karate": (KARATE, torch.arange(34) // 9),
}
PARTLY_LABELLED: Labelled = {
    "islands": (ISLANDS, torch.tensor([0, -1, 1, -1, 0, 1, 0, -1, 1])),
    "Karate": (KARATE, (torch.arange(34) // 9).masked_fill(coin_flips(KARATE, 0.3, 2), -1)),
    "Karate, relabelled": (SHUFFLED_KARATE, _drawn(KARATE, [-1, 0, 0, 1, 2], 3)),
}
LARGE: Labelled = {
    "a piece": (PIECE, PIECE.y.masked_fill(coin_flips(PIECE, 0.2), -1)),
    "all": (CORA, CORA.y),
}


def share_alike(graph: Graph, y: torch.Tensor) -> float:
    labels = y.tolist()
    alike = [labels[u] == labels[v] for u, v in graph.edges if -1 not in (labels[u], labels[v])]
    return sum(alike) / len(alike)

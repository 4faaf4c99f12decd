"""Inputs that the lesson and the tests share."""

from collections.abc import Sequence

import networkx as nx
import numpy as np
import torch
from torch import Tensor

from gnnkit.graphs import Graph, batched, from_edges, from_networkx, karate
from gnnkit.layers import Layer

KARATE = karate().shuffled()
THREE_CLUBS = batched("three copies of Karate", [karate().relabelled(i)[0] for i in range(3)])
TWO_TRIANGLES = from_edges("two triangles", 6, [(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3)])
SIX_CYCLE = from_networkx("a six-cycle", nx.cycle_graph(6))
_ARROWS = [(2, 3), (0, 1), (3, 0), (0, 2), (1, 2), (1, 3), (0, 3)]
ARROWS = from_edges("a directed graph", 4, _ARROWS, directed=True)
LONER_LAST = from_edges("a path and an isolated node", 4, [(0, 1), (1, 2)]).shuffled()
EDGELESS = from_edges("three nodes without edges", 3, [])
NO_NODES = from_edges("no nodes", 0, [])


def gin(d_in: int, hidden: int, d_out: int) -> Layer:
    mlp = {"W1": (d_in, hidden), "b1": (hidden,), "W2": (hidden, d_out), "b2": (d_out,)}
    return Layer("GINLayer", (d_in, hidden, d_out), {"eps": (), **mlp})


def stars(name: str, *coloured: tuple[int, Sequence[int]]) -> tuple[Graph, Tensor]:
    """A star for each (the centre's colour, its leaves' colours), and the colours of all nodes."""
    parts = [from_networkx("a star", nx.star_graph(len(leaves))) for _, leaves in coloured]
    colours = [colour for centre, leaves in coloured for colour in (centre, *leaves)]
    return batched(name, parts).shuffled(), torch.tensor(colours)


def with_features(width: int, *graphs: Graph) -> list[tuple[Tensor, Tensor]]:
    """No two pairs share a tensor, so an answer may change them in place."""
    return [(g.features(width, seed), g.edge_index.clone()) for seed, g in enumerate(graphs)]


def integers(count: int, below: int, seed: int = 0) -> Tensor:
    return torch.from_numpy(np.random.RandomState(seed).randint(below, size=count)).long()

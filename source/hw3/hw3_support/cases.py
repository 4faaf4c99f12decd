"""The small graphs and labelled data sets of the tests."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cache

import networkx as nx
import numpy as np
import torch
from torch import Tensor

from gnnkit.graphs import Graph, from_edges, random_values

PAW = from_edges("a triangle with a tail", 4, [(0, 1), (0, 2), (1, 2), (2, 3)]).shuffled()
FORK = from_edges("a fork", 6, [(0, 1), (1, 2), (2, 3), (2, 4), (2, 5), (4, 5)]).shuffled()
LONER_LAST = from_edges("a graph whose last node is isolated", 5, [(0, 1), (1, 2), (2, 3)])
LONER_LAST = LONER_LAST.shuffled()
LEANINGS = {"l": 0, "c": 1, "n": 2}


def named_path(names: Sequence[Hashable], **attributes: Sequence[str | None]) -> nx.Graph:
    """A path through these nodes. An attribute has one value per node, or None to leave it out."""
    graph = nx.path_graph(names)
    for attribute, values in attributes.items():
        known = {name: v for name, v in zip(names, values, strict=True) if v is not None}
        nx.set_node_attributes(graph, known, attribute)
    return graph


def keyed_vectors(keys: Sequence[Hashable], width: int) -> dict[str, np.ndarray]:
    return dict(zip(map(str, keys), random_values(len(keys), width).numpy(), strict=True))


@dataclass(frozen=True, eq=False)
class Task:
    """Nodes to classify."""

    graph: Graph
    x: Tensor
    y: Tensor
    role: Tensor  # 0: train, 1: validation, 2: test, 3: none

    @property
    def fields(self) -> dict[str, Tensor]:
        masks = {f"{name}_mask": self.role == i for i, name in enumerate(["train", "val", "test"])}
        return {"x": self.x, "edge_index": self.graph.edge_index, "y": self.y, **masks}


@cache
def villages(num_nodes: int, classes: int, seed: int, unlabelled: bool = False) -> Task:
    """Links are likelier within a class, and features are a noisy sign of it."""
    stream = np.random.RandomState(seed)
    y = torch.from_numpy(stream.permutation(num_nodes) % classes).long()
    chance = np.where(y[:, None] == y, 5, 1) * classes / (2 * num_nodes)
    is_linked = np.triu(stream.rand(num_nodes, num_nodes) < chance, 1)
    links = [(u, v) for u, v in np.argwhere(is_linked).tolist()]
    graph = from_edges(f"{classes} villages of {num_nodes} people", num_nodes, links)
    x = graph.features(7, seed) + random_values(classes, 7, seed=seed + 1)[y] / 3
    x[:, -1] = 0  # only weight decay moves this feature's weights, however weak it is
    role = torch.from_numpy(stream.choice(4, num_nodes, p=[0.2, 0.3, 0.4, 0.1]))
    return Task(graph.shuffled(), x, y.masked_fill(role == 3, -1) if unlabelled else y, role)


RUN = villages(60, 3, seed=46), (8, 0.1, 0.01)  # the task; epochs, lr and weight_decay

"""Graphs whose edges are drawn to order."""

from dataclasses import replace
from typing import Literal

import numpy as np
import torch

from hw4_support.network import Network, build

Otherwise = Literal["any other class", "the next class"]


def rewired(
    network: Network, share: float, otherwise: Otherwise, num_edges: int | None = None
) -> Network:
    """The same nodes with new edges: about `share` of them within a class, the rest `otherwise`.

    Every node needs a label, from 0 to C - 1.
    """
    stream, y = np.random.RandomState(0), network.y.numpy()
    count, classes = num_edges or network.edge_index.shape[1] // 2, y.max() + 1
    senders = stream.randint(len(y), size=count)
    away = stream.randint(1, classes, count) if otherwise == "any other class" else 1
    wanted = (y[senders] + away * (np.arange(count) >= share * count)) % classes
    members = [np.flatnonzero(y == label) for label in range(classes)]
    receivers = [stream.choice(members[label]) for label in wanted]
    edges = build("", np.column_stack([senders, receivers]), y, None).edge_index
    return replace(network, name=f"{share:.0%} own, else {otherwise}", edge_index=edges)


def village(sizes: tuple[int, ...], share: float) -> Network:
    """A graph small enough to draw, with classes of these sizes."""
    y = torch.arange(len(sizes)).repeat_interleave(torch.tensor(sizes))
    edgeless = Network("village", torch.empty(2, 0, dtype=torch.long), y, None)
    return rewired(edgeless, share, "any other class", num_edges=2 * len(y))

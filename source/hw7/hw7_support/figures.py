"""The lesson's drawings."""

from collections.abc import Callable, Mapping
from typing import Any

import matplotlib.pyplot as plt
import networkx as nx
import torch
from torch import Tensor

from gnnkit.graphs import from_edges

BLUE, ORANGE, GREY = "#0072b2", "#e69f00", "#dddddd"
FORK = from_edges("a fork", 5, [(0, 1), (0, 2), (1, 2), (1, 3), (1, 4)])
_PLACES = {0: (0, 0), 1: (1, 0), 2: (0.5, 0.8), 3: (1.9, 0.55), 4: (1.9, -0.4)}


def fork(labels: Mapping[int, str], title: str) -> None:
    """FORK, with a label on each edge from node 1, by the node that it leads to."""
    _, ax = plt.subplots(figsize=(4.8, 3))
    graph, colours = FORK.to_networkx(), [ORANGE, "#56b4e9", GREY, GREY, GREY]
    nx.draw(graph, _PLACES, ax, with_labels=True, node_color=colours, node_size=600)
    on_edges = {(1, node): label for node, label in labels.items()}
    nx.draw_networkx_edge_labels(graph, _PLACES, on_edges, ax=ax, rotate=False)
    for node, name in enumerate(["previous", "current"]):
        ax.text(node, -0.25, name, ha="center", size=9)
    ax.set_title(title)
    ax.margins(0.1)
    plt.show()


def step(biased_step: Callable[..., Any], p: float, q: float) -> None:
    chances = torch.as_tensor(biased_step(FORK.edge_index.clone(), 5, 0, 1, p, q)).to_dense()
    fork({node: f"{chances[node]:.2f}" for node in (0, 2, 3, 4)}, f"p = {p:g}, q = {q:g}")


def common_neighbours(counts: Mapping[str, Tensor]) -> None:
    """For two sets of pairs, the shares with 0, 1, 2 and more common neighbours."""
    _, ax = plt.subplots(figsize=(5.5, 2.8), layout="constrained")
    for (name, each), shift, colour in zip(
        counts.items(), (-0.2, 0.2), (BLUE, ORANGE), strict=True
    ):
        shares = each.round().long().clamp(max=3).bincount(minlength=4) / len(each)
        bars = ax.bar(torch.arange(4) + shift, shares, 0.4, label=name, color=colour)
        ax.bar_label(bars, fmt="%.2f", size=8)
    ax.set_xticks(range(4), ["0", "1", "2", "3 or more"])
    ax.set(xlabel="common neighbours", ylabel="share of the pairs", ylim=(0, 1.12))
    ax.legend()
    plt.show()


def directions(models: Mapping[str, Callable[[Tensor], Tensor]], triples: Tensor) -> None:
    """Each model's score for the triples, against its score for their reverses."""
    _, axes = plt.subplots(1, len(models), figsize=(7, 3.3), layout="constrained", squeeze=False)
    for ax, (name, model) in zip(axes[0], models.items(), strict=True):
        ax.axline((0, 0), slope=1, color="grey", lw=1)
        ax.scatter(model(triples), model(triples.flip(1)), s=6, color=BLUE)
        ax.set(title=name, xlabel="score of (h, r, t)", ylabel="score of (t, r, h)")
    plt.show()

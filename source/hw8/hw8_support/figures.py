"""The lesson's drawings."""

from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
from matplotlib.axes import Axes

from gnnkit.graphs import karate
from hw8_support.experiments import as_tensor

BLUE, ORANGE, GREY = "#0072b2", "#e69f00", "#dddddd"


def _club(ax: Axes, title: str, **style: Any) -> Any:
    """Draws the karate club, and returns its nodes' positions."""
    graph = karate().to_networkx()
    places = nx.spring_layout(graph, seed=4)
    style = {"node_size": 170, "edgecolors": "#555555", "linewidths": 0.5} | style
    nx.draw(graph, places, ax, with_labels=True, font_size=7, edge_color=GREY, **style)
    ax.set_title(title)
    return places


def shares(rank: Any, title: str) -> None:
    _, ax = plt.subplots(figsize=(6, 4))
    _club(ax, title, node_size=6000 * as_tensor(rank).numpy(), node_color=ORANGE)
    plt.show()


def batch(nodes: Any, edges: Any, num_seeds: int) -> None:
    members = as_tensor(nodes).long()
    colours = np.full(34, "#ffffff")
    colours[members.numpy()] = "#9ecae9"
    colours[members[:num_seeds].numpy()] = ORANGE
    _, ax = plt.subplots(figsize=(6, 4))
    places = _club(ax, "seeds (orange) and what they drew (blue)", node_color=colours.tolist())
    drawn = nx.DiGraph(members[as_tensor(edges).long()].T.tolist())
    nx.draw_networkx_edges(drawn, places, ax=ax, edge_color=BLUE, width=1.5, node_size=170)
    plt.show()


def curves(lines: Mapping[str, Mapping[int, float]], x: str, y: str) -> None:
    _, ax = plt.subplots(figsize=(6, 3.2), layout="constrained")
    for name, line in lines.items():
        ax.plot(list(line), list(line.values()), marker="o", label=name)
    ax.set(xlabel=x, ylabel=y)
    ax.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    ax.legend()
    plt.show()


def eigenvectors(encoding: Any) -> None:
    columns = as_tensor(encoding).numpy().T
    _, axes = plt.subplots(1, len(columns), figsize=(4 * len(columns), 3.4), layout="constrained")
    for number, (ax, column) in enumerate(zip(axes, columns, strict=True)):
        limit = 1.3 * np.abs(column).max()
        _club(ax, f"column {number}", node_color=column, cmap="coolwarm", vmin=-limit, vmax=limit)
    plt.show()


def weights(matrices: Mapping[str, Any]) -> None:
    _, axes = plt.subplots(1, len(matrices), figsize=(3.4 * len(matrices), 3.4))
    for ax, (title, matrix) in zip(axes, matrices.items(), strict=True):
        ax.imshow(matrix, cmap="Blues", vmin=0, vmax=0.5)
        ax.set(title=title, xlabel="attends to node j", xticks=[], yticks=[])
    axes[0].set_ylabel("node i")
    plt.show()

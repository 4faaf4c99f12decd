"""The lesson's drawings."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np

from gnnkit.graphs import Graph, karate

_FOUR_PLACES = {0: (0, 1), 1: (0, 0), 2: (1.4, 0), 3: (2, 1)}  # no edge crosses a node


def four_nodes(graph: Graph, panels: Mapping[str, Any]) -> None:
    """One panel per title, with each node's value inside it and its number beside it."""
    _, axes = plt.subplots(1, len(panels), figsize=(3.6 * len(panels), 2.2), squeeze=False)
    for ax, (title, values) in zip(axes[0], panels.items(), strict=True):
        labels = {node: f"{value:.3g}" for node, value in enumerate(np.ravel(values))}
        style = {"node_size": 900, "node_color": "#cfe3f7", "edge_color": "#888"}
        nx.draw(graph.to_networkx(), _FOUR_PLACES, ax, labels=labels, **style)
        for node, (x, y) in _FOUR_PLACES.items():
            ax.text(x + 0.05, y + (0.3 if y else -0.42), f"node {node + 1}", color="#555")
        ax.set(title=title, xlim=(-0.4, 2.6), ylim=(-0.5, 1.5))
    plt.show()


def on_karate(panels: Mapping[str, Sequence[Any]], legend: Mapping[str, str] | None = None) -> None:
    """One drawing of the club per title, from a colour per node."""
    graph = karate().to_networkx()
    places = nx.kamada_kawai_layout(graph)
    figure, axes = plt.subplots(1, len(panels), figsize=(3.2 * len(panels), 3.2), squeeze=False)
    for ax, (title, colours) in zip(axes[0], panels.items(), strict=True):
        nx.draw(graph, places, ax, node_color=colours, node_size=70, edge_color="#ccc")
        ax.set_title(title)
    if legend:
        marks = [plt.Line2D([], [], marker="o", ls="", color=colour) for colour in legend.values()]
        figure.legend(marks, legend, loc="lower center", ncols=len(legend), frameon=False)
    plt.show()


def frontier(steps: Sequence[Any], first: int = 0) -> None:
    """`steps` holds h before any call and after each one; they are drawn from `first` on."""
    colours = {"reached before": "#1f77b4", "frontier": "#ff7f0e", "not reached": "#d9d9d9"}
    old, new, unreached = colours.values()
    panels, before = {}, np.zeros(len(steps[0]), bool)
    for calls, h in enumerate(steps):
        now = np.ravel(h) > 0
        title = f"{calls} {'call' if calls == 1 else 'calls'}: {now.sum()} reached"
        panels[title], before = np.where(before, old, np.where(now, new, unreached)).tolist(), now
    on_karate(dict(list(panels.items())[first:]), colours)


def spreads(curves: Mapping[str, Sequence[float]]) -> None:
    _, ax = plt.subplots(figsize=(5.5, 3))
    for label, curve in curves.items():
        ax.semilogy(curve, label=label)
    ax.set(xlabel="layers", ylabel="standard deviation over nodes")
    ax.legend(frameon=False)
    plt.show()


def matrices(panels: Mapping[str, Any]) -> None:
    figure, axes = plt.subplots(1, len(panels), figsize=(4 * len(panels), 3.2), squeeze=False)
    for ax, (title, matrix) in zip(axes[0], panels.items(), strict=True):
        figure.colorbar(ax.imshow(np.asarray(matrix), cmap="Blues"), ax=ax)
        ax.set_title(title)
    plt.show()


def embedding(points: Any, groups: Sequence[str]) -> None:
    _, ax = plt.subplots(figsize=(4.5, 3.4))
    for group in dict.fromkeys(groups):
        ax.scatter(*np.asarray(points)[np.array(groups) == group].T, label=group)
    ax.set(title="Karate through three untrained layers", xlabel="output 0", ylabel="output 1")
    ax.legend(frameon=False, title="joined")
    plt.show()

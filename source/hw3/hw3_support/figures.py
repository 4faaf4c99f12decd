"""The lesson's drawings."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import torch
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE

from gnnkit.graphs import karate
from gnnkit.sliders import sliders


def _numbers(values: Any) -> np.ndarray:
    """Whatever an answer returned: a tensor, an array, or a list of either."""
    if torch.is_tensor(values):
        return values.detach().to_dense().numpy()
    if isinstance(values, list | tuple):
        return np.array([_numbers(each) for each in values])
    return np.asarray(values)


def _colours(y: Any) -> list[str]:
    return ["#ccc" if label < 0 else f"C{label}" for label in _numbers(y)]


def _panels(count: int, height: float = 3.2) -> Sequence[plt.Axes]:
    size = (3.5 * count, height)
    return plt.subplots(1, count, figsize=size, squeeze=False, layout="constrained")[1][0]


def labelled_graph(graph: nx.Graph, y: Any, codes: Mapping[str, int]) -> None:
    _, ax = plt.subplots(figsize=(6, 3.4))
    places = nx.spring_layout(graph, weight=None, seed=1)
    nx.draw(graph, places, ax, node_color=_colours(y), node_size=70, edge_color="#ccc")
    marks = [plt.Line2D([], [], marker="o", ls="", color=f"C{code}") for code in codes.values()]
    names = [f"{name}: {code}" for name, code in codes.items()]
    ax.legend(marks, names, frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))
    plt.show()


def embeddings(panels: Mapping[str, Any], y: Any, tsne: bool = False) -> None:
    """Each matrix's rows in two dimensions, coloured by class: by PCA, or else by t-SNE."""
    for ax, (title, matrix) in zip(_panels(len(panels)), panels.items(), strict=True):
        rows = _numbers(matrix)
        points = PCA(min(30, *rows.shape), random_state=0).fit_transform(rows)
        if tsne:
            points = TSNE(max_iter=400, random_state=0).fit_transform(points)
        ax.scatter(points[:, 0], points[:, 1], c=_colours(y), s=8 if tsne else 30)
        ax.set(title=title, xticks=[], yticks=[])
    plt.show()


def influence(strength: Any, labelled: Sequence[int]) -> None:
    """Karate, with the nodes of non-zero `strength` filled in."""
    graph, reached = karate().to_networkx(), _numbers(strength) > 0
    roles = {"in the loss": "C1", "features reach the loss": "C0", "no influence": "#ddd"}
    own, near, far = roles.values()
    colours = [own if node in labelled else near if reached[node] else far for node in graph]
    _, ax = plt.subplots(figsize=(6, 3.4))
    places = nx.kamada_kawai_layout(graph)
    nx.draw(graph, places, ax, node_color=colours, node_size=90, edge_color="#ccc")
    marks = [plt.Line2D([], [], marker="o", ls="", color=colour) for colour in roles.values()]
    ax.legend(marks, roles, frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))
    plt.show()


def learning_curves(runs: Mapping[str, Mapping[str, Any]]) -> None:
    _, (left, right) = plt.subplots(1, 2, figsize=(9, 3.2), layout="constrained")
    for name, run in runs.items():
        losses, curve = _numbers(run["losses"]), _numbers(run["val_accuracies"])
        epochs = np.arange(1, len(curve) + 1)
        left.plot(epochs, losses, label=name)
        [line] = right.plot(epochs, curve)
        right.plot(curve.argmax() + 1, curve.max(), "o", color=line.get_color(), mec="black")
    left.set(xlabel="epoch", title="Training loss")
    right.set(xlabel="epoch", title="Validation accuracy (dot: the best epoch)")
    left.legend(frameon=False)
    plt.show()


def snapshots(scores: Sequence[Any], y: Any, labelled: Any, steps: Sequence[int]) -> None:
    """Karate with each node placed at its two scores, after each of these numbers of steps."""
    for ax, step in zip(_panels(len(steps)), steps, strict=True):
        points = _numbers(scores[step])
        for edge in karate().edges:
            ax.plot(*points[list(edge)].T, color="#ddd", lw=0.6, zorder=0)
        ax.scatter(points[:, 0], points[:, 1], c=_colours(y), s=25)
        circled = points[_numbers(labelled)]
        ax.scatter(circled[:, 0], circled[:, 1], s=130, facecolors="none", edgecolors="black")
        ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim(), title=f"after {step} steps")
        ax.axline((0, 0), slope=1, color="black", lw=0.8, ls="--")
        ax.set(xlabel="score of class 0", ylabel="score of class 1")
    plt.show()


def snapshot_slider(scores: Sequence[Any], y: Any, labelled: Any) -> None:
    sliders(lambda steps: snapshots(scores, y, labelled, [steps]), steps=(range(len(scores)), 0))

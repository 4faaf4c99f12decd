"""The lesson's drawings."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from gnnkit.graphs import Graph

Walk = tuple[int, ...]
ROOT, SEEN, UNSEEN = "#ffa94d", "#9ecae1", "#e8e8e8"
MAX_LABELS_IN_A_LEVEL = 30


def _draw_graph(ax: Axes, graph: Graph, colours: Sequence[Any]) -> None:
    links = graph.to_networkx()
    style = {"node_size": 210, "font_size": 8, "edge_color": "#bbb", "with_labels": True}
    nx.draw(links, nx.kamada_kawai_layout(links), ax, node_color=colours, **style)


def _tree_places(walks: list[Walk]) -> dict[Walk, tuple[float, int]]:
    """Levels from the top down, each spread evenly. Sorting keeps branches from crossing."""
    sizes, done, places = Counter(map(len, walks)), Counter[int](), {}
    for walk in sorted(walks):
        places[walk] = ((done[len(walk)] + 0.5) / sizes[len(walk)], 1 - len(walk))
        done[len(walk)] += 1
    return places


def tree(graph: Graph, walks: Iterable[Sequence[int]]) -> None:
    """The graph, with the nodes that the root hears from, beside the root's computation tree."""
    places = _tree_places([tuple(map(int, walk)) for walk in walks])
    root, seen, sizes = min(places)[0], {walk[-1] for walk in places}, Counter(map(len, places))
    colours = [ROOT if v == root else SEEN if v in seen else UNSEEN for v in range(graph.num_nodes)]
    _, (left, right) = plt.subplots(1, 2, figsize=(11, 3.8), width_ratios=[2, 3], layout="tight")
    _draw_graph(left, graph, colours)
    left.set_title(f"node {root} hears from {len(seen)} of {graph.num_nodes} nodes")

    branches = [(places[walk[:-1]], places[walk]) for walk in places if len(walk) > 1]
    right.add_collection(LineCollection(branches, colors="#bbb", linewidths=0.6, zorder=0))
    labelled = {walk for walk in places if sizes[len(walk)] <= MAX_LABELS_IN_A_LEVEL}
    areas = [210 if walk in labelled else 14 for walk in places]
    right.scatter(*np.array(list(places.values())).T, areas, [colours[w[-1]] for w in places])
    for walk in labelled:
        right.text(*places[walk], str(walk[-1]), ha="center", va="center", size=8)
    right.set_yticks([1 - k for k in sizes], [f"level {k - 1}: {n}" for k, n in sizes.items()])
    right.set(xticks=[], xlim=(-0.02, 1.02), ylim=(0.7 - len(sizes), 0.3), frame_on=False)
    right.tick_params(length=0)
    right.set_title(f"its tree has {len(places)} {'node' if len(places) == 1 else 'nodes'}")
    plt.show()


def highlighted(graph: Graph, source: int, panels: Mapping[str, Any]) -> None:
    """One drawing per title, from a boolean per node."""
    _, axes = plt.subplots(1, len(panels), figsize=(11, 3.6), squeeze=False, layout="tight")
    for ax, (title, marked) in zip(axes[0], panels.items(), strict=True):
        colours = [SEEN if each else UNSEEN for each in marked]
        colours[source] = ROOT
        _draw_graph(ax, graph, colours)
        ax.set_title(title)
    plt.show()


def matrices(panels: Mapping[str, Any]) -> None:
    _, axes = plt.subplots(1, len(panels), figsize=(3.4 * len(panels), 3.2), squeeze=False)
    for ax, (title, matrix) in zip(axes[0], panels.items(), strict=True):
        ax.imshow(np.asarray(matrix), cmap="Blues")
        ax.set_title(title)
    plt.show()


def pixel_links(A: Any, image: Any) -> None:
    """The image's graph, with each node at its pixel and in its shade."""
    height, width = image.shape
    places = {v: (v % width, -(v // width)) for v in range(height * width)}
    _, ax = plt.subplots(figsize=(3.6, 3.6))
    style = {"node_size": 150, "cmap": "gray_r", "edgecolors": "#555", "edge_color": SEEN}
    nx.draw(nx.from_numpy_array(np.asarray(A)), places, ax, node_color=np.ravel(image), **style)
    plt.show()


def images(panels: Mapping[str, Any], shades: tuple[float, float] | None = None) -> None:
    """`shades` fixes the values of white and black. Otherwise red is above zero, blue below."""
    _, axes = plt.subplots(1, len(panels), figsize=(2.6 * len(panels), 2.8), squeeze=False)
    for ax, (title, image) in zip(axes[0], panels.items(), strict=True):
        peak = np.abs(np.asarray(image)).max()
        low, high = shades or (-peak, peak)
        ax.imshow(np.asarray(image), cmap="gray_r" if shades else "RdBu_r", vmin=low, vmax=high)
        ax.set(title=title, xticks=[], yticks=[])
    plt.show()


def blurring(frames: Sequence[Any], layers: int) -> None:
    """`frames[k]` is the image after k layers. Shows one, and where it lies on the whole curve."""
    spreads = [np.asarray(frame).std(ddof=1) for frame in frames]
    _, (left, right) = plt.subplots(1, 2, figsize=(8, 3), width_ratios=[2, 3], layout="tight")
    left.imshow(np.asarray(frames[layers]), cmap="gray_r", vmin=0, vmax=float(frames[0].max()))
    left.set(title=f"after {layers} {'layer' if layers == 1 else 'layers'}", xticks=[], yticks=[])
    right.semilogy(spreads)
    right.scatter([layers], [spreads[layers]], color=ROOT, zorder=3)
    right.set(xlabel="layers", title=f"standard deviation {spreads[layers]:.3g}")
    plt.show()


def growth(curves: Mapping[str, Sequence[float]]) -> None:
    _, ax = plt.subplots(figsize=(5.5, 3))
    for label, curve in curves.items():
        ax.semilogy(curve, marker="o", label=label)
    ax.set(xlabel="layers", ylabel="the node's value")
    ax.legend(frameon=False)
    plt.show()

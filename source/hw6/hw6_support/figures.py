"""The lesson's drawings."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
from matplotlib.axes import Axes

from gnnkit.graphs import Graph, from_edges
from gnnkit.relabelling import by_first_appearance
from hw6_support.molecules import ELEMENTS, mutag

_PALETTE = plt.colormaps["Set3"]


def _draw(ax: Axes, graph: Graph, colours: Sequence[int], labels: Sequence[str], size: int) -> None:
    """The components stand side by side."""
    whole = graph.to_networkx()
    places: dict[int, np.ndarray] = {}
    for column, nodes in enumerate(nx.connected_components(whole)):
        layout = nx.kamada_kawai_layout(whole.subgraph(nodes))
        places |= {node: place + (2.6 * column, 0) for node, place in layout.items()}
    fills = [_PALETTE(colour % _PALETTE.N) for colour in colours]
    style = {"node_size": size, "font_size": 9, "edge_color": "#888", "edgecolors": "#888"}
    nx.draw(whole, places, ax, labels=dict(enumerate(labels)), node_color=fills, **style)
    ax.margins(0.12)


def coloured(graphs: Sequence[Graph], colours: Any) -> None:
    """`colours` runs through the nodes of all graphs. Each title counts that graph's colours."""
    numbers = by_first_appearance(np.asarray(colours).tolist()).tolist()
    _, axes = plt.subplots(1, len(graphs), figsize=(4.2 * len(graphs), 2.6), squeeze=False)
    for ax, graph in zip(axes[0], graphs, strict=True):
        own, numbers = numbers[: graph.num_nodes], numbers[graph.num_nodes :]
        letters = [chr(ord("a") + number) for number in own]
        _draw(ax, graph, own, letters, size=380)
        counts = ", ".join(f"{letters.count(each)} {each}" for each in sorted(set(letters)))
        ax.set_title(f"{graph.name}\n{counts}")
    plt.show()


def molecules(*indices: int) -> None:
    data, pairs = mutag(), mutag().apart()
    _, axes = plt.subplots(1, len(indices), figsize=(3.4 * len(indices), 3), squeeze=False)
    for ax, index in zip(axes[0], indices, strict=True):
        x, edge_index = pairs[index]
        elements = x.argmax(dim=1).tolist()
        graph = from_edges("a molecule", len(x), map(tuple, edge_index.T.tolist()))
        _draw(ax, graph, elements, [ELEMENTS[each] for each in elements], size=190)
        ax.set_title(f"molecule {index}: {'mutagenic' if data.y[index] else 'not mutagenic'}")
    plt.show()


def blocks(edge_index: Any, batch: Any) -> None:
    """The adjacency matrix, with each edge in the colour of its sender's graph."""
    (senders, receivers), owners = np.asarray(edge_index), np.asarray(batch)
    _, ax = plt.subplots(figsize=(3.6, 3.6))
    ax.scatter(receivers, senders, c=owners[senders], cmap="tab10", vmax=9, marker="s", s=7)
    ax.set(title="One matrix, a block per graph", xlabel="receiver", ylabel="sender")
    ax.invert_yaxis()
    plt.show()


def accuracies(results: Mapping[str, Sequence[float]]) -> None:
    """Each result is (mean, spread, baseline), and all have one baseline."""
    means, spreads, baselines = np.array([list(map(float, each)) for each in results.values()]).T
    rows = zip(results, means, spreads, strict=True)
    names = [f"{name}: {mean:.2f} ± {spread:.2f}" for name, mean, spread in rows]
    _, ax = plt.subplots(figsize=(5.5, 0.9 + 0.35 * len(names)))
    ax.errorbar(means, names, xerr=spreads, fmt="o", capsize=3)
    ax.axvline(baselines[0], color="#888", linestyle="--")
    ax.set(xlabel="accuracy, with its spread over the folds", ylim=(len(names) - 0.5, -0.5))
    ax.set(title=f"Dashed: the commonest class, {baselines[0]:.2f}", xlim=(0.5, 1))
    plt.show()

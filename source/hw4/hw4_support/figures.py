"""The lesson's drawings."""

from collections.abc import Callable, Mapping, Sequence

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
from sklearn.manifold import TSNE
from torch import Tensor

from hw4_support import planted
from hw4_support.network import Network
from hw4_support.study import Outcome


def villages(
    sizes: tuple[int, ...], shares: Sequence[float], caption: Callable[[Network], str]
) -> None:
    """A small graph for each share of edges within a class. Edges between classes are red."""
    _, axes = plt.subplots(1, len(shares), figsize=(3.4 * len(shares), 3.2), squeeze=False)
    for ax, share in zip(axes[0], shares, strict=True):
        village = planted.village(sizes, share)
        y, graph = village.y.tolist(), nx.empty_graph(len(village.y))
        graph.add_edges_from(village.edge_index.T.tolist())
        colours = ["#bbb" if y[u] == y[v] else "#e8806f" for u, v in graph.edges]
        style = {"node_color": plt.cm.tab10(y), "node_size": 55, "edge_color": colours}
        nx.draw(graph, nx.circular_layout(graph), ax, **style)
        ax.set_title(caption(village), fontsize=10)
    plt.show()


def gains(
    series: Mapping[str, Sequence[Outcome]],
    real: Sequence[Outcome],
    homophily: Callable[[Network], float],
) -> None:
    """A line for each series of rewired graphs, and a named point for each real one."""
    _, ax = plt.subplots(figsize=(7.5, 4.4))
    ax.axhline(0, color="#999", linewidth=0.8)
    for label, outcomes in series.items():
        places = [homophily(each.network) for each in outcomes]
        means, spreads = np.array([(each.gain.mean(), each.gain.std()) for each in outcomes]).T
        ax.errorbar(places, means, spreads, marker=".", label=label)
    for at, each in enumerate(sorted(real, key=lambda each: homophily(each.network))):
        point, is_bare = (homophily(each.network), each.gain.mean()), each.network.features is None
        ax.errorbar(*point, each.gain.std(), fmt="ko", mfc="white" if is_bare else "black")
        name = f"{each.network.name} (no features)" if is_bare else each.network.name
        offset = (6, -14 - 11 * (at % 2))  # neighbours' names must not cover each other
        line = {"arrowstyle": "-", "color": "#999"}
        ax.annotate(name, point, offset, textcoords="offset points", fontsize=9, arrowprops=line)
    ax.margins(x=0.2, y=0.12)  # room for the names
    ax.set(xlabel="adjusted homophily", ylabel="test accuracy: GCN minus MLP")
    if series:
        ax.legend(frameon=False, loc="lower right", title="Cora, rewired: other edges lead to")
    plt.show()


def embeddings(panels: Mapping[str, Tensor], y: Tensor, every: int = 3) -> None:
    """t-SNE of every third node, which is quicker and shows as much, coloured by class."""
    _, axes = plt.subplots(1, len(panels), figsize=(3.7 * len(panels), 3.7), squeeze=False)
    for ax, (title, z) in zip(axes[0], panels.items(), strict=True):
        tsne = TSNE(metric="cosine", max_iter=500, angle=0.8, random_state=0)
        points = tsne.fit_transform(z[::every].numpy())
        ax.scatter(*points.T, c=plt.cm.tab10(y[::every].numpy()), s=7)
        ax.set(title=title, xticks=[], yticks=[])
    plt.show()


def bars(accuracies: Mapping[str, float]) -> None:
    _, ax = plt.subplots(figsize=(5.5, 0.5 * len(accuracies) + 0.4))
    ax.bar_label(ax.barh(list(accuracies), list(accuracies.values())), fmt="%.2f", padding=3)
    ax.set(xlim=(0, 1), xlabel="accuracy")
    ax.invert_yaxis()
    plt.show()

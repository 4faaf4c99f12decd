"""Drawings of attention weights."""

from collections.abc import Callable, Sequence

import matplotlib.pyplot as plt
import numpy as np
import torch
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from torch import Tensor

from gnnkit.graphs import cora

SAME, OTHER, SELF = "#0072b2", "#e69f00", "#777777"
SCORES = (2.0, 1.0, 0.5, 0.0, -1.0)


def _star(
    ax: Axes, weights: Sequence[float], names: Sequence[str], colours: Sequence[str], centre: str
) -> None:
    """Senders on a ring, with arrows to the receiver that are as thick as their weights."""
    angles = np.pi / 2 - np.linspace(0, 2 * np.pi, len(weights), endpoint=False)
    for angle, weight, name, colour in zip(angles, weights, names, colours, strict=True):
        at = np.array([np.cos(angle), np.sin(angle)])
        width = 0.004 + 0.3 * weight
        head = {"head_width": width + 0.07, "head_length": 0.12, "length_includes_head": True}
        ax.arrow(*(0.8 * at), *(-0.56 * at), width=width, color=colour, lw=0, **head)
        ring = {"boxstyle": "circle", "fc": "white", "ec": colour, "lw": 2}
        ax.text(at[0], at[1], name.center(4), ha="center", va="center", size=8, bbox=ring)
        ax.text(1.6 * at[0], 1.46 * at[1], f"{weight:.2f}", ha="center", va="center", size=9)
    ax.text(0, 0, centre, ha="center", va="center", size=9, weight="bold")
    ax.set(xlim=(-1.7, 1.7), ylim=(-1.7, 1.7), aspect="equal")
    ax.axis("off")


def sharpness(edge_softmax: Callable[..., Tensor], *scales: float) -> None:
    """The weights of five edges into one node, with SCORES multiplied by each scale."""
    _, axes = plt.subplots(1, len(scales), figsize=(3.2 * len(scales), 3.4), squeeze=False)
    for ax, scale in zip(axes[0], scales, strict=True):
        scores = scale * torch.tensor(SCORES)[:, None] + 0.0
        names = [f"{score:g}" for score in scores.flatten().tolist()]
        weights = torch.as_tensor(edge_softmax(scores, torch.zeros(5, dtype=torch.long), 1))
        _star(ax, weights.to_dense().flatten().tolist(), names, [SAME] * 5, "node")
        ax.set_title(f"scores × {scale:g}")
    plt.show()


def mixed_papers() -> list[int]:
    """Papers with 5 to 8 neighbours, at least two in the paper's class and two outside it."""
    senders, receivers = cora().edge_index
    agrees = cora().y[senders] == cora().y[receivers]
    same, other = (receivers[m].bincount(minlength=cora().num_nodes) for m in (agrees, ~agrees))
    is_mixed = (same >= 2) & (other >= 2) & (same + other >= 5) & (same + other <= 8)
    return is_mixed.nonzero().flatten().tolist()


def attention(edge_index: Tensor, alpha: Tensor, paper: int) -> None:
    """The weights on the edges into one paper of Cora, one panel per head."""
    incoming = edge_index[1] == paper
    senders, y = edge_index[0, incoming].tolist(), cora().y
    names = ["self" if node == paper else str(node) for node in senders]
    colours = [SELF if j == paper else SAME if y[j] == y[paper] else OTHER for j in senders]
    heads = alpha.shape[1]
    figure, axes = plt.subplots(1, heads, figsize=(3.1 * heads, 3.6), squeeze=False)
    for head, ax in enumerate(axes[0]):
        _star(ax, alpha[incoming, head].tolist(), names, colours, str(paper))
        ax.set_title(f"head {head}")
    key = {"same class": SAME, "another class": OTHER, "self-loop": SELF}
    lines = [Line2D([], [], color=colour, lw=4) for colour in key.values()]
    figure.legend(lines, list(key), loc="lower center", ncols=3, frameon=False)
    plt.show()


def attention_spread(edge_index: Tensor, alpha: Tensor) -> None:
    """How far weights are from an even share, within classes and between them."""
    senders, receivers = edge_index
    relative = alpha * receivers.bincount()[receivers, None]
    agrees = cora().y[senders] == cora().y[receivers]
    groups = {
        "same class": (agrees & (senders != receivers), SAME),
        "another class": (~agrees, OTHER),
    }
    _, ax = plt.subplots(figsize=(7, 3), layout="constrained")
    for name, (chosen, colour) in groups.items():
        values = relative[chosen].flatten().numpy()
        label = f"{name}: mean {values.mean():.2f}"
        ax.hist(values, 60, range=(0, 3), density=True, alpha=0.6, color=colour, label=label)
    ax.axvline(1, color="black", lw=1)
    ax.set(xlabel="weight ÷ an even share (1 is a plain mean)", ylabel="density")
    ax.legend(frameon=False)
    plt.show()

import torch

from gnnkit.testing import points
from hw4_support.probes import COMET, KITE


def check(expect, graph, labels, h):
    y = torch.tensor(labels)
    expect(
        "adjusted_homophily", graph.edge_index, y, h, on=graph, given={"y": y}, what=f"{h = :.3g}"
    )


@points(1)
def test_nodes_without_a_label(expect):
    check(expect, COMET, [0, 0, 1, 0, -1, -1, 1, 2], 3 / 6)


@points(1)
def test_a_kite(expect):
    check(expect, KITE, [0, 0, 0, 1, 1, 1], 5 / 8)


@points(1)
def test_three_classes(expect):
    check(expect, COMET, [0, 0, 0, 1, 2, 2, 1, 1], 5 / 9)


@points(1)
def test_opposites_attract(expect):
    check(expect, KITE, [0, 1, 2, 0, 0, 1], 1 / 8)

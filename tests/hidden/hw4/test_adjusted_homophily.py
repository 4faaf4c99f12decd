import pytest
import torch

from gnnkit.testing import points
from hw4_hidden import FULLY_LABELLED, ISLANDS, LARGE, PARTLY_LABELLED, STAR, share_alike


def check(expect, graph, y):
    expect(
        "adjusted_homophily", graph.edge_index, y, share_alike(graph, y), on=graph, given={"y": y}
    )


@points(7)
@pytest.mark.parametrize("case", FULLY_LABELLED)
def test_values(expect, case):
    check(expect, *FULLY_LABELLED[case])


@points(5)
@pytest.mark.parametrize("case", PARTLY_LABELLED)
def test_nodes_without_a_label(expect, case):
    check(expect, *PARTLY_LABELLED[case])


@points(1, law=True)
def test_none_alike_and_all_alike(expect):
    check(expect, STAR, torch.tensor([0, 0, 0, 1, 0, 1, 0]))
    check(expect, ISLANDS, torch.tensor([0, 1, 0, 1, 0, 1, 0, 2, 2]))


@points(0.5, law=True)
def test_one_edge_left(expect):
    check(expect, STAR, torch.tensor([-1, -1, -1, -1, -1, 0, 1]))


@points(1.5)
def test_a_piece_of_cora(expect):
    check(expect, *LARGE["a piece"])


@points(1)
def test_all_of_cora(expect):
    check(expect, *LARGE["all"])

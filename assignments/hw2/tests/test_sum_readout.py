import torch

from gnnkit.graphs import random_values
from gnnkit.testing import points


def expect_sums(expect, ids, num_graphs, width):
    H, what = random_values(len(ids), width), f"graph_ids = {ids}, num_graphs = {num_graphs}"
    expect("sum_readout", H, torch.tensor(ids), num_graphs, what=what)


@points(0.5)
def test_graphs_without_nodes(expect):
    expect_sums(expect, [2, 0, 2, 0, 2], 4, 2)


@points(0.5, law=True)
def test_one_graph(expect):
    expect_sums(expect, [0, 0, 0], 1, 3)


@points(0.5)
def test_two_graphs(expect):
    expect_sums(expect, [0, 0, 0, 1, 1], 2, 3)


@points(0.5)
def test_ids_in_any_order(expect):
    expect_sums(expect, [2, 0, 1, 0, 2, 2], 3, 2)

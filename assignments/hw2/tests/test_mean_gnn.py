from gnnkit.graphs import atlas, karate
from gnnkit.testing import counterexample, points
from hw2_support.inputs import FOUR_NODES, GNN_ATOL, HOUSE, LONER_LAST, random_layers


def expect_gnn(expect, graph, *widths):
    H, what = graph.features(widths[0]), f"With random_layers{widths}"
    layers = random_layers(*widths)
    expect("mean_gnn", graph.A, H, layers, on=graph, given={"H": H}, what=what, atol=GNN_ATOL)


@points(1)
def test_three_square_layers(expect):
    expect_gnn(expect, FOUR_NODES, 4, 4, 4, 4)


@points(1)
def test_one_layer(expect):
    expect_gnn(expect, HOUSE, 2, 3)


@points(1)
def test_an_isolated_node(expect):
    expect_gnn(expect, LONER_LAST, 3, 3, 3)


@points(1)
def test_karate(expect):
    expect_gnn(expect, karate(), 3, 5, 2)


@counterexample
def test_small_graphs(expect):
    for graph in atlas()[:18]:
        expect_gnn(expect, graph, 3, 3, 3)

from gnnkit.graphs import atlas, karate
from gnnkit.testing import counterexample, points
from hw2_support.inputs import FOUR_NODES, LONER_LAST


def expect_blur(expect, graph, width, num_layers):
    H, what = graph.features(width), f"num_layers = {num_layers}"
    expect("blur", graph.A, H, num_layers, on=graph, given={"H": H}, what=what)


@points(0.25)
def test_three_layers(expect):
    expect_blur(expect, FOUR_NODES, 4, 3)


@points(0.25)
def test_one_layer(expect):
    expect_blur(expect, FOUR_NODES, 4, 1)


@points(0.5)
def test_an_isolated_node(expect):
    expect_blur(expect, LONER_LAST, 1, 2)


@points(0.75)
def test_karate(expect):
    expect_blur(expect, karate(), 2, 3)


@points(0.25, law=True)
def test_no_layers(expect):
    expect_blur(expect, FOUR_NODES, 2, 0)


@counterexample
def test_small_graphs(expect):
    for graph in atlas()[:18]:
        expect_blur(expect, graph, 1, 2)

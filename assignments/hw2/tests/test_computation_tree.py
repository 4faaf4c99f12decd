from gnnkit.graphs import atlas, karate
from gnnkit.testing import counterexample, points
from hw2_support.inputs import FOUR_NODES, HOUSE, LONER_LAST
from hw2_support.probes import expect_tree


@points(0.5)
def test_a_graph_with_cycles(expect):
    expect_tree(expect, HOUSE, 2, 3)


@points(1)
def test_the_lessons_example(expect):
    expect_tree(expect, FOUR_NODES, 0, 2)


@points(1)
def test_karate(expect):
    expect_tree(expect, karate(), 11, 3)


@points(0.25, law=True)
def test_depth_zero(expect):
    expect_tree(expect, HOUSE, 1, 0)


@points(0.25, law=True)
def test_an_isolated_root(expect):
    expect_tree(expect, LONER_LAST, 4, 2)


@counterexample
def test_small_graphs(expect):
    for graph in atlas()[:18]:
        expect_tree(expect, graph, graph.num_nodes - 1, 3)

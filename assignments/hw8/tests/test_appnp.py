from gnnkit.graphs import atlas
from gnnkit.testing import counterexample, for_graphs, points
from hw8_support.cases import DEAD_ENDS, KARATE, edge_weights


def expect_rounds(expect, graph, steps, alpha):
    h = graph.features(2)
    arguments = h, graph.edge_index, edge_weights(graph), steps, alpha
    expect("appnp", *arguments, on=graph, given={"h": h}, what=f"steps = {steps}, alpha = {alpha}")


@points(1.5)
@for_graphs(DEAD_ENDS, KARATE)
def test_three_steps(expect, graph):
    expect_rounds(expect, graph, 3, 0.2)


@points(0.5)
def test_one_step(expect):
    expect_rounds(expect, DEAD_ENDS, 1, 0.3)


@counterexample
def test_small_graphs(expect):
    for graph in atlas()[:7]:
        expect_rounds(expect, graph, 2, 0.25)

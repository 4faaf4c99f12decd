from gnnkit.graphs import atlas
from gnnkit.testing import counterexample, points
from hw7_support.cases import BROOM, HOUSE, KARATE


def step(expect, graph, previous, current, *p_and_q):
    what = f"From {previous} to {current}, with (p, q) = {p_and_q or 'the defaults'}"
    expect(
        "biased_step",
        graph.edge_index,
        graph.num_nodes,
        previous,
        current,
        *p_and_q,
        on=graph,
        what=what,
    )


@points(1.5)
def test_a_step(expect):
    step(expect, HOUSE, 2, 1, 3.0, 0.4)
    step(expect, KARATE, 0, 2, 0.7, 2.5)


@points(0.5)
def test_the_start_of_a_walk(expect):
    step(expect, HOUSE, -1, 4, 3.0, 0.4)
    step(expect, HOUSE, -1, 1, 3.0, 0.4)


@points(0.5)
def test_an_isolated_node(expect):
    step(expect, BROOM, 1, 0, 3.0, 0.4)


@points(0.5)
def test_default_arguments(expect):
    step(expect, HOUSE, 2, 1)


@counterexample
def test_small_graphs(expect):
    for graph in atlas()[:18]:
        for previous, current in graph.edge_index.T.tolist():
            step(expect, graph, previous, current, 3.0, 0.4)

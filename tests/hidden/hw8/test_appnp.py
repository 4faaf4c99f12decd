from gnnkit.graphs import cora, from_edges
from gnnkit.testing import for_graphs, points
from hw8_support.cases import KARATE, LONER_LAST, ONE_WAY, WEB, edge_weights

LOOPED = from_edges("arrows and loops", 4, [*ONE_WAY.edges, (0, 0), (2, 2)], directed=True)
CORA = cora().shuffled()


def expect_rounds(expect, graph, width, steps, alpha):
    h = graph.features(width, seed=1)
    expect("appnp", h, graph.edge_index, edge_weights(graph), steps, alpha, on=graph)


@points(4)
@for_graphs(LOOPED.shuffled(), WEB, LONER_LAST)
def test_loops_one_way_edges_and_isolated_nodes(expect, graph):
    expect_rounds(expect, graph, 4, 4, 0.15)


@points(1)
def test_ten_steps_with_one_column(expect):
    expect_rounds(expect, KARATE, 1, 10, 0.1)


@points(1)
def test_alpha_zero(expect):
    expect_rounds(expect, KARATE, 3, 2, 0.0)


@points(1, law=True)
def test_no_steps_no_edges_or_alpha_one(expect):
    expect_rounds(expect, ONE_WAY, 3, 0, 0.3)
    expect_rounds(expect, from_edges("no edges", 2, []), 3, 2, 0.3)
    expect_rounds(expect, ONE_WAY, 3, 2, 1.0)


@points(1)
def test_cora(expect):
    expect_rounds(expect, CORA, 7, 2, 0.1)

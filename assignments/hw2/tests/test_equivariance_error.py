from gnnkit.graphs import karate
from gnnkit.testing import for_graphs, points
from hw2_support.inputs import FOUR_NODES, HOUSE, random_orders
from hw2_support.probes import expect_error

TESTER = "equivariance_error"


@points(1.5)
@for_graphs(HOUSE, karate())
def test_several_orders(expect, graph):
    expect_error(expect, TESTER, "scaled_by_number", graph, random_orders(graph.num_nodes, 4))


@points(1)
@for_graphs(FOUR_NODES, HOUSE)
def test_one_order(expect, graph):
    expect_error(expect, TESTER, "mlp_on_rows", graph, random_orders(graph.num_nodes, 1))


@points(0.5, law=True)
def test_an_equivariant_model(expect):
    expect_error(expect, TESTER, "neighbour_sum", HOUSE, random_orders(6, 2))

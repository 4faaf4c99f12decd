from gnnkit.graphs import karate
from gnnkit.testing import for_graphs, points
from hw2_support.inputs import FOUR_NODES, HOUSE, random_orders
from hw2_support.probes import expect_error

TESTER = "invariance_error"


@points(0.75)
@for_graphs(HOUSE, FOUR_NODES, karate())
def test_a_model_that_depends_on_the_order(expect, graph):
    expect_error(expect, TESTER, "mlp_on_all_nodes", graph, random_orders(graph.num_nodes, 4))


@points(0.25, law=True)
def test_an_invariant_model(expect):
    expect_error(expect, TESTER, "summed_features", HOUSE, random_orders(6, 2))

import pytest

from gnnkit.graphs import cora, cora_piece
from gnnkit.testing import for_graphs, points
from hw2_hidden import BROOM, LARGE_SECONDS, PIECES, SHUFFLED_KARATE
from hw2_support.inputs import FOUR_NODES, random_orders
from hw2_support.probes import expect_error


def measure(expect, model, graph, count, seed):
    orders = random_orders(graph.num_nodes, count, seed)
    expect_error(expect, "invariance_error", model, graph, orders)


@points(1.5)
@for_graphs(FOUR_NODES, BROOM, PIECES)
def test_one_order(expect, graph):
    measure(expect, "mlp_on_all_nodes", graph, 1, seed=61)


@points(1.5)
@pytest.mark.parametrize("turn", range(3))
def test_the_worst_order_may_come_anywhere(expect, turn):
    orders = random_orders(34, 3, seed=62)
    turned = orders[turn:] + orders[:turn]
    expect_error(expect, "invariance_error", "mlp_on_all_nodes", SHUFFLED_KARATE, turned)


@points(0.5, law=True)
def test_an_invariant_model(expect):
    measure(expect, "summed_features", PIECES, 3, seed=63)


@points(0.25, seconds=LARGE_SECONDS)
def test_a_piece_of_cora(expect):
    measure(expect, "mlp_on_all_nodes", cora_piece(), 1, seed=64)


@points(0.25, seconds=LARGE_SECONDS)
def test_all_of_cora(expect):
    measure(expect, "mlp_on_all_nodes", cora(), 1, seed=65)

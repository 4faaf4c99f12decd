import pytest
import torch

from gnnkit.graphs import cora, cora_piece
from gnnkit.testing import for_graphs, points
from hw2_hidden import BROOM, LARGE_SECONDS, PIECES, SHUFFLED_KARATE
from hw2_support.inputs import random_orders
from hw2_support.probes import expect_error


def measure(expect, model, graph, count, seed):
    orders = random_orders(graph.num_nodes, count, seed)
    expect_error(expect, "equivariance_error", model, graph, orders)


@points(3)
@for_graphs(BROOM, PIECES, SHUFFLED_KARATE)
def test_a_model_that_uses_node_numbers(expect, graph):
    measure(expect, "scaled_by_number", graph, 1, seed=51)


@points(4.5)
@pytest.mark.parametrize("turn", range(3))
def test_the_worst_order_may_come_anywhere(expect, turn):
    orders = random_orders(34, 3, seed=52)
    turned = orders[turn:] + orders[:turn]
    expect_error(expect, "equivariance_error", "mlp_on_rows", SHUFFLED_KARATE, turned)


@points(1)
def test_two_nodes_swapped(expect):
    swap = torch.tensor([0, 1, 2, 3, 6, 5, 4])
    expect_error(expect, "equivariance_error", "mlp_on_rows", BROOM, [torch.arange(7), swap])


@points(2, law=True)
@for_graphs(PIECES, SHUFFLED_KARATE)
def test_an_equivariant_model(expect, graph):
    measure(expect, "neighbour_sum", graph, 3, seed=53)


@points(1, seconds=LARGE_SECONDS)
def test_a_piece_of_cora(expect):
    measure(expect, "mlp_on_rows", cora_piece(), 1, seed=54)


@points(0.5, seconds=LARGE_SECONDS)
def test_all_of_cora(expect):
    measure(expect, "scaled_by_number", cora(), 1, seed=55)

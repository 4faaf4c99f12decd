import torch

from gnnkit.graphs import random_values
from gnnkit.testing import for_graphs, points
from hw5_hidden import CORA, CORA_PIECE, SHUFFLED_KARATE

MIXED = torch.tensor([4, 1, 4, 0, 1, 4, 5, 0])


@points(5.5)
@for_graphs(SHUFFLED_KARATE, CORA_PIECE)
def test_values(expect, graph):
    into = graph.edge_index[1]
    expect("edge_softmax", random_values(len(into), 4, seed=1), into, graph.num_nodes, on=graph)


@points(2)
def test_nodes_that_receive_nothing(expect):
    expect("edge_softmax", random_values(8, 2, seed=2), MIXED, 11)


@points(2)
def test_as_many_edges_as_nodes_and_heads(expect):
    expect("edge_softmax", random_values(4, 4, seed=3), torch.tensor([3, 1, 3, 1]), 4)


@points(0.5, law=True)
def test_one_edge(expect):
    expect("edge_softmax", random_values(1, 3, seed=8), torch.tensor([0]), 1)


@points(1, law=True)
def test_equal_scores(expect):
    expect("edge_softmax", torch.zeros(8, 1), MIXED, 6)


@points(1)
def test_large_scores(expect):
    expect("edge_softmax", random_values(8, 2, seed=4) + 990, MIXED, 6, atol=2e-4)


@points(1)
def test_very_negative_scores(expect):
    expect("edge_softmax", random_values(8, 2, seed=5) - 990, MIXED, 6, atol=2e-4)


@points(1)
def test_heads_on_different_scales(expect):
    apart = random_values(8, 2, seed=6) + torch.tensor([800, -800])
    expect("edge_softmax", apart, MIXED, 6, atol=2e-4)


@points(1)
def test_scores_far_apart_at_one_node(expect):
    spread = torch.tensor([[950.0], [3.0], [-950.0], [-700.0], [1.0], [949.0], [0.0], [-701.0]])
    expect("edge_softmax", spread, MIXED, 6, atol=2e-4)


@points(1)
def test_all_of_cora(expect):
    into = CORA.edge_index[1]
    expect("edge_softmax", random_values(len(into), 2, seed=7), into, CORA.num_nodes, on=CORA)

import torch

from gnnkit.graphs import random_values
from gnnkit.testing import points
from hw5_support.cases import KARATE


@points(1)
def test_six_edges_and_two_heads(expect):
    expect("edge_softmax", random_values(6, 2, seed=9), torch.tensor([3, 0, 3, 1, 0, 3]), 5)


@points(1)
def test_three_edges(expect):
    scores, receivers = torch.tensor([[1.0], [-2.0], [3.0]]), torch.tensor([1, 0, 1])
    expect("edge_softmax", scores, receivers, 3, what="Scores 1, -2, 3 into the nodes 1, 0, 1")


@points(1)
def test_karate_with_three_heads(expect):
    receivers = KARATE.edge_index[1]
    expect("edge_softmax", random_values(len(receivers), 3), receivers, 34)


@points(1)
def test_extreme_scores(expect):
    scores = torch.tensor([[900.0], [901.0], [-900.0], [-902.0]])
    what = "Scores 900, 901, -900, -902 into the nodes 0, 0, 1, 1"
    expect("edge_softmax", scores, torch.tensor([0, 0, 1, 1]), 2, what=what)

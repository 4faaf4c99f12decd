import torch

from gnnkit.graphs import random_values
from gnnkit.testing import points
from hw8_support.probes import loss_gradient

Y = torch.tensor([2, 0, 1, 1, 0, 2, 1, -1, 0, 2])
LOGITS = random_values(6, 3)
NODES = torch.tensor([5, 1, 3, 8, 0, 2])


@points(1)
def test_three_seeds_of_six_nodes(expect):
    expect("seed_loss", LOGITS, Y, NODES, 3)


@points(0.5)
def test_a_seed_without_a_label(expect):
    expect("seed_loss", LOGITS, Y, torch.tensor([6, 7, 0, 4, 9, 3]), 4)


@points(0.5)
def test_gradient(expect):
    expect(loss_gradient, LOGITS, Y, NODES, 3)

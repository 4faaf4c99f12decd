import pytest
import torch

from gnnkit.graphs import random_values
from gnnkit.testing import points
from hw6_support.probes import AGGREGATORS, every_pooling


@points(1)
def test_unsorted_nodes_and_empty_graphs(expect):
    batch = [3, 0, 3, 2, 0, 3]
    what = f"batch = {batch}, num_graphs = 5"
    expect(every_pooling, random_values(6, 3, seed=1), torch.tensor(batch), 5, what=what)


@points(2)
@pytest.mark.parametrize("how", AGGREGATORS)
def test_two_graphs(expect, how):
    x = torch.tensor([[1.5, -4.0, 1.0], [3.0, -2.0, 0.5], [5.0, -3.5, 3.0], [2, 7, 1], [1, 8, -2]])
    expect("pool", x, torch.tensor([0, 0, 0, 1, 1]), 2, how, what="batch = [0, 0, 0, 1, 1]")

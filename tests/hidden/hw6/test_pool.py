import pytest
import torch

from gnnkit.graphs import cora, random_values
from gnnkit.testing import points
from hw6_support.cases import KARATE, integers
from hw6_support.molecules import mutag
from hw6_support.probes import AGGREGATORS, every_pooling

each_aggregator = pytest.mark.parametrize("how", AGGREGATORS)


@points(3)
@each_aggregator
def test_karate_in_four_unsorted_groups(expect, how):
    expect("pool", KARATE.features(5, seed=2), integers(34, 4), 4, how)


@points(1.5)
@each_aggregator
def test_empty_graphs_first_and_in_between(expect, how):
    expect("pool", random_values(6, 2, seed=3), torch.tensor([1, 1, 1, 3, 4, 4]), 5, how)


@points(1.5)
@each_aggregator
def test_empty_graphs_last(expect, how):
    expect("pool", random_values(5, 3, seed=4), torch.tensor([0, 0, 1, 1, 1]), 4, how)


@points(1)
def test_the_max_of_negative_values(expect):
    x = -random_values(6, 2, seed=5).abs() * torch.tensor([1, 1e12])
    expect("pool", x, torch.tensor([0, 0, 1, 1, 1, 2]), 3, "max")


@points(1)
def test_as_many_graphs_as_features(expect):
    expect(every_pooling, random_values(7, 3, seed=6), torch.tensor([0, 0, 0, 0, 1, 2, 2]), 3)


@points(0.5)
def test_one_graph_and_one_feature(expect):
    expect(every_pooling, random_values(4, 1, seed=7), torch.tensor([0, 0, 0, 0]), 1)


@points(3)
@each_aggregator
def test_mutag(expect, how):
    expect("pool", mutag().x, mutag().molecule, 188, how, on=mutag())


@points(0.5)
def test_cora_by_subject(expect):
    expect(every_pooling, cora().features(4), cora().y, 7, on=cora(), atol=1e-3)

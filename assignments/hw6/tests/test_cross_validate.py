import torch

from gnnkit.testing import points
from hw6_support.cases import integers
from hw6_support.probes import validated


@points(1.5)
def test_three_classes_in_uneven_folds(expect):
    expect(validated, integers(41, 3, seed=1), integers(41, 4, seed=2))


@points(1.5)
def test_two_classes_in_even_folds(expect):
    expect(validated, integers(30, 2, seed=3), torch.arange(30) // 10)

import torch

from gnnkit.graphs import cora
from gnnkit.testing import points
from hw6_support.cases import integers
from hw6_support.models import stratified_folds
from hw6_support.molecules import mutag
from hw6_support.probes import validated


@points(3)
def test_four_classes_in_seven_folds(expect):
    expect(validated, integers(60, 4, seed=4), integers(60, 7, seed=5))


@points(2)
def test_equally_common_classes(expect):
    tied, untied = [1, 2, 0, 2, 1, 0], [2, 1, 2, 0, 2, 1, 2]
    expect(validated, torch.tensor(tied + untied), torch.tensor([0] * 3 + [1] * 3 + [2] * 7))


@points(1.5)
def test_one_graph_in_each_fold(expect):
    expect(validated, integers(13, 2, seed=6), torch.arange(13).flip(0))


@points(1.5)
def test_classes_that_do_not_occur(expect):
    y = torch.tensor([3, 4, 9])[integers(29, 3, seed=7)]
    expect(validated, y, integers(29, 3, seed=8))


@points(3)
def test_mutag_in_ten_folds(expect):
    expect(validated, mutag().y, stratified_folds(mutag().y, 10, seed=1), on=mutag())


@points(1)
def test_some_of_coras_labels_in_two_folds(expect):
    expect(validated, cora().y[:400], integers(400, 2, seed=9), on=cora())

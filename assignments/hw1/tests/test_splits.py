import torch

from gnnkit.testing import points
from hw1_support import facts

ALL_LABELLED = torch.tensor([0, 2, 1, 0, 1, 0] * 50)
SOME_UNLABELLED = torch.tensor([1, -1, 0, 2, -1, 0, 1, 0] * 50)


@points(0.75)
def test_sizes(expect):
    expect(facts.split_sizes, ALL_LABELLED, 20, 50, 90)


@points(0.5, law=True)
def test_form(expect):
    expect(facts.form, "split_masks", ALL_LABELLED, 20, 50, 90, 0)


@points(0.75, law=True, core=True)
def test_no_node_is_in_two_masks(expect):
    expect(facts.overlaps, ALL_LABELLED, 20, 50, 90)


@points(0.5, law=True)
def test_unlabelled_nodes_are_left_out(expect):
    expect(facts.unlabelled_use, SOME_UNLABELLED, 20, 50, 90)


@points(0.25, law=True)
def test_same_seed_twice(expect):
    expect(facts.repeatability, "split_masks", (ALL_LABELLED, 20, 50, 90), 7)


@points(0.25, law=True, core=True)
def test_another_seed(expect):
    expect(facts.variety, "split_masks", (ALL_LABELLED, 20, 50, 90))

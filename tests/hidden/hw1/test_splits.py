import torch

from gnnkit.graphs import cora
from gnnkit.testing import points
from hw1_support import facts

# Sorted by class, with unlabelled nodes at both ends.
SORTED = torch.tensor([-1] * 40 + [0] * 30 + [1] * 90 + [2] * 50 + [3] * 70 + [-1] * 40)
PARTLY_LABELLED_CORA = cora().y.masked_fill(torch.arange(2708) % 5 == 2, -1)


@points(0.75)
def test_sizes_on_cora(expect):
    expect(facts.split_sizes, cora().y, 20, 500, 1000)


@points(0.5)
def test_sizes_with_unlabelled_nodes(expect):
    expect(facts.split_sizes, SORTED, 15, 70, 40)


@points(0.25, law=True)
def test_many_classes(expect):
    expect(facts.classes_in_train, torch.arange(240) % 12, 2, 5, 5, 1)


@points(0.25, law=True)
def test_sizes_at_their_limits(student):
    y = torch.tensor([1, 0, -1, 1, 0, 1, 1, 1])
    for sizes in [(2, 1, 2), (1, 0, 3)]:
        counts = [int(mask.sum()) for mask in facts.draw(student, "split_masks", y, *sizes, 5)]
        wanted = [2 * sizes[0], *sizes[1:]]
        assert counts == wanted, f"With y = {y.tolist()}, sizes should be {wanted}, not {counts}."


def size_of_test(answer, *args):
    return "some nodes" if facts.draw(answer, "split_masks", *args)[2].any() else "no nodes"


@points(0.25, law=True)
def test_an_empty_test_mask(expect):
    expect(size_of_test, SORTED, 15, 70, 0, 5, what="With num_test = 0")


@points(0.75, law=True)
def test_form(expect):
    expect(facts.form, "split_masks", SORTED, 15, 70, 40, 6)


@points(1, law=True)
def test_no_node_is_in_two_masks(expect):
    expect(facts.overlaps, SORTED, 15, 70, 60)


@points(1, law=True)
def test_unlabelled_nodes_are_left_out(expect):
    expect(facts.unlabelled_use, PARTLY_LABELLED_CORA, 60, 500, 1000)


@points(0.5, law=True)
def test_same_seed_twice(expect):
    for seed in (123456, 0):
        expect(facts.repeatability, "split_masks", (SORTED, 15, 70, 40), seed, what=f"Seed {seed}")


@points(1.25, law=True)
def test_another_seed(expect):
    expect(facts.variety, "split_masks", (SORTED, 15, 70, 40))


@points(0.25, law=True)
def test_train_is_drawn_from_all_over(expect):
    expect(facts.train_spread)


@points(0.25, law=True)
def test_val_and_test_are_drawn_from_all_over(expect):
    expect(facts.held_out_spread, cora().y, 5, 600, 600)

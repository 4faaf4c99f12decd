from gnnkit.testing import points
from hw1_support import facts


@points(1.25)
def test_number_of_labelled_nodes(expect):
    expect(facts.labelled_counts, [(2708, 0.7), (500, 0.125), (77, 0.55), (9, 0.5), (16, 0.75)])


@points(0.5, law=True)
def test_none_and_all(expect):
    expect(facts.labelled_counts, [(4, 0.2), (12, 0.0), (40, 1.0)], 12)


@points(1.25, law=True)
def test_form(expect):
    expect(facts.form, "build_masks", 2708, 0.125, 9)


@points(0.5, law=True)
def test_every_node_is_in_one_mask(expect):
    expect(facts.complement, 2708, 0.3, 10)


@points(1.25, law=True)
def test_same_seed_twice(expect):
    for seed in (123456, 0):
        expect(facts.repeatability, "build_masks", (2708, 0.3), seed, what=f"Seed {seed}")


@points(2.25, law=True)
def test_another_seed(expect):
    expect(facts.variety, "build_masks", (500, 0.6))

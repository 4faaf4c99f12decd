from gnnkit.testing import points
from hw1_support import facts, parameters


@points(0.5)
def test_number_of_labelled_nodes(expect):
    expect(facts.labelled_counts, [(34, 0.2), (34, 0.3), (1001, 0.75)])


@points(0.25)
def test_a_number_that_needs_no_rounding(expect):
    expect(facts.labelled_counts, [(20, 0.25), (1000, 0.75)])


@points(0.5, law=True)
def test_form(expect):
    expect(facts.form, "build_masks", 34)


@points(0.25, law=True)
def test_every_node_is_in_one_mask(expect):
    expect(facts.complement, 300, 0.25, 1)


@points(0.25, law=True)
def test_same_seed_twice(expect):
    expect(facts.repeatability, "build_masks", (300, 0.25), 7)


@points(0.25, law=True)
def test_another_seed(expect):
    expect(facts.variety, "build_masks", (300, 0.25))


@points(0.75, law=True, core=True)
def test_the_draw_is_uniform(expect):
    expect(facts.evenness)


@points(0.25, law=True)
def test_default_arguments(expect):
    what = f"Without arguments, and with {parameters.fraction} and 52"
    expect(facts.default_arguments, parameters.fraction, what=what)

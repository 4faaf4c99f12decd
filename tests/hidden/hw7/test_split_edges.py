from gnnkit.testing import points
from hw7_hidden import CORA, RELABELLED_KARATE
from hw7_support import facts
from hw7_support.cases import BROOM

EDGES = RELABELLED_KARATE.edge_index


@points(3.5, core=True)
def test_each_link_is_in_one_part(expect):
    expect(facts.contents, EDGES, 32, 23)


@points(2, law=True)
def test_sizes(expect):
    expect(facts.sizes, EDGES, 32, 23)


@points(0.5, law=True)
def test_no_validation_links(expect):
    for probe in (facts.sizes, facts.form):
        expect(probe, EDGES, 0, 27)


@points(0.5, law=True)
def test_nothing_held_out(expect):
    for probe in (facts.sizes, facts.contents):
        expect(probe, EDGES, 0, 0)


@points(0.5, law=True)
def test_one_link_left(expect):
    for probe in (facts.sizes, facts.contents):
        expect(probe, EDGES, 40, 37)


@points(1, law=True)
def test_seeds(expect):
    expect(facts.seeding, 123456, EDGES, 32, 23)


@points(0.5, law=True)
def test_seed_zero(expect):
    expect(facts.seeding, 0, EDGES, 32, 23)


@points(1.5, law=True, seconds=15)
def test_the_draw_is_uniform(expect):
    expect(facts.evenness, 150, BROOM.edge_index, 3, 3)


@points(2, seconds=15)  # three splits in one call
def test_cora(expect):
    expect(facts.contents, CORA.edge_index, 264, 528, on=CORA)

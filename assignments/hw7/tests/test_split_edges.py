from gnnkit.testing import points
from hw7_support import facts
from hw7_support.cases import BROOM, KARATE

TASK = KARATE.edge_index, 21, 30
WHAT = "Karate, with num_val = 21 and num_test = 30"


@points(1, core=True)
def test_each_link_is_in_one_part(expect):
    expect(facts.contents, *TASK, what=WHAT)


@points(0.75, law=True)
def test_sizes(expect):
    expect(facts.sizes, *TASK, what=WHAT)


@points(0.25, law=True)
def test_form(expect):
    expect(facts.form, *TASK, what=WHAT)


@points(0.25, law=True)
def test_no_test_links(expect):
    for probe in (facts.sizes, facts.form):
        expect(probe, KARATE.edge_index, 25, 0, what="Karate, with num_test = 0")


@points(0.5, law=True)
def test_seeds(expect):
    expect(facts.seeding, 7, *TASK)


@points(0.25, law=True)
def test_the_draw_is_uniform(expect):
    expect(facts.evenness, 60, BROOM.edge_index, 3, 3, what="Over 60 seeds")

from gnnkit.graphs import karate
from gnnkit.testing import points
from hw4_support import facts
from hw4_support.facts import CROWD, SECONDS


@points(0.75, seconds=SECONDS)
def test_number_of_pairs(expect):
    expect(facts.number, [(karate(), 50), (CROWD, 20)])


@points(0.75, seconds=SECONDS)
def test_no_edges(expect):
    expect(facts.presence, "edges", CROWD, 20)


@points(0.25, law=True, seconds=SECONDS)
def test_no_loops(expect):
    expect(facts.presence, "loops", CROWD, 20)


@points(0.25, law=True, seconds=SECONDS)
def test_only_nodes_of_the_graph(expect):
    expect(facts.presence, "unknown nodes", CROWD, 20)


@points(0.25, law=True, seconds=SECONDS)
def test_form(expect):
    expect(facts.form, karate())


@points(0.25, law=True, seconds=SECONDS)
def test_same_seed_twice(expect):
    expect(facts.two_draws, karate(), 7, 7)


@points(0.25, law=True, seconds=SECONDS)
def test_another_seed(expect):
    expect(facts.two_draws, karate(), 7, 8)


@points(0.75, law=True, seconds=SECONDS)
def test_the_draw_is_uniform(expect):
    expect(facts.evenness)

from gnnkit.testing import points
from hw4_support import facts
from hw4_support.facts import CROWD, SECONDS
from hw4_support.probes import KARATE


@points(0.75, law=True, seconds=SECONDS)
def test_one_draw(expect):
    expect(facts.validity, KARATE, 400)


@points(0.5, core=True, seconds=SECONDS)
def test_no_edges(expect):
    expect(facts.presence, "edges", CROWD, 20)


@points(0.25, core=True, seconds=SECONDS)
def test_the_pairs_are_random(expect):
    expect(facts.scatter, 1)


@points(0.75, law=True, seconds=SECONDS)
def test_number_of_pairs(expect):
    expect(facts.number, [(KARATE, 50), (CROWD, 20)])


@points(0.25, law=True, seconds=SECONDS)
def test_same_seed_twice(expect):
    expect(facts.two_draws, KARATE, 7, 7)


@points(0.25, law=True, seconds=SECONDS)
def test_another_seed(expect):
    expect(facts.two_draws, KARATE, 7, 8)


@points(0.75, law=True, seconds=SECONDS)
def test_the_draw_is_uniform(expect):
    expect(facts.evenness)

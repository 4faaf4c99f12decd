from gnnkit.graphs import from_edges
from gnnkit.testing import points
from hw4_hidden import CORA, ISLANDS, SHUFFLED_KARATE
from hw4_support import facts
from hw4_support.facts import CROWD, SECONDS

SHUFFLED_CROWD = CROWD.relabelled(seed=2)[0]
EDGELESS = from_edges("a graph without edges", 5, [])


@points(1.5, core=True, seconds=SECONDS)
def test_no_edges(expect):
    expect(facts.presence, "edges", SHUFFLED_CROWD, 21, 15)


@points(1, core=True, seconds=SECONDS)
def test_the_pairs_are_random(expect):
    expect(facts.scatter, 2)


@points(2.25, law=True, seconds=SECONDS)
def test_number_of_pairs(expect):
    expect(facts.number, [(SHUFFLED_KARATE, 301), (SHUFFLED_CROWD, 21), (ISLANDS, 9)])


@points(1.75, law=True, seconds=SECONDS)
def test_no_loops(expect):
    expect(facts.presence, "loops", SHUFFLED_KARATE, 400, 2)


@points(1, law=True, seconds=SECONDS)
def test_only_nodes_of_the_graph(expect):
    expect(facts.presence, "unknown nodes", SHUFFLED_KARATE, 400, 2)


@points(1.25, law=True, seconds=SECONDS)
def test_same_seed_twice(expect):
    for seed in (123456, 0):
        expect(facts.two_draws, SHUFFLED_KARATE, seed, seed, what=f"Seed {seed}")


@points(1, law=True, seconds=SECONDS)
def test_another_seed(expect):
    expect(facts.two_draws, SHUFFLED_KARATE, 1, 1000)


@points(0.25, law=True, seconds=SECONDS)
def test_a_graph_without_edges(student):
    # Not through `expect`: how a mistake fails here depends on its style, and would hide its name.
    for seed in range(1, 6):
        pairs = facts.draw(student, EDGELESS, 8, seed)
        assert pairs.shape == (2, 8), "Expected 8 pairs."
        assert (pairs[0] != pairs[1]).all(), "Some of the pairs are a node with itself."


@points(0.5, law=True, seconds=SECONDS)
def test_one_pair(expect):
    expect(facts.single, SHUFFLED_KARATE)


@points(1, law=True, seconds=SECONDS)
def test_all_of_cora(expect):
    expect(facts.presence, "edges", CORA, 4000, 1, on=CORA)

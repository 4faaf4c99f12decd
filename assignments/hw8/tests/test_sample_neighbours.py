from gnnkit.testing import points
from hw8_support.batches import evenness, rules, verdict
from hw8_support.cases import KARATE, WEB, WEB_SEEDS


def expect_batches(expect, probe, graph, seeds, fanouts, draws):
    what = f"seeds {seeds}, fanouts {fanouts}"
    expect(probe, graph, seeds, fanouts, draws, on=graph, what=what)


@points(1.5)
def test_two_hops(expect):
    expect_batches(expect, rules, WEB, WEB_SEEDS, [3, 2], 25)


@points(1)
def test_fanouts_above_every_degree(expect):
    expect_batches(expect, rules, WEB, WEB_SEEDS, [9, 9], 8)


@points(0.5)
def test_karate(expect):
    expect_batches(expect, verdict, KARATE, [33, 0, 8], [4, 2], 8)


@points(3, law=True, seconds=15)
def test_draws_are_uniform_and_independent(expect):
    expect(evenness)

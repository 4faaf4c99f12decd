from gnnkit.graphs import cora, from_edges
from gnnkit.testing import points
from hw8_support.batches import rules, size, verdict
from hw8_support.cases import KARATE, WEB, WEB_SEEDS

CORA = cora().shuffled()


@points(4)
def test_one_hop(expect):
    expect(rules, WEB, [11, 7, 2], [2], 20, on=WEB)


@points(3)
def test_three_hops_that_take_every_edge(expect):
    expect(rules, WEB, WEB_SEEDS, [4, 3, 2], 10, on=WEB)


@points(4)
def test_three_hops_on_karate(expect):
    expect(verdict, KARATE, [5, 32, 2, 0], [2, 4, 1], 8, on=KARATE)


@points(2)
def test_seeds_that_nobody_sends_to(expect):
    expect(rules, WEB, [10, 15, 12], [5, 5], 12, on=WEB)


@points(1)
def test_a_frontier_that_runs_out(expect):
    expect(verdict, WEB, [13], [1, 2, 2], 1, on=WEB)


@points(1, law=True)
def test_one_seed_draws_one_edge(expect):
    expect(size, WEB, [7], [1], on=WEB)


@points(1, law=True)
def test_no_edge_to_draw(expect):
    edgeless = from_edges("no edges", 3, [])
    expect(rules, edgeless, [2, 0], [2, 2], 1, on=edgeless)


@points(4)
def test_cora(expect):
    expect(verdict, CORA, list(range(1358, 0, -43)), [5, 3], 1, on=CORA)

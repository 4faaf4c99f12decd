from gnnkit.graphs import Graph, atlas
from gnnkit.testing import counterexample, for_graphs, points
from hw4_support.probes import COMET, KARATE, KITE, coin_flips, mask, remainder

HIDDEN = {KITE: mask(KITE, 2), COMET: mask(COMET, 1, 4, 6), KARATE: coin_flips(KARATE, 0.3)}


def check(expect, graph, hidden, *parts):
    expect(remainder, graph, hidden, *parts, on=graph, given={"hidden": hidden})


@points(0.5, law=True)
def test_the_whole_result(expect):
    check(expect, COMET, mask(COMET, 1, 4))


@points(2.5, core=True)
@for_graphs(*HIDDEN)
def test_edges(expect, graph):
    check(expect, graph, HIDDEN[graph], "edges")


@points(0.5)
def test_features(expect):
    check(expect, COMET, HIDDEN[COMET], "x")


@points(0.5)
def test_labels(expect):
    check(expect, COMET, HIDDEN[COMET], "y")


@counterexample
def test_small_graphs(expect):
    for graph in map(Graph.shuffled, atlas()[1:18]):
        check(expect, graph, mask(graph, 1))

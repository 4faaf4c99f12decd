from gnnkit.graphs import atlas, karate
from gnnkit.testing import counterexample, for_graphs, points
from hw4_support.probes import COMET, KITE, coin_flips, mask, remainder

HIDDEN = {KITE: mask(KITE, 2), COMET: mask(COMET, 1, 4, 6), karate(): coin_flips(karate(), 0.3)}


def check(expect, part, graph, hidden):
    expect(remainder, part, graph, hidden, on=graph, given={"hidden": hidden}, what=part)


@points(2.25)
@for_graphs(*HIDDEN)
def test_edges(expect, graph):
    check(expect, "edges", graph, HIDDEN[graph])


@points(0.75)
def test_features(expect):
    check(expect, "x", COMET, HIDDEN[COMET])


@points(0.75)
def test_labels(expect):
    check(expect, "y", COMET, HIDDEN[COMET])


@points(0.25, law=True)
def test_edges_are_integers(expect):
    expect(remainder, "edge type", KITE, HIDDEN[KITE])


@counterexample
def test_small_graphs(expect):
    for graph in atlas()[1:18]:
        for part in ("edges", "x", "y"):
            check(expect, part, graph, mask(graph, 1))

from gnnkit.graphs import karate
from gnnkit.testing import for_graphs, points
from hw4_support.probes import COMET, classified, coin_flips, mask

NEW = {COMET: mask(COMET, 1, 2, 5, 7), karate(): coin_flips(karate(), 0.4)}


@points(1)
@for_graphs(*NEW)
def test_a_model_in_evaluation_mode(expect, graph):
    expect(classified, "classes", graph, NEW[graph], False, on=graph, given={"new": NEW[graph]})


@points(0.75)
def test_a_model_in_training_mode(expect):
    expect(classified, "classes", karate(), NEW[karate()], True)


@points(0.25, law=True)
def test_the_weights_stay(expect):
    expect(classified, "weights", karate(), NEW[karate()], True, what="The weights afterwards")

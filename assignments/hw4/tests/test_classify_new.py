from gnnkit.testing import for_graphs, points
from hw4_support.probes import COMET, KARATE, classified, coin_flips, mask, weights_afterwards

NEW = {COMET: mask(COMET, 1, 2, 5, 7), KARATE: coin_flips(KARATE, 0.4)}


@points(0.75)
def test_a_model_in_training_mode(expect):
    expect(classified, KARATE, NEW[KARATE], True)


@points(1)
@for_graphs(*NEW)
def test_a_model_in_evaluation_mode(expect, graph):
    expect(classified, graph, NEW[graph], False, on=graph, given={"new": NEW[graph]})


@points(0.25, law=True)
def test_the_weights_stay(expect):
    expect(weights_afterwards, KARATE, NEW[KARATE])

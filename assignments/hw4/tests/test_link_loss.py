from gnnkit.testing import for_graphs, points
from hw4_support.probes import COMET, KARATE, KITE, LOSS, finiteness, random_pairs

NON_EDGES = {COMET: 5, KITE: 16, KARATE: 60}  # the kite has as many of each kind


def inputs(graph, size=0.5):
    return graph.features(4) * size, graph.edge_index, random_pairs(graph, NON_EDGES[graph])


@points(3)
@for_graphs(*NON_EDGES)
def test_value(expect, graph):
    expect(LOSS.output, *inputs(graph))


@points(0.5, law=True)
def test_gradient(expect):
    expect(LOSS.gradients, *inputs(COMET))


@points(0.5, law=True)
def test_large_scores(expect):
    expect(finiteness, *inputs(KARATE, size=3.5))

from gnnkit.graphs import karate
from gnnkit.testing import for_graphs, points
from hw4_support.probes import COMET, KITE, link_loss, random_pairs

NON_EDGES = {KITE: 16, COMET: 5, karate(): 60}  # the kite has as many of each kind


def inputs(graph, size=0.5):
    return graph.features(4) * size, graph.edge_index, random_pairs(graph, NON_EDGES[graph])


@points(3)
@for_graphs(*NON_EDGES)
def test_value(expect, graph):
    expect(link_loss, "loss", *inputs(graph))


@points(0.5, law=True)
def test_gradient(expect):
    expect(link_loss, "gradient", *inputs(COMET))


@points(0.5, law=True)
def test_large_scores(expect):
    expect(link_loss, "finiteness", *inputs(karate(), size=3.5))

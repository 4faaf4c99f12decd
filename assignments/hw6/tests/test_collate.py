from gnnkit.graphs import from_edges
from gnnkit.testing import points
from hw6_support.cases import ARROWS, EDGELESS, KARATE, LONER_LAST, NO_NODES, with_features
from hw6_support.probes import collated

PAIR = from_edges("a pair", 2, [(0, 1)])


@points(1)
def test_four_small_graphs(expect):
    graphs = with_features(3, LONER_LAST, PAIR, ARROWS, PAIR)
    expect(collated, graphs, what="A path with an isolated node, a pair, a directed graph, a pair")


@points(1)
def test_karate_and_a_pair(expect):
    expect(collated, with_features(2, KARATE, PAIR))


@points(1)
def test_graphs_without_edges_or_nodes(expect):
    graphs = with_features(2, PAIR, EDGELESS, NO_NODES, PAIR)
    expect(collated, graphs, what="A pair, three isolated nodes, no nodes, a pair")

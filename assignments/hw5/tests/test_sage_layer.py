from gnnkit.graphs import atlas, karate
from gnnkit.testing import counterexample, for_graphs, points
from hw5_support import probes
from hw5_support.cases import LONER_LAST, ONE_WAY

LAYER = ("SAGELayer", (5, 3))
WHAT = "SAGELayer(5, 3) with fixed weights"


@points(4)
@for_graphs(karate(), LONER_LAST)
def test_output(expect, graph):
    expect(probes.output, *LAYER, graph.features(5), graph.edge_index, on=graph, what=WHAT)


@points(1)
def test_one_way_edges(expect):
    what = f"{WHAT}, on {ONE_WAY.name}"
    expect(probes.output, *LAYER, ONE_WAY.features(5), ONE_WAY.edge_index, what=what)


@points(2)
def test_gradients(expect):
    x = karate().features(5)
    expect(probes.gradients, *LAYER, x, karate().edge_index, what="The gradients", atol=1e-4)


@points(0)
def test_initial_values(expect):
    expect(probes.start, *LAYER, what="A new layer")


@counterexample
def test_small_graphs(expect):
    for graph in atlas()[:18]:
        expect(probes.output, *LAYER, graph.features(5), graph.edge_index, on=graph, what=WHAT)

from gnnkit.graphs import atlas
from gnnkit.testing import counterexample, for_graphs, points
from hw5_support.cases import KARATE, KITE, LONER_LAST, ONE_WAY
from hw5_support.layers import sage

LAYER = sage(5, 3)
WHAT = f"{LAYER} with fixed weights"


@points(4.5)
@for_graphs(ONE_WAY, KARATE, LONER_LAST)
def test_output(expect, graph):
    expect(LAYER.output, graph.features(5), graph.edge_index, on=graph, what=WHAT)


@points(1.5)
def test_gradients(expect):
    expect(LAYER.gradients, KITE.features(5), KITE.edge_index, atol=1e-4)


@points(0.75, law=True)
def test_parameters(expect):
    expect(LAYER.parameters, KITE.features(5), KITE.edge_index, what=str(LAYER))


@points(0.25, law=True)
def test_initial_values(expect):
    expect(LAYER.start, KITE.features(5), KITE.edge_index)


@counterexample
def test_small_graphs(expect):
    for graph in atlas()[:18]:
        expect(LAYER.output, graph.features(5), graph.shuffled().edge_index, on=graph, what=WHAT)

from gnnkit.graphs import atlas
from gnnkit.testing import counterexample, for_graphs, points
from hw6_support.cases import ARROWS, KARATE, LONER_LAST, gin

LAYER = gin(5, 7, 3)
WHAT = f"{LAYER} with fixed weights"


@points(3)
@for_graphs(ARROWS, KARATE, LONER_LAST)
def test_output(expect, graph):
    expect(LAYER.output, graph.features(5), graph.edge_index, on=graph, what=WHAT, atol=1e-4)


@points(1)
def test_gradients(expect):
    expect(LAYER.gradients, ARROWS.features(5), ARROWS.edge_index, atol=1e-4)


@points(0.75, law=True)
def test_parameters(expect):
    expect(LAYER.parameters, ARROWS.features(5), ARROWS.edge_index, what=str(LAYER))


@points(0.25, law=True)
def test_initial_values(expect):
    expect(LAYER.start, ARROWS.features(5), ARROWS.edge_index)


@counterexample
def test_small_graphs(expect):
    for graph in atlas()[:18]:
        edge_index = graph.shuffled().edge_index
        expect(LAYER.output, graph.features(5), edge_index, on=graph, what=WHAT, atol=1e-4)

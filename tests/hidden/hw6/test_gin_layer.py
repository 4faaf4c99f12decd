from gnnkit.graphs import cora, from_edges, karate
from gnnkit.testing import for_graphs, points
from hw6_support.cases import ARROWS, EDGELESS, gin
from hw6_support.molecules import mutag

LAYER = gin(4, 6, 2)
GAP = from_edges("a graph whose node 2 is isolated", 6, [(0, 1), (1, 3), (3, 4), (4, 5), (1, 4)])
_SENT = [(4, 0), (1, 2), (4, 2), (0, 1), (3, 2), (2, 3)]
LAST_ONLY_SENDS = from_edges("a graph whose last node only sends", 5, _SENT, directed=True)
_OTHERS = [(3, 1), (1, 0), (2, 0), (0, 3), (3, 0), (1, 2), (2, 1)]
OTHER_ARROWS = from_edges("as many nodes and edges as ARROWS", 4, _OTHERS, directed=True)


@points(9)
@for_graphs(karate().relabelled()[0], GAP.shuffled(), LAST_ONLY_SENDS)
def test_values(expect, graph):
    expect(LAYER.output, graph.features(4, seed=1), graph.edge_index, on=graph, atol=1e-4)


@points(1, law=True)
@for_graphs(EDGELESS, from_edges("a single node", 1, []))
def test_without_edges(expect, graph):
    expect(LAYER.output, graph.features(4, seed=2), graph.edge_index, on=graph, atol=1e-4)


@points(2)
def test_training_mode(expect):
    expect(LAYER.training_output, GAP.features(4, seed=3), GAP.edge_index, on=GAP, atol=1e-4)


@points(3)
def test_gradients_with_an_isolated_node(expect):
    expect(LAYER.gradients, GAP.features(4, seed=4), GAP.edge_index, atol=1e-4)


@points(1, law=True)
def test_one_layer_on_two_graphs(expect):
    earlier = ARROWS.features(4, seed=5), ARROWS.edge_index
    expect(LAYER.reuse, earlier, (OTHER_ARROWS.features(4, seed=6), OTHER_ARROWS.edge_index))


@points(1, law=True)
def test_the_parameters_of_other_sizes(expect):
    expect(LAYER.parameters, ARROWS.features(4), ARROWS.edge_index, what=str(LAYER))


@points(3)
@for_graphs(mutag(), cora().shuffled())
def test_large_graphs(expect, graph):
    expect(LAYER.output, graph.features(4, seed=7), graph.edge_index, on=graph, atol=1e-4)

from gnnkit.graphs import cora, cora_piece, from_edges, karate
from gnnkit.testing import for_graphs, points
from hw5_support import probes
from hw5_support.cases import one_way

SIZES = ("SAGELayer", (3, 4))
GAP = from_edges("a graph whose node 2 is isolated", 6, [(0, 1), (1, 3), (3, 4), (4, 5), (1, 4)])
EDGELESS = from_edges("three nodes without edges", 3, [])
LONER = from_edges("a single node", 1, [])
LAST_ONLY_SENDS = one_way(5, [(4, 0), (1, 2), (4, 2), (0, 1), (3, 2), (2, 3)])


@points(10)
@for_graphs(karate().relabelled()[0], GAP, cora_piece())
def test_values(expect, graph):
    expect(probes.output, *SIZES, graph.features(3, seed=1), graph.edge_index, on=graph)


@points(2)
def test_no_edges(expect):
    expect(probes.output, *SIZES, EDGELESS.features(3, seed=2), EDGELESS.edge_index, on=EDGELESS)


@points(1)
def test_one_node(expect):
    expect(probes.output, *SIZES, LONER.features(3, seed=9), LONER.edge_index, on=LONER)


@points(5)
def test_last_node_only_sends(expect):
    graph = LAST_ONLY_SENDS
    expect(probes.output, *SIZES, graph.features(3, seed=3), graph.edge_index, what=graph.name)


@points(3)
def test_training_mode(expect):
    expect(probes.output, *SIZES, GAP.features(3, seed=4), GAP.edge_index, True, on=GAP)


@points(5)
def test_gradients_with_an_isolated_node(expect):
    expect(probes.gradients, *SIZES, GAP.features(3, seed=5), GAP.edge_index, atol=1e-4)


@points(1)
def test_starts_at_random(expect):
    expect(probes.start, *SIZES)


@points(1)
def test_all_of_cora(expect):
    expect(probes.output, *SIZES, cora().features(3, seed=6), cora().edge_index, on=cora())

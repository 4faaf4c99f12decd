from gnnkit.graphs import cora, cora_piece, from_edges, karate
from gnnkit.testing import for_graphs, points
from hw5_support import probes
from hw5_support.cases import KITE, one_way

ONE_HEAD, HEADS = ("GATLayer", (7, 3)), ("GATLayer", (7, 3, 4))
GAP = from_edges("a graph whose node 2 is isolated", 6, [(0, 1), (1, 3), (3, 4), (4, 5), (1, 4)])
EDGELESS = from_edges("three nodes without edges", 3, [])
LONER = from_edges("a single node", 1, [])
LAST_ONLY_SENDS = one_way(5, [(4, 0), (1, 2), (4, 2), (0, 1), (3, 2), (2, 3)])


@points(5)
def test_default_arguments_in_training_mode(expect):
    expect(probes.output, *ONE_HEAD, GAP.features(7, seed=1), GAP.edge_index, True, on=GAP)


@points(9)
@for_graphs(karate().relabelled()[0], cora_piece())
def test_four_heads(expect, graph):
    expect(probes.output, *HEADS, graph.features(7, seed=2), graph.edge_index, on=graph)


@points(2)
def test_no_edges(expect):
    expect(probes.output, *HEADS, EDGELESS.features(7, seed=3), EDGELESS.edge_index, on=EDGELESS)


@points(1)
def test_one_node(expect):
    expect(probes.output, *HEADS, LONER.features(7, seed=9), LONER.edge_index, on=LONER)


@points(4)
def test_last_node_only_sends(expect):
    graph = LAST_ONLY_SENDS
    expect(probes.output, *HEADS, graph.features(7, seed=4), graph.edge_index, what=graph.name)


@points(2)
def test_scores_in_the_hundreds(expect):
    expect(probes.output, *HEADS, KITE.features(7, seed=5) * 200, KITE.edge_index, atol=0.05)


@points(4)
def test_evaluation_switches_dropout_off(expect):
    layer = ("GATLayer", (7, 3, 4, 0.6))
    expect(probes.output, *layer, GAP.features(7, seed=6), GAP.edge_index, on=GAP)


@points(3)
def test_training_drops_attention_weights(expect):
    expect(probes.dropout, (5, 4, 3, 0.4))


@points(4)
def test_gradients_with_an_isolated_node(expect):
    expect(probes.gradients, *HEADS, GAP.features(7, seed=7), GAP.edge_index, atol=1e-4)


@points(1)
def test_starts_at_random(expect):
    expect(probes.start, *HEADS)


@points(1)
def test_all_of_cora(expect):
    expect(probes.output, *ONE_HEAD, cora().features(7, seed=8), cora().edge_index, on=cora())

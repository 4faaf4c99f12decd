from gnnkit.graphs import atlas, karate
from gnnkit.testing import counterexample, for_graphs, points
from hw5_support import probes
from hw5_support.cases import KITE, LONER_LAST, ONE_WAY


def expect_output(expect, arguments, graph):
    x, what = graph.features(arguments[0]), f"GATLayer{arguments} with fixed weights"
    expect(probes.output, "GATLayer", arguments, x, graph.edge_index, on=graph, what=what)


@points(2)
def test_one_head(expect):
    expect_output(expect, (5, 4), KITE)


@points(3)
@for_graphs(karate(), LONER_LAST)
def test_three_heads(expect, graph):
    expect_output(expect, (5, 4, 3), graph)


@points(1)
def test_one_way_edges(expect):
    x, what = ONE_WAY.features(5), f"GATLayer(5, 4) with fixed weights, on {ONE_WAY.name}"
    expect(probes.output, "GATLayer", (5, 4), x, ONE_WAY.edge_index, what=what)


@points(1)
def test_no_dropout_in_evaluation(expect):
    expect_output(expect, (5, 4, 3, 0.5), KITE)


@points(1)
def test_dropout_in_training(expect):
    expect(probes.dropout, (5, 4, 3, 0.25), what="In training mode with dropout 0.25")


@points(1)
def test_gradients(expect):
    layer, x = ("GATLayer", (5, 4, 3)), KITE.features(5)
    expect(probes.gradients, *layer, x, KITE.edge_index, what="The gradients", atol=1e-4)


@points(0)
def test_initial_values(expect):
    expect(probes.start, "GATLayer", (5, 4, 3), what="A new layer")


@counterexample
def test_small_graphs(expect):
    for graph in atlas()[:7]:
        expect_output(expect, (5, 4), graph)

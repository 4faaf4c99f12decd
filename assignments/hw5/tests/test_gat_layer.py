from gnnkit.graphs import atlas
from gnnkit.testing import counterexample, for_graphs, points
from hw5_support.cases import KARATE, KITE, LONER_LAST, ONE_WAY
from hw5_support.layers import gat
from hw5_support.probes import dropout

HEADS = gat(5, 4, 3)
INPUTS = KITE.features(5), KITE.edge_index


def expect_output(expect, layer, graph):
    what = f"{layer} with fixed weights"
    expect(layer.output, graph.features(5), graph.edge_index, on=graph, what=what)


@points(3.75)
@for_graphs(ONE_WAY, KARATE, LONER_LAST)
def test_three_heads(expect, graph):
    expect_output(expect, HEADS, graph)


@points(1.5)
def test_one_head(expect):
    expect_output(expect, gat(5, 4), KITE)


@points(1)
def test_no_dropout_in_evaluation(expect):
    expect_output(expect, gat(5, 4, 3, 0.35), KITE)


@points(1, law=True)
def test_dropout_in_training(expect):
    expect(dropout, gat(5, 4, 3, 0.35), what="With dropout 0.35")


@points(1)
def test_gradients(expect):
    expect(HEADS.gradients, *INPUTS, atol=1e-4)


@points(0.5, law=True)
def test_parameters(expect):
    expect(HEADS.parameters, *INPUTS, what=str(HEADS))


@points(0.25, law=True)
def test_initial_values(expect):
    expect(HEADS.start, *INPUTS)


@counterexample
def test_small_graphs(expect):
    for graph in atlas()[:7]:
        expect_output(expect, gat(5, 4), graph.shuffled())

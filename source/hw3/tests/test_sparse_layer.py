from gnnkit.graphs import atlas, from_edges, karate
from gnnkit.testing import counterexample, for_graphs, points
from hw3_support.cases import LONER_LAST, PAW
from hw3_support.probes import gradients, habits, output

LAYER = "SparseGCNLayer"


@points(2)
@for_graphs(PAW, LONER_LAST, karate())
def test_output(expect, graph):
    expect(output, LAYER, (3, 2), graph, on=graph, given={"x": graph.features(3)})


@points(0.5, law=True)
def test_gradients(expect):
    expect(gradients, LAYER, (3, 2), karate())


@points(0.5, law=True)
def test_messages_follow_the_edges(expect):
    expect(habits, from_edges("a long path", 90, [(node, node + 1) for node in range(89)]))


@counterexample
def test_small_graphs(expect):
    for graph in atlas()[:18]:  # up to four nodes
        given, what = {"x": graph.features(3)}, "with W and b set by the test"
        expect(output, LAYER, (3, 2), graph, on=graph, given=given, what=what)

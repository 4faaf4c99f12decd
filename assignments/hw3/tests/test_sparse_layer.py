from gnnkit.graphs import atlas, from_edges, karate
from gnnkit.testing import counterexample, for_graphs, points
from hw3_support.cases import FORK, LONER_LAST, PAW
from hw3_support.layers import message_passing, sparse_layer

LAYER = sparse_layer(3, 2)


def expect_output(expect, graph):
    x, what = graph.features(3), f"{LAYER} with fixed weights"
    expect(LAYER.output, x, graph.edge_index, on=graph, given={"x": x}, what=what)


@points(1.8)
@for_graphs(PAW, LONER_LAST, karate().shuffled())
def test_output(expect, graph):
    expect_output(expect, graph)


@points(0.4, law=True)
def test_gradients(expect):
    expect(LAYER.gradients, FORK.features(3), FORK.edge_index)


@points(0.4, law=True)
def test_parameters(expect):
    expect(LAYER.parameters, FORK.features(3), FORK.edge_index, what=str(LAYER))


@points(0.4, law=True)
def test_messages_follow_the_edges(expect):
    path = from_edges("a long path", 90, [(node, node + 1) for node in range(89)]).shuffled()
    expect(message_passing, path.features(3), path.edge_index)


@counterexample
def test_small_graphs(expect):
    for graph in atlas()[:18]:  # up to four nodes
        expect_output(expect, graph.shuffled())

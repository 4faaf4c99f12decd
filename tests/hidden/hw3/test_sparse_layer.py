from gnnkit.graphs import from_edges
from gnnkit.testing import for_graphs, points
from hw3_hidden import (
    CORA_PIECE,
    ISLANDS,
    LARGE_SECONDS,
    NO_EDGES,
    ONE_NODE,
    OTHER_SEVEN,
    SHUFFLED_KARATE,
    STAR,
    inputs,
)
from hw3_support.layers import message_passing, sparse_layer

LAYER = sparse_layer(2, 5)
_BRANCHES = [(node, (node - 1) // 3) for node in range(1, 20_000)]
TREE = from_edges("a tree of 20,000 nodes", 20_000, _BRANCHES).shuffled()
RING = from_edges("a ring", 97, [(node, (node + 1) % 97) for node in range(97)]).shuffled()


@points(4)
@for_graphs(STAR, ISLANDS, SHUFFLED_KARATE)
def test_values(expect, graph):
    expect(LAYER.output, *inputs(graph, 2), on=graph, given={"x": graph.features(2)})


@points(1, law=True)
@for_graphs(NO_EDGES, ONE_NODE)
def test_without_edges(expect, graph):
    expect(LAYER.output, *inputs(graph, 2), on=graph, given={"x": graph.features(2)})


@points(1, law=True)
def test_one_layer_on_two_graphs(expect):
    expect(LAYER.reuse, inputs(STAR, 2), inputs(OTHER_SEVEN, 2, seed=1))


@points(0.5)
def test_training_mode(expect):
    expect(sparse_layer(4, 1).training_output, *inputs(STAR, 4))


@points(1.5, law=True)
def test_gradients_reach_the_input_too(expect):
    expect(LAYER.gradients, *inputs(SHUFFLED_KARATE, 2))


@points(0.5, law=True)
def test_the_parameters_of_other_sizes(expect):
    expect(LAYER.parameters, *inputs(STAR, 2), what=str(LAYER))


@points(1.5, law=True)
def test_sparse_message_passing(expect):
    expect(message_passing, *inputs(RING, 3))


@points(2, seconds=LARGE_SECONDS)
@for_graphs(CORA_PIECE, TREE)
def test_large_graphs(expect, graph):
    expect(LAYER.output, *inputs(graph, 2), on=graph)

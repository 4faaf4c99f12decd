from gnnkit.graphs import cora_piece, from_edges
from gnnkit.testing import for_graphs, points
from hw3_hidden import (
    ISLANDS,
    LARGE_SECONDS,
    NO_EDGES,
    ONE_NODE,
    OTHER_SEVEN,
    SHUFFLED_KARATE,
    STAR,
)
from hw3_support.probes import gradients, habits, output, training_output

LAYER = "SparseGCNLayer"
TREE = from_edges("a tree of 20,000 nodes", 20_000, [(n, (n - 1) // 3) for n in range(1, 20_000)])
RING = from_edges("a ring", 97, [(node, (node + 1) % 97) for node in range(97)])


@points(5)
@for_graphs(STAR, ISLANDS, NO_EDGES, ONE_NODE, SHUFFLED_KARATE)
def test_values(expect, graph):
    expect(output, LAYER, (2, 5), graph, on=graph, given={"x": graph.features(2)})


@points(1)
def test_one_layer_on_two_graphs(expect):
    expect(output, LAYER, (4, 3), STAR, OTHER_SEVEN, what="on its second graph")


@points(0.5)
def test_training_mode(expect):
    expect(training_output, LAYER, (4, 1), STAR)


@points(2, law=True)
def test_gradients_reach_the_input_too(expect):
    expect(gradients, LAYER, (2, 4), SHUFFLED_KARATE)


@points(1.5, law=True)
def test_sparse_message_passing(expect):
    expect(habits, RING)


@points(2, seconds=LARGE_SECONDS)
@for_graphs(cora_piece(), TREE)
def test_large_graphs(expect, graph):
    expect(output, LAYER, (3, 2), graph, on=graph)

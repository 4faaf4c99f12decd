from gnnkit.graphs import cora, cora_piece, from_edges
from gnnkit.testing import close, for_graphs, points
from hw3_hidden import (
    ISLANDS,
    LARGE_SECONDS,
    NO_EDGES,
    ONE_NODE,
    OTHER_SEVEN,
    SHUFFLED_KARATE,
    STAR,
)
from hw3_support.dropout import dropout_facts
from hw3_support.probes import gradients, output, training_output

COUPLES = from_edges("twenty couples", 40, [(node, node + 1) for node in range(0, 40, 2)])


def couples(answer):
    """Partners have the same row of Â, so only noise after the last aggregation can part them."""
    scores = training_output(answer, "GCN", (3, 4), COUPLES)
    if isinstance(scores, str):
        return scores
    verdict = "equal" if close(scores[::2], scores[1::2]) else "different"
    return f"in training mode, two nodes with the same row of Â get {verdict} scores"


@points(2)
@for_graphs(SHUFFLED_KARATE, ISLANDS, NO_EDGES, ONE_NODE)
def test_default_sizes(expect, graph):
    expect(output, "GCN", (6, 4), graph, on=graph)


@points(1)
def test_another_hidden_size(expect):
    expect(output, "GCN", (2, 5, 9), STAR, on=STAR)


@points(0.5)
def test_one_model_on_two_graphs(expect):
    expect(output, "GCN", (3, 2), STAR, OTHER_SEVEN, what="on its second graph")


@points(0.5)
def test_training_mode_without_dropout(expect):
    expect(training_output, "GCN", (4, 2, 16, 0.0), STAR)


@points(1, law=True)
def test_gradients_reach_every_parameter(expect):
    expect(gradients, "GCN", (4, 6), SHUFFLED_KARATE)


@points(1, law=True)
def test_dropout_of_a_half(expect):
    expect(dropout_facts, "GCN", 0.5)


@points(0.5, law=True)
def test_another_dropout_rate(expect):
    expect(dropout_facts, "GCN", 0.8)


@points(0.5, law=True)
def test_dropout_comes_before_the_second_layer(expect):
    expect(couples)


@points(0.5, seconds=LARGE_SECONDS)
def test_a_piece_of_cora(expect):
    expect(output, "GCN", (12, 7), cora_piece(), on=cora_piece())


@points(0.5, seconds=LARGE_SECONDS)
def test_all_of_cora(expect):
    expect(output, "GCN", (5, 7), cora(), on=cora())

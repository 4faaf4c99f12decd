from gnnkit.graphs import from_edges
from gnnkit.testing import for_graphs, points
from hw3_hidden import (
    CORA,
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
from hw3_support.dropout import dropout_facts, partners
from hw3_support.layers import model

DEFAULT, NARROW = model("GCN", 6, 4), model("GCN", 2, 5, 9, 0.0)
NO_DROPOUT = model("GCN", 6, 4, 16, 0.0)
COUPLES = from_edges("twenty couples", 40, [(k, k + 1) for k in range(0, 40, 2)]).shuffled()


@points(0.75)
def test_default_sizes(expect):
    expect(DEFAULT.output, *inputs(SHUFFLED_KARATE, 6))


@points(0.75)
def test_islands(expect):
    expect(NO_DROPOUT.output, *inputs(ISLANDS, 6), on=ISLANDS)


@points(0.5, law=True)
@for_graphs(NO_EDGES, ONE_NODE)
def test_without_edges(expect, graph):
    expect(NO_DROPOUT.output, *inputs(graph, 6), on=graph)


@points(1)
def test_another_hidden_size(expect):
    expect(NARROW.output, *inputs(STAR, 2), on=STAR)


@points(0.5, law=True)
def test_one_model_on_two_graphs(expect):
    expect(NO_DROPOUT.reuse, inputs(STAR, 6), inputs(OTHER_SEVEN, 6, seed=1))


@points(0.5)
def test_training_mode_without_dropout(expect):
    expect(NO_DROPOUT.training_output, *inputs(STAR, 6))


@points(1, law=True)
def test_gradients_reach_every_parameter(expect):
    expect(NO_DROPOUT.gradients, *inputs(SHUFFLED_KARATE, 6))


@points(0.5, law=True)
def test_the_parameters_of_other_sizes(expect):
    expect(NARROW.parameters, *inputs(STAR, 2), what=str(NARROW))


@points(1, law=True)
def test_another_dropout_rate(expect):
    expect(dropout_facts, "GCN", 0.8)


@points(0.5, law=True)
def test_dropout_comes_before_the_second_layer(expect):
    expect(partners, *inputs(COUPLES, 3))


@points(1, seconds=LARGE_SECONDS)
@for_graphs(CORA_PIECE, CORA)
def test_large_graphs(expect, graph):
    expect(DEFAULT.output, *inputs(graph, 6), on=graph)

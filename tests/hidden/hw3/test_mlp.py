from gnnkit.testing import points
from hw3_hidden import CORA, ISLANDS, ONE_NODE, SHUFFLED_KARATE, STAR, inputs
from hw3_support.dropout import dropout_facts
from hw3_support.layers import model

DEFAULT, NARROW = model("MLP", 6, 4), model("MLP", 2, 5, 9, 0.0)
NO_DROPOUT = model("MLP", 6, 4, 16, 0.0)


@points(1.75)
def test_default_sizes(expect):
    expect(DEFAULT.output, *inputs(SHUFFLED_KARATE, 6))


@points(1.5)
def test_another_hidden_size(expect):
    expect(NARROW.output, *inputs(ISLANDS, 2), on=ISLANDS)


@points(0.25)
def test_a_single_node(expect):
    expect(NO_DROPOUT.output, *inputs(ONE_NODE, 6), on=ONE_NODE)


@points(0.75)
def test_training_mode_without_dropout(expect):
    expect(NO_DROPOUT.training_output, *inputs(STAR, 6))


@points(1, law=True)
def test_gradients_reach_every_parameter(expect):
    expect(NO_DROPOUT.gradients, *inputs(SHUFFLED_KARATE, 6))


@points(0.5, law=True)
def test_the_parameters_of_other_sizes(expect):
    expect(NARROW.parameters, *inputs(STAR, 2), what=str(NARROW))


@points(1.75, law=True)
def test_another_dropout_rate(expect):
    expect(dropout_facts, "MLP", 0.8)


@points(0.5)
def test_as_many_nodes_as_cora(expect):
    expect(model("MLP", 12, 7).output, *inputs(CORA, 12), on=CORA)

from gnnkit.graphs import cora
from gnnkit.testing import points
from hw3_hidden import ISLANDS, ONE_NODE, SHUFFLED_KARATE, STAR
from hw3_support.dropout import dropout_facts
from hw3_support.probes import gradients, output, training_output


@points(1.75)
def test_default_sizes(expect):
    expect(output, "MLP", (6, 4), SHUFFLED_KARATE)


@points(1.5)
def test_another_hidden_size(expect):
    expect(output, "MLP", (2, 5, 9), ISLANDS, on=ISLANDS)


@points(0.25)
def test_a_single_node(expect):
    expect(output, "MLP", (6, 4), ONE_NODE, on=ONE_NODE)


@points(0.5)
def test_training_mode_without_dropout(expect):
    expect(training_output, "MLP", (4, 2, 16, 0.0), STAR)


@points(1, law=True)
def test_gradients_reach_every_parameter(expect):
    expect(gradients, "MLP", (4, 6), SHUFFLED_KARATE)


@points(1.5, law=True)
def test_dropout_of_a_half(expect):
    expect(dropout_facts, "MLP", 0.5)


@points(1, law=True)
def test_another_dropout_rate(expect):
    expect(dropout_facts, "MLP", 0.8)


@points(0.5)
def test_as_many_nodes_as_cora(expect):
    expect(output, "MLP", (12, 7), cora(), on=cora())

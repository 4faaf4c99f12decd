from gnnkit.testing import for_graphs, points
from hw5_hidden import (
    CORA,
    CORA_PIECE,
    EDGELESS,
    GAP,
    LAST_ONLY_SENDS,
    LONER,
    SHUFFLED_KARATE,
    two_calls,
)
from hw5_support.layers import gat
from hw5_support.probes import dropout, large_scores

ONE_HEAD, HEADS, DROPPING = gat(7, 3), gat(7, 3, 4), gat(7, 3, 4, 0.75)


@points(4.5)
def test_default_arguments_in_training_mode(expect):
    expect(ONE_HEAD.training_output, GAP.features(7, seed=1), GAP.edge_index, on=GAP)


@points(12)
@for_graphs(SHUFFLED_KARATE, LAST_ONLY_SENDS, CORA_PIECE)
def test_four_heads(expect, graph):
    expect(HEADS.output, graph.features(7, seed=2), graph.edge_index, on=graph)


@points(2, law=True)
@for_graphs(EDGELESS, LONER)
def test_without_edges(expect, graph):
    expect(HEADS.output, graph.features(7, seed=3), graph.edge_index, on=graph)


@points(2)
def test_scores_in_the_hundreds(expect):
    expect(large_scores, HEADS, atol=0.05)


@points(4)
def test_evaluation_switches_dropout_off(expect):
    expect(DROPPING.output, GAP.features(7, seed=6), GAP.edge_index, on=GAP)


@points(3, law=True)
def test_training_drops_attention_weights(expect):
    expect(dropout, DROPPING)


@points(4)
def test_gradients_with_an_isolated_node(expect):
    expect(HEADS.gradients, GAP.features(7, seed=7), GAP.edge_index, atol=1e-4)


@points(2, law=True)
def test_one_layer_on_two_graphs(expect):
    expect(HEADS.reuse, *two_calls(7))


@points(1, law=True)
def test_the_parameters_of_other_sizes(expect):
    expect(HEADS.parameters, *two_calls(7)[0], what=str(HEADS))


@points(0.5, law=True)
def test_starts_at_random(expect):
    expect(HEADS.start, *two_calls(7)[0])


@points(1)
def test_all_of_cora(expect):
    expect(ONE_HEAD.output, CORA.features(7, seed=8), CORA.edge_index, on=CORA)

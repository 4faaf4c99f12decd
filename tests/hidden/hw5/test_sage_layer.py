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
from hw5_support.layers import sage

LAYER = sage(3, 4)


@points(14)
@for_graphs(SHUFFLED_KARATE, GAP, LAST_ONLY_SENDS, CORA_PIECE)
def test_values(expect, graph):
    expect(LAYER.output, graph.features(3, seed=1), graph.edge_index, on=graph)


@points(2, law=True)
@for_graphs(EDGELESS, LONER)
def test_without_edges(expect, graph):
    expect(LAYER.output, graph.features(3, seed=2), graph.edge_index, on=graph)


@points(3)
def test_training_mode(expect):
    expect(LAYER.training_output, GAP.features(3, seed=4), GAP.edge_index, on=GAP)


@points(4.5)
def test_gradients_with_an_isolated_node(expect):
    expect(LAYER.gradients, GAP.features(3, seed=5), GAP.edge_index, atol=1e-4)


@points(2, law=True)
def test_one_layer_on_two_graphs(expect):
    expect(LAYER.reuse, *two_calls(3))


@points(1, law=True)
def test_the_parameters_of_other_sizes(expect):
    expect(LAYER.parameters, *two_calls(3)[0], what=str(LAYER))


@points(0.5, law=True)
def test_starts_at_random(expect):
    expect(LAYER.start, *two_calls(3)[0])


@points(1)
def test_all_of_cora(expect):
    expect(LAYER.output, CORA.features(3, seed=6), CORA.edge_index, on=CORA)

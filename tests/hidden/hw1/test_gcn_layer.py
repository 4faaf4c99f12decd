from functools import cache

import torch

from gnnkit.graphs import cora, cora_piece, from_edges, karate
from gnnkit.plain import Fault
from gnnkit.testing import for_graphs, points
from hw1_hidden import (
    CORA_SECONDS,
    ISLANDS,
    SHUFFLED_KARATE,
    STAR,
    assert_equivariant,
    assert_local,
)
from hw1_support.probes import LONER_LAST, gcn_layer


def true_A_hat(graph):
    share = 1 / (graph.edge_index[0].bincount(minlength=graph.num_nodes) + 1)
    return graph.weighted(share[graph.edge_index].prod(dim=0).sqrt(), diagonal=share)


cora_A_hat = cache(true_A_hat)
LAYER, SMALL = gcn_layer(5, 2), gcn_layer(3, 2)


@points(5)
@for_graphs(STAR, ISLANDS, LONER_LAST, SHUFFLED_KARATE)
def test_output(expect, graph):
    x = graph.features(5, seed=41)
    expect(LAYER.output, x, true_A_hat(graph), on=graph, given={"x": x})


@points(1, law=True)
def test_one_output_feature_and_one_node(expect):
    for graph, d_out in [(STAR, 1), (from_edges("one node", 1, []), 2)]:
        layer, x, what = gcn_layer(3, d_out), graph.features(3, seed=44), f"d_out = {d_out}"
        expect(layer.output, x, true_A_hat(graph), on=graph, given={"x": x}, what=what)


@points(1, law=True)
def test_zero_input_gives_the_bias(expect):
    x = torch.zeros(7, 2)
    expect(gcn_layer(2, 3).output, x, true_A_hat(STAR), on=STAR, given={"x": x})


@points(0.25, law=True)
def test_two_layers_and_two_graphs(expect):
    x = STAR.features(3)
    expect(SMALL.reuse, (x, true_A_hat(ISLANDS).dense()), (x, true_A_hat(STAR).dense()))


@points(0.25, law=True)
def test_training_and_evaluation_mode(expect):
    expect(SMALL.modes, STAR.features(3), true_A_hat(STAR))


@points(2.5, law=True)
def test_gradients(expect):
    x = SHUFFLED_KARATE.features(2, seed=42)
    expect(gcn_layer(2, 5).gradients, x, true_A_hat(SHUFFLED_KARATE), on=SHUFFLED_KARATE)


def output_by(student):
    def output(graph, x):
        outcome = SMALL.output(student, x, true_A_hat(graph))
        assert not isinstance(outcome, Fault), str(outcome)
        return outcome

    return output


@points(1, law=True)
def test_equivariance(student):
    assert_equivariant(output_by(student), karate().features(3))


@points(1, law=True)
def test_locality(student):
    assert_local(output_by(student), karate().features(3))


@points(3, seconds=CORA_SECONDS)
def test_a_piece_of_cora(expect):
    graph = cora_piece()
    expect(gcn_layer(4, 3).output, graph.features(4, seed=43), cora_A_hat(graph), on=graph)


@points(1, law=True, seconds=CORA_SECONDS)
def test_all_of_cora(expect):
    expect(gcn_layer(6, 4).output, cora().x[:, 1:7], cora_A_hat(cora()), on=cora())

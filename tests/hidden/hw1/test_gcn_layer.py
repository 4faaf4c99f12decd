from functools import cache

import torch

from gnnkit.graphs import cora, cora_piece, from_edges, karate
from gnnkit.testing import for_graphs, points
from hw1_hidden import (
    CORA_SECONDS,
    ISLANDS,
    SHUFFLED_KARATE,
    STAR,
    assert_equivariant,
    assert_local,
)
from hw1_support.probes import LONER_LAST, habits, layer


def true_A_hat(graph):
    share = 1 / (graph.edge_index[0].bincount(minlength=graph.num_nodes) + 1)
    return graph.weighted(share[graph.edge_index].prod(dim=0).sqrt(), diagonal=share)


cora_A_hat = cache(true_A_hat)


@points(5)
@for_graphs(STAR, ISLANDS, LONER_LAST, SHUFFLED_KARATE)
def test_output(expect, graph):
    x = graph.features(5, seed=41)
    expect(layer, "output", x, true_A_hat(graph), 2, on=graph, given={"x": x})


@points(1, law=True)
def test_one_output_feature_and_one_node(expect):
    for graph, d_out in [(STAR, 1), (from_edges("one node", 1, []), 2)]:
        x, what = graph.features(3, seed=44), f"d_out = {d_out}"
        expect(layer, "output", x, true_A_hat(graph), d_out, on=graph, given={"x": x}, what=what)


@points(1, law=True)
def test_zero_input_gives_the_bias(expect):
    x = torch.zeros(7, 2)
    expect(layer, "output", x, true_A_hat(STAR), 3, on=STAR, given={"x": x})


def steadiness(answer):
    # A layer that fails on one call has been told so already.
    if isinstance(outcome := layer(answer, "output", STAR.features(3), true_A_hat(STAR), 2), str):
        return outcome
    return answer.run(habits)


@points(0.5, law=True)
def test_two_layers_and_two_graphs(expect):
    expect(steadiness)


@points(2.5, law=True)
def test_gradients(expect):
    x = SHUFFLED_KARATE.features(2, seed=42)
    expect(layer, "gradients", x, true_A_hat(SHUFFLED_KARATE), 5, on=SHUFFLED_KARATE)


@points(1, law=True)
def test_equivariance(student):
    x = karate().features(3)
    assert_equivariant(lambda g, x: layer(student, "output", x, true_A_hat(g), 2), x)


@points(1, law=True)
def test_locality(student):
    assert_local(lambda g, x: layer(student, "output", x, true_A_hat(g), 2), karate().features(3))


@points(3, seconds=CORA_SECONDS)
def test_a_piece_of_cora(expect):
    graph = cora_piece()
    expect(layer, "output", graph.features(4, seed=43), cora_A_hat(graph), 3, on=graph)


@points(1, law=True, seconds=CORA_SECONDS)
def test_all_of_cora(expect):
    expect(layer, "output", cora().x[:, 1:7], cora_A_hat(cora()), 4, on=cora())

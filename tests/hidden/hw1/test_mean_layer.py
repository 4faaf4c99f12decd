import torch

from gnnkit.graphs import cora, cora_piece, karate
from gnnkit.testing import advisory, for_graphs, points
from hw1_hidden import (
    CORA_SECONDS,
    ISLANDS,
    SHUFFLED_KARATE,
    STAR,
    assert_equivariant,
    assert_local,
)
from hw1_support.probes import LONER_LAST


@points(3)
@for_graphs(STAR, ISLANDS, SHUFFLED_KARATE)
def test_values(expect, graph):
    H = graph.features(3, seed=21)
    expect("mean_layer", graph.A, H, -1.5, 0.7, on=graph, given={"H": H}, what="W = -1.5, B = 0.7")


@points(1)
def test_default_and_whole_number_weights(expect):
    H = STAR.features(7, seed=22)
    expect("mean_layer", STAR.A, H, on=STAR, given={"H": H}, what="With W and B left out")
    expect("mean_layer", STAR.A, H, 0, 2, on=STAR, given={"H": H}, what="W = 0, B = 2")


@points(0.75, law=True)
def test_equivariance(student):
    assert_equivariant(lambda g, H: student.mean_layer(g.A, H, 2.0, 0.5), karate().features(2))


@points(0.75, law=True)
def test_locality(student):
    assert_local(lambda g, H: student.mean_layer(g.A, H, 2.0, 0.5), karate().features(2))


@advisory
def test_an_isolated_node(student):
    out = torch.as_tensor(student.mean_layer(LONER_LAST.A, LONER_LAST.features(2)))
    assert out.isfinite().all(), "A node without neighbours gets NaN; real graphs have such nodes."


@points(2, seconds=CORA_SECONDS)
def test_a_piece_of_cora(expect):
    graph = cora_piece()
    expect("mean_layer", graph.packed_A, graph.features(2, seed=23), 0.8, -1.2, on=graph)


@points(0.5, law=True, seconds=CORA_SECONDS)
def test_all_of_cora(expect):
    expect("mean_layer", cora().packed_A, cora().x[:, :16], 1.5, 0.5, on=cora())

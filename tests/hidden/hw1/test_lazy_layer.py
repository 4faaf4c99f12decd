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
from hw1_support.probes import LONER_INSIDE


@points(6)
@for_graphs(STAR, ISLANDS, SHUFFLED_KARATE)
def test_values(expect, graph):
    H = graph.features(3, seed=31)
    expect("lazy_layer", graph.A, H, on=graph, given={"H": H})


@points(1, law=True)
def test_equivariance(student):
    assert_equivariant(lambda g, H: student.lazy_layer(g.A, H), karate().features(2))


@points(1, law=True)
def test_locality(student):
    assert_local(lambda g, H: student.lazy_layer(g.A, H), karate().features(2))


@advisory
def test_an_isolated_node(student):
    out = torch.as_tensor(student.lazy_layer(LONER_INSIDE.A, LONER_INSIDE.features(2)))
    assert out.isfinite().all(), "A node without neighbours gets NaN; real graphs have such nodes."


@points(3, seconds=CORA_SECONDS)
def test_a_piece_of_cora(expect):
    expect("lazy_layer", cora_piece().packed_A, cora_piece().features(2, seed=32), on=cora_piece())


@points(1, law=True, seconds=CORA_SECONDS)
def test_all_of_cora(expect):
    expect("lazy_layer", cora().packed_A, cora().x[:, :16], on=cora())

import torch

from gnnkit.graphs import cora, cora_piece, from_edges, karate
from gnnkit.testing import close, for_graphs, points
from hw1_hidden import CORA_SECONDS, ISLANDS, SHUFFLED_KARATE, STAR

THREE_LONERS = from_edges("three isolated nodes and a fork", 7, [(4, 1), (1, 2), (1, 3)])
EDGELESS = from_edges("a graph without edges", 3, [])
PIECE, CORA = cora_piece().shuffled(), cora().shuffled()


def normalised(student, graph):
    return torch.as_tensor(student.gcn_norm_dense(graph.shuffled().edge_index, graph.num_nodes))


@points(6)
@for_graphs(STAR, ISLANDS, THREE_LONERS, SHUFFLED_KARATE)
def test_values(expect, graph):
    expect("gcn_norm_dense", graph.shuffled().edge_index, graph.num_nodes, on=graph)


@points(0.5, law=True)
def test_no_edges(expect):
    for graph in (EDGELESS, from_edges("one node", 1, [])):
        expect("gcn_norm_dense", graph.shuffled().edge_index, graph.num_nodes, on=graph)


@points(1, law=True)
def test_equivariance(student):
    shuffled, order = karate().relabelled(seed=12)
    moved = normalised(student, karate())[order][:, order]
    assert close(normalised(student, shuffled), moved), "Renumbering the nodes changes the weights."


@points(0.5, law=True)
def test_locality(student):
    unlinked = (karate().A + torch.eye(34)) == 0
    assert not normalised(student, karate())[unlinked].any(), "Unlinked nodes have a weight."


@points(3, seconds=CORA_SECONDS)
def test_a_piece_of_cora(expect):
    expect("gcn_norm_dense", PIECE.edge_index, 500, on=PIECE)


@points(1, law=True, seconds=CORA_SECONDS)
def test_all_of_cora(expect):
    expect("gcn_norm_dense", CORA.edge_index, CORA.num_nodes, on=CORA)

import torch

from gnnkit.graphs import from_edges
from gnnkit.testing import for_graphs, points
from hw7_hidden import CORA, ISLANDS, RELABELLED_KARATE
from hw7_support.cases import HOUSE, random_pairs
from hw7_support.probes import one_of_two


def inputs(graph):
    return graph.edge_index, graph.num_nodes, random_pairs(graph.num_nodes, 60, seed=2)


@points(3)
@for_graphs(RELABELLED_KARATE, ISLANDS)
def test_common_neighbours(expect, graph):
    expect(one_of_two, "neighbour_scores", 0, *inputs(graph), on=graph)


@points(6)
@for_graphs(HOUSE, RELABELLED_KARATE, ISLANDS)
def test_adamic_adar(expect, graph):
    expect(one_of_two, "neighbour_scores", 1, *inputs(graph), on=graph)


@points(1)
def test_one_pair_and_two(expect):
    for pairs in ([[4], [2]], [[0, 4], [4, 3]]):
        expect("neighbour_scores", HOUSE.edge_index, 6, torch.tensor(pairs), on=HOUSE)


@points(0.5, law=True)
def test_without_edges(expect):
    expect("neighbour_scores", *inputs(from_edges("three isolated nodes", 3, [])))


@points(1.5)
def test_cora(expect):
    pairs = torch.cat([CORA.edge_index[:, :550], random_pairs(2708, 550)], dim=1)
    expect("neighbour_scores", CORA.edge_index, 2708, pairs, on=CORA)

import torch

from gnnkit.graphs import atlas
from gnnkit.testing import counterexample, for_graphs, points
from hw7_support.cases import BROOM, HOUSE, KARATE, random_pairs
from hw7_support.probes import one_of_two


@points(2.25)
@for_graphs(HOUSE, BROOM, KARATE)
def test_both_scores(expect, graph):
    pairs = random_pairs(graph.num_nodes, 19)
    expect("neighbour_scores", graph.edge_index, graph.num_nodes, pairs, on=graph)


@points(0.75)
def test_common_neighbours(expect):
    pairs = random_pairs(6, 9, seed=1)
    expect(one_of_two, "neighbour_scores", 0, HOUSE.edge_index, 6, pairs, on=HOUSE)


@counterexample
def test_small_graphs(expect):
    for graph in atlas()[1:18]:
        pairs = torch.combinations(torch.arange(graph.num_nodes)).T
        what = f"The pairs {pairs.T.tolist()}"
        expect("neighbour_scores", graph.edge_index, graph.num_nodes, pairs, on=graph, what=what)

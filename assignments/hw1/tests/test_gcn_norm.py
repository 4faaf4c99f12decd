from gnnkit.graphs import atlas, karate
from gnnkit.testing import counterexample, for_graphs, points
from hw1_support.probes import FOUR_NODES, LONER_INSIDE, LONER_LAST


@points(3)
@for_graphs(FOUR_NODES, LONER_INSIDE, LONER_LAST, karate())
def test_values(expect, graph):
    expect("gcn_norm_dense", graph.shuffled().edge_index, graph.num_nodes, on=graph)


@counterexample
def test_small_graphs(expect):
    for graph in atlas():
        expect("gcn_norm_dense", graph.shuffled().edge_index, graph.num_nodes, on=graph)

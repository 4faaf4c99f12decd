import torch

from gnnkit.graphs import Graph, atlas
from gnnkit.testing import counterexample, points
from hw4_support.probes import COMET, KARATE, KITE


def check(expect, graph, labels):
    y = torch.tensor(labels)
    expect("edge_homophily", graph.edge_index, y, on=graph, given={"y": y})


@points(1)
def test_nodes_without_a_label(expect):
    check(expect, COMET, [0, 0, 1, 0, -1, -1, 1, 2])


@points(1)
def test_a_kite(expect):
    check(expect, KITE, [0, 0, 0, 1, 1, 1])


@points(1)
def test_karate(expect):
    check(expect, KARATE, [node // 12 for node in range(34)])


@counterexample
def test_small_graphs(expect):
    for graph in map(Graph.shuffled, atlas()):
        for labels in ([0, 0, 1, 1, 2], [1, 1, -1, -1, 0]):
            if any(min(labels[u], labels[v]) >= 0 for u, v in graph.edges):
                check(expect, graph, labels[: graph.num_nodes])

import torch

from gnnkit.graphs import atlas
from gnnkit.testing import counterexample, points
from hw8_support.cases import DEAD_ENDS, KARATE, ONE_WAY
from hw8_support.probes import bounded


def expect_shares(expect, graph, restart, alpha):
    restart = torch.as_tensor(restart).float()
    arguments = graph.edge_index, graph.num_nodes, restart, alpha
    options = {"given": {"restart": restart}, "what": f"alpha = {alpha}", "atol": 1e-4}
    expect(bounded, "pagerank", *arguments, on=graph, **options)


@points(1)
def test_dangling_nodes(expect):
    expect_shares(expect, DEAD_ENDS, [0.4, 0.1, 0, 0.2, 0, 0], 0.4)


@points(1)
def test_one_way_edges(expect):
    expect_shares(expect, ONE_WAY, [0.7, 0, 0.3, 0], 0.25)


@points(1)
def test_karate(expect):
    expect_shares(expect, KARATE, torch.arange(34) == 16, 0.1)


@counterexample
def test_small_graphs(expect):
    for graph in atlas()[:18]:
        expect_shares(expect, graph, torch.arange(graph.num_nodes) == 0, 0.4)

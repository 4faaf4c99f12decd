import torch

from gnnkit.graphs import cora, from_edges
from gnnkit.testing import points
from hw8_support.cases import DEAD_ENDS, KARATE, LONER_LAST, WEB
from hw8_support.probes import bounded

RING = from_edges("a one-way ring", 7, [(i, (i + 1) % 7) for i in range(7)], directed=True)
CORA = cora().shuffled()


def expect_shares(expect, graph, weights, *alpha):
    restart = torch.zeros(graph.num_nodes)
    restart[list(weights)] = torch.tensor(list(weights.values())).float()
    arguments = graph.edge_index, graph.num_nodes, restart, *alpha
    expect(bounded, "pagerank", *arguments, on=graph, atol=1e-4)


@points(2)
def test_weights_that_do_not_add_up_to_one(expect):
    expect_shares(expect, KARATE, {0: 3, 24: 1, 33: 2}, 0.3)


@points(3)
def test_one_way_edges_and_dangling_nodes(expect):
    expect_shares(expect, DEAD_ENDS, {1: 0.75, 4: 0.25}, 0.2)
    expect_shares(expect, WEB, {14: 0.5, 9: 0.3, 15: 0.2}, 0.35)


@points(2)
def test_an_isolated_last_node_and_the_default_alpha(expect):
    expect_shares(expect, LONER_LAST, {2: 0.6, 7: 0.4})


@points(2)
def test_a_walk_that_is_slow_to_settle(expect):
    expect_shares(expect, RING.shuffled(), {3: 1}, 0.1)


@points(1, law=True)
def test_a_walker_that_always_restarts(expect):
    expect_shares(expect, DEAD_ENDS, {0: 0.25, 5: 0.75}, 1.0)
    expect_shares(expect, from_edges("no edges", 3, []), {0: 0.25, 1: 0.75}, 0.3)


@points(2)
def test_cora(expect):
    expect_shares(expect, CORA, {0: 0.5, 1358: 0.25, 2707: 0.25}, 0.4)

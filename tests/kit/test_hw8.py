"""hw8's solutions against networkx, PyG and brute force, and the figures that its lesson states."""

import math

import networkx as nx
import pytest
import torch
from helpers import solution
from torch.nn import functional as F
from torch.testing import assert_close
from torch_geometric.nn import APPNP
from torch_geometric.utils import get_laplacian, k_hop_subgraph, to_dense_adj

from gnnkit.graphs import cora, from_networkx, karate, random_values

pagerank = solution("hw8", "pagerank").pagerank
appnp = solution("hw8", "appnp").appnp
sample_neighbours = solution("hw8", "sample_neighbours").sample_neighbours
seed_loss = solution("hw8", "seed_loss").seed_loss
laplacian_encoding = solution("hw8", "laplacian_encoding").laplacian_encoding
attention = solution("hw8", "attention").attention

from hw8_support import cases, experiments  # noqa: E402  (solution() puts it on the path)

ARROWS = [
    from_networkx(f"arrows {seed}", nx.gnp_random_graph(12, 0.15, seed, directed=True)).shuffled()
    for seed in range(4)
]
UNDIRECTED = [cases.KARATE, cases.LONER_LAST, cases.TWO_GRAPHS]


def on_each(graphs):
    return pytest.mark.parametrize("graph", graphs, ids=[graph.name for graph in graphs])


@on_each(ARROWS + UNDIRECTED)
@pytest.mark.parametrize("alpha", [0.1, 0.6])
def test_pagerank_equals_networkx(graph, alpha):
    restart = graph.features(1).flatten().relu()
    weights = dict(enumerate(restart.tolist()))
    wanted = nx.pagerank(graph.to_networkx(), 1 - alpha, weights, max_iter=500, tol=1e-10)
    rank = pagerank(graph.edge_index, graph.num_nodes, restart, alpha)
    assert rank.tolist() == pytest.approx([wanted[i] for i in range(graph.num_nodes)], abs=1e-5)


@on_each(UNDIRECTED)
def test_appnp_on_the_gcns_weights_equals_pyg(graph):
    h = graph.features(3)
    wanted = APPNP(10, 0.1)(h, graph.edge_index)
    assert_close(appnp(h, *experiments.gcn_edges(graph), 10, 0.1), wanted)


@on_each(ARROWS)
def test_appnp_on_one_way_edges_equals_pyg(graph):
    inputs = graph.features(3), graph.edge_index, cases.edge_weights(graph)
    assert_close(appnp(*inputs, 3, 0.3), APPNP(3, 0.3, normalize=False)(*inputs))


@on_each(ARROWS + UNDIRECTED)
@pytest.mark.parametrize("hops", [1, 2, 3])
def test_large_fanouts_take_all_edges_into_pygs_inner_hops(graph, hops):
    seeds, edge_index, n = torch.tensor([5, 1]), graph.edge_index, graph.num_nodes
    nodes, edges = sample_neighbours(edge_index, n, seeds, [99] * hops)
    inner, outer = (k_hop_subgraph(seeds, k, edge_index, num_nodes=n)[0] for k in (hops - 1, hops))
    wanted = edge_index[:, torch.isin(edge_index[1], inner)]
    assert nodes[:2].tolist() == [5, 1]
    assert sorted(nodes.tolist()) == outer.tolist()
    assert sorted(nodes[edges].T.tolist()) == sorted(wanted.T.tolist())


def test_seed_loss_equals_the_loss_on_the_whole_graphs_rows():
    logits, y = random_values(8, 3), torch.tensor([0, 2, -1, 1, 1, 0, 2, 2])
    nodes = torch.tensor([6, 2, 0, 4, 7])
    wanted = F.cross_entropy(logits[[6, 0]], torch.tensor([2, 0]))
    assert_close(seed_loss(logits[nodes], y, nodes, 3), wanted)


@on_each(UNDIRECTED)
def test_the_encoding_holds_eigenvectors_of_pygs_laplacian(graph):
    n = graph.num_nodes
    index, weight = get_laplacian(graph.edge_index, normalization="sym", num_nodes=n)
    L = to_dense_adj(index, edge_attr=weight)[0]
    U = laplacian_encoding(graph.edge_index, n, 6)
    assert_close(L @ U, U * torch.linalg.eigvalsh(L)[1:7])
    assert_close(U.T @ U, torch.eye(6))


def test_attention_equals_a_sum_over_pairs():
    q, k, v, bias, distance, batch = cases.attention_inputs(cases.TWO_GRAPHS, 2, 3, 4)
    wanted = torch.zeros_like(v)
    for i in range(len(q)):
        for h in range(2):
            total = 0
            for j in (batch == batch[i]).nonzero().flatten():
                column = 4 if distance[i, j] == -1 else min(distance[i, j], 3)
                weight = math.exp(q[i, h] @ k[j, h] / math.sqrt(3) + bias[h, column])
                wanted[i, h] += weight * v[j, h]
                total += weight
            wanted[i, h] /= total
    assert_close(attention(q, k, v, bias, distance, batch), wanted.flatten(1))


def test_the_lessons_figures_on_karate():
    club = karate()
    home = (torch.arange(34) == 16).float()
    for alpha, hub_and_neighbour in {0.1: [0.133, 0.117], 0.5: [0.053, 0.161]}.items():
        rank = pagerank(club.edge_index, 34, home, alpha)
        assert rank[[0, 5]].tolist() == pytest.approx(hub_and_neighbour, abs=5e-4)

    nodes, edges = sample_neighbours(club.edge_index, 34, torch.tensor([16, 26]), [20, 20])
    on_batch = experiments.two_layers(club.features(1)[nodes], edges)
    on_club = experiments.two_layers(club.features(1), club.edge_index)[nodes]
    assert ((on_batch - on_club).abs() < 1e-5).flatten().tolist() == [True] * 2 + [False] * 22

    sides = torch.tensor([side == "Mr. Hi" for _, side in nx.karate_club_graph().nodes("club")])
    is_positive = laplacian_encoding(club.edge_index, 34, 1)[:, 0] > 0
    assert (is_positive == sides).sum() in (32, 2)


def test_the_lessons_figures_on_cora():
    h, edges = experiments.scores_from_words(), experiments.gcn_edges(cora())
    stated = {(0, 0.1): 0.59, (10, 0.1): 0.79, (10, 0): 0.79, (100, 0.1): 0.79, (100, 0): 0.54}
    for settings, accuracy in stated.items():
        assert round(experiments.accuracy(appnp(h, *edges, *settings)), 2) == accuracy

    seeds = torch.arange(64) * 42
    assert experiments.within_reach(cora(), seeds, 3) == 2023
    sizes = [len(sample_neighbours(cora().edge_index, 2708, seeds, [3] * 3)[0]) for _ in range(20)]
    assert sum(sizes) / 20 == pytest.approx(680, abs=35)


def test_the_lessons_figures_on_the_tree():
    stated = {(3, 16): 0.94, (5, 16): 0.75, (8, 16): 0.6, (7, 64): 0.76}
    assert {each: round(experiments.recall_through_tree(*each), 2) for each in stated} == stated
    assert experiments.recall_by_attention(attention, 5, 16) == 1

"""hw7's solutions against independent implementations, and the figures that its lesson states."""

import networkx as nx
import numpy as np
import pytest
import torch
from helpers import solution
from scipy.stats import rankdata
from torch_geometric.nn import DistMult, RGCNConv, TransE
from torch_geometric.utils import is_undirected

from gnnkit.graphs import cora, karate

biased_step = solution("hw7", "biased_step").biased_step
split_edges = solution("hw7", "split_edges").split_edges
neighbour_scores = solution("hw7", "baselines").neighbour_scores
ranking = solution("hw7", "ranking")
triple_scores = solution("hw7", "triple_scores")
RGCNLayer = solution("hw7", "rgcn_layer").RGCNLayer

from hw7_support import cases, experiments  # noqa: E402  (solution() puts it on the path)
from hw7_support.knowledge import umls  # noqa: E402


def filtered_mrr(scores):
    ranks = ranking.filtered_ranks(scores, umls().test, umls().known)
    return ranking.mrr_and_hits(ranks, 10)[0]


def test_the_step_follows_the_papers_distances():
    graph = karate().to_networkx()
    distance = dict(nx.all_pairs_shortest_path_length(graph))
    for previous, current in karate().edge_index.T.tolist():
        weights = torch.zeros(34)
        for node in graph[current]:
            weights[node] = (1 / 3, 1, 1 / 0.4)[distance[previous][node]]
        step = biased_step(cases.KARATE.edge_index, 34, previous, current, 3, 0.4)
        torch.testing.assert_close(step, weights / weights.sum())


def test_a_split_deals_out_each_link_of_cora_once():
    train, val, test = split_edges(cora().shuffled().edge_index, 264, 528, 0)
    parts = [nx.Graph(part.T.tolist()) for part in (train, val, test)]
    assert [part.number_of_edges() for part in parts] == [4486, 264, 528]
    assert nx.utils.edges_equal(nx.compose_all(parts).edges, cora().edges)
    assert is_undirected(train)


@pytest.mark.parametrize("graph", [cases.KARATE, cases.BROOM, cora()], ids=lambda each: each.name)
def test_the_baselines_equal_networkx(graph):
    pairs = torch.cat([cases.random_pairs(graph.num_nodes, 200), graph.edge_index[:, :200]], 1)
    common, adamic_adar = neighbour_scores(graph.edge_index, graph.num_nodes, pairs)
    theirs, listed = graph.to_networkx(), pairs.T.tolist()
    assert common.tolist() == [len(list(nx.common_neighbors(theirs, *pair))) for pair in listed]
    wanted = [score for _, _, score in nx.adamic_adar_index(theirs, listed)]
    assert adamic_adar.tolist() == pytest.approx(wanted, rel=1e-5)


def test_ranks_equal_scipys_average_ranks():
    data, scores = umls(), experiments.tail_frequencies()
    known, wanted = set(map(tuple, data.known.tolist())), []
    for row, (h, r, t) in zip(scores.numpy(), data.test.tolist(), strict=True):
        rivals = [e for e in range(135) if (h, r, e) not in known]
        wanted.append(rankdata(-row[[t, *rivals]])[0])
    ranks = ranking.filtered_ranks(scores, data.test, data.known)
    assert ranks.tolist() == wanted
    assert ranking.mrr_and_hits(torch.tensor([1, 2.5, 10]), 3) == pytest.approx((0.5, 2 / 3))


def test_the_scores_equal_pygs():
    entities, relations = cases.embeddings(135, 46, 8)
    entities = torch.nn.functional.normalize(entities)  # as PyG's TransE does
    models = [
        (TransE(135, 46, 8, p_norm=2), triple_scores.transe, 4),
        (DistMult(135, 46, 8), triple_scores.distmult, 0),
    ]
    for theirs, ours, margin in models:
        theirs.node_emb.weight.data, theirs.rel_emb.weight.data = entities, relations
        wanted = margin + theirs(*umls().test.T)
        torch.testing.assert_close(ours(entities, relations, umls().test), wanted)


@pytest.mark.parametrize(
    "graph",
    [umls().graph, cases.with_types(cases.BROOM, 46), cases.typed("a loop", 2, [(0, 3, 0)])],
    ids=lambda each: each.name,
)
def test_the_layer_equals_rgcnconv(graph):
    torch.manual_seed(0)
    ours, theirs = RGCNLayer(5, 3, 46), RGCNConv(5, 3, 46)
    torch.nn.init.normal_(ours.bias)
    theirs.load_state_dict(ours.state_dict())
    inputs = graph.features(5), graph.edge_index, graph.edge_type
    torch.testing.assert_close(ours(*inputs), theirs(*inputs))


def test_umls_is_whole():
    data = umls()
    assert [len(each) for each in (data.entities, data.relations)] == [135, 46]
    assert [len(each) for each in (data.train, data.val, data.test)] == [5216, 652, 661]
    assert len(data.known.unique(dim=0)) == 6529
    facts = set(map(data.in_words, data.known))
    assert {"(alga, isa, plant)", "(alga, isa, organism)"} <= facts


def test_the_lessons_figures_on_links():
    settings = [(1, 1), (0.25, 4), (4, 0.25)]
    seen = [experiments.nodes_visited(biased_step, karate(), p, q) for p, q in settings]
    assert np.round(seen, 1).tolist() == [7.7, 4.9, 8.9]
    columns = cora().shuffled().edge_index
    assert round(experiments.share_linked(columns[:, :1056], columns[:, 1056:]), 2) == 0.9
    train, _, test = split_edges(cora().edge_index, 264, 528, 0)
    of_links = neighbour_scores(train, 2708, test)
    of_others = neighbour_scores(train, 2708, experiments.non_links(cora(), 528))
    assert list(map(experiments.auc, of_links, of_others)) == pytest.approx([0.71] * 2, abs=0.02)


def test_the_lessons_figures_on_umls():
    assert round(filtered_mrr(torch.zeros(661, 135)), 2) == 0.02
    assert round(filtered_mrr(experiments.tail_frequencies()), 2) == 0.67
    one_way, graph = experiments.one_way_triples(), umls().graph
    assert len(one_way) == 533
    for score, mrr, share in [
        (triple_scores.transe, 0.65, 0.95),
        (triple_scores.distmult, 0.73, 0),
    ]:
        model = experiments.fit(score)
        assert filtered_mrr(experiments.tail_scores(model)) == pytest.approx(mrr, abs=0.03)
        is_preferred = model(one_way) > model(one_way.flip(1)) + 1e-3
        assert float(is_preferred.float().mean()) == pytest.approx(share, abs=0.03)
    torch.manual_seed(0)
    out = RGCNLayer(1, 8, 46)(torch.ones(135, 1), graph.edge_index, graph.edge_type)
    assert experiments.count_different(out) == 91
    assert (graph.edge_type.bincount() < 10).sum() == 10

"""hw6's solutions against networkx, PyG and brute force, and the figures that its lesson states."""

import itertools
import statistics
from collections import Counter
from fractions import Fraction

import networkx as nx
import pytest
import torch
from helpers import solution
from torch import nn
from torch_geometric.data import Batch, Data
from torch_geometric.nn import GINConv, global_add_pool, global_max_pool, global_mean_pool

from gnnkit.graphs import atlas, batched, from_edges, karate, random_values
from gnnkit.relabelling import by_first_appearance

refine = solution("hw6", "refine").refine
smallest_lookalike = solution("hw6", "lookalike").smallest_lookalike
GINLayer = solution("hw6", "gin_layer").GINLayer
collate = solution("hw6", "collate").collate
pool = solution("hw6", "pool").pool
cross_validate = solution("hw6", "cross_validate").cross_validate

from hw6_support import cases, models  # noqa: E402  (solution() puts it on the path)
from hw6_support.molecules import mutag  # noqa: E402


def refined(graph, rounds):
    return refine(graph.edge_index, torch.zeros(graph.num_nodes, dtype=torch.long), rounds)


def colour_counts(graphs, rounds):
    whole = batched("all", graphs)
    colours = refined(whole, rounds)
    return [tuple(sorted(colours[whole.batch == i].tolist())) for i in range(len(graphs))]


@pytest.mark.filterwarnings("ignore:The hashes produced")
def test_refine_splits_mutag_as_networkxs_hashes_do():
    data = mutag()
    graph = data.to_networkx()
    nx.set_node_attributes(graph, dict(enumerate(data.element.tolist())), "element")
    hashes = nx.weisfeiler_lehman_subgraph_hashes(graph, node_attr="element", iterations=3)
    for rounds in (1, 2, 3):
        expected = by_first_appearance([hashes[node][rounds - 1] for node in graph])
        colours = refine(data.edge_index, data.element, rounds)
        assert by_first_appearance(colours).equal(expected)


def test_the_smallest_pairs_that_refinement_misses_have_six_nodes():
    assert len(set(colour_counts(atlas(), 5))) == len(atlas())
    assert len(set(colour_counts([cases.TWO_TRIANGLES, cases.SIX_CYCLE], 10))) == 1


def test_the_lessons_colour_counts():
    assert [len(refined(karate(), k).unique()) for k in range(5)] == [1, 11, 27, 27, 27]
    assert len(refined(karate(), 4)[[14, 15, 18, 20, 22]].unique()) == 1
    trees = [
        from_edges("legs of 1, 1 and 3", 6, [(0, 1), (0, 2), (0, 3), (3, 4), (4, 5)]),
        from_edges("legs of 1, 2 and 2", 6, [(0, 1), (0, 2), (2, 3), (0, 4), (4, 5)]),
    ]
    assert [len(set(colour_counts(trees, k))) for k in range(3)] == [1, 1, 2]


@pytest.mark.parametrize("how", ["sum", "mean", "max"])
def test_the_lookalike_is_the_first_that_a_search_by_size_finds(how):
    aggregate = {"sum": sum, "mean": lambda ones: Fraction(sum(ones), len(ones)), "max": max}[how]
    first = {}
    for size in range(1, 13):
        for members in itertools.combinations_with_replacement(range(3), size):
            vector = tuple(aggregate([each == colour for each in members]) for colour in range(3))
            smallest = first.setdefault(vector, list(members))
            assert sorted(smallest_lookalike(list(members), how)) == smallest


@pytest.mark.parametrize("graph", [cases.KARATE, cases.ARROWS, cases.LONER_LAST, cases.EDGELESS])
def test_the_layer_equals_pygs(graph):
    layer = GINLayer(5, 7, 3)
    conv = GINConv(nn.Sequential(layer.first, nn.LeakyReLU(0.1), layer.second), 0.3, True)
    layer.eps.data.fill_(0.3)
    ours, theirs = (each(graph.features(5), graph.edge_index) for each in (layer, conv))
    torch.testing.assert_close(ours, theirs)
    (ours.sum() + theirs.sum()).backward()
    torch.testing.assert_close(layer.eps.grad, conv.eps.grad[0])


def test_collate_equals_pygs_batch():
    odd = cases.with_features(7, cases.LONER_LAST, cases.NO_NODES, cases.EDGELESS, cases.ARROWS)
    graphs = odd + mutag().apart()
    batch = Batch.from_data_list([Data(x, edge_index) for x, edge_index in graphs])
    torch.testing.assert_close(collate(graphs), (batch.x, batch.edge_index, batch.batch))


def test_pool_equals_pygs():
    x, batch = random_values(9, 4), torch.tensor([4, 1, 1, 4, 2, 4, 1, 1, 5])
    theirs = {"sum": global_add_pool, "mean": global_mean_pool, "max": global_max_pool}
    for how, function in theirs.items():
        torch.testing.assert_close(pool(x, batch, 7, how), function(x, batch, 7))


def test_cross_validate_on_a_case_worked_by_hand():
    y, fold = torch.tensor([1, 0, 1, 1, 0, 0, 1]), torch.tensor([0, 1, 2, 0, 1, 2, 2])
    said, calls = torch.tensor([1, 0, 0, 1, 1, 0, 0]), []

    def fit_predict(train, test):
        calls.append((train.tolist(), test.tolist()))
        return said[test]

    # The training sets' commonest classes are 0, 1 and, of a tie, 0.
    scores, guesses = [1, 1 / 2, 1 / 3], [0, 0, 1 / 3]
    expected = statistics.mean(scores), statistics.stdev(scores), statistics.mean(guesses)
    assert cross_validate(fit_predict, y, fold) == pytest.approx(expected)
    assert [test for _, test in calls] == [[0, 3], [1, 4], [2, 5, 6]]
    assert all(sorted(train + test) == list(range(7)) for train, test in calls)


def test_mutag_is_whole():
    data = mutag()
    assert (data.num_nodes, len(data.edges)) == (3371, 3721)
    assert Counter(data.y.tolist()) == {1: 125, 0: 63}
    assert data.molecule[data.edge_index[0]].equal(data.molecule[data.edge_index[1]])
    sizes = data.molecule.bincount().float()
    assert [round(float(sizes[data.y == label].mean())) for label in (1, 0)] == [20, 14]


def test_the_lessons_accuracies():
    data = mutag()
    rows = {how: pool(data.x, data.molecule, 188, how) for how in ("sum", "mean", "max")}
    assert [len(each.unique(dim=0)) for each in rows.values()] == [77, 71, 6]
    colours = nn.functional.one_hot(refine(data.edge_index, data.element, 1)).float()
    rows["colours"] = pool(colours, data.molecule, 188, "sum")
    rows["size"] = data.molecule.bincount()[:, None]
    folds = models.stratified_folds(data.y, 10, seed=0)
    results = [cross_validate(models.linear(each, data.y), data.y, folds) for each in rows.values()]
    means, spreads, baselines = ([round(x, 2) for x in each] for each in zip(*results, strict=True))
    assert means == [0.85, 0.68, 0.68, 0.86, 0.83]
    assert (min(spreads), max(spreads), set(baselines)) == (0.06, 0.10, {0.66})

"""hw1's solutions against independent references, and Cora against its known figures."""

import json

import networkx as nx
import pytest
import torch
from helpers import ROOT, run, solution
from hypothesis import given
from hypothesis import strategies as st
from torch_geometric.nn import GCNConv, SimpleConv

from autograder.authoring.verify import check_grading
from autograder.course.settings import load_assignment
from autograder.judge.grader import Grader
from gnnkit import graphs

FOUR = graphs.from_edges("", 4, [(0, 1), (0, 2), (1, 2), (2, 3)])
X = torch.tensor([[1.0], [2.0], [3.0], [4.0]])
mean_layer = solution("hw1", "mean_layer").mean_layer
random_graphs = st.builds(
    nx.gnp_random_graph, st.integers(1, 12), st.floats(0, 1), st.integers(0, 99)
)


def test_cora():
    cora = graphs.cora()
    assert (cora.num_nodes, len(cora.edges), cora.x.shape[1], cora.x.sum()) == (
        2708,
        5278,
        1433,
        49216,
    )
    assert sorted(cora.y.bincount().tolist()) == [180, 217, 298, 351, 418, 426, 818]
    masks = torch.stack([cora.train_mask, cora.val_mask, cora.test_mask])
    assert masks.sum(1).tolist() == [140, 500, 1000] and masks.sum(0).max() == 1
    assert cora.y[cora.train_mask].bincount().tolist() == [20] * 7
    assert nx.is_connected(graphs.cora_piece().to_networkx())
    assert graphs.karate().A.unique().tolist() == [0, 1]


def test_the_four_node_example():
    assert mean_layer(FOUR.A, X).flatten().tolist() == pytest.approx([3.5, 4, 16 / 3, 7])
    assert solution("hw1", "by_hand").ex1_h3 == pytest.approx(14 / 3)
    assert mean_layer(FOUR.A, X, 2, 0)[2].item() == pytest.approx(14 / 3)


@pytest.mark.parametrize("hand", load_assignment(ROOT, "hw1").settings.parameters["hand"])
def test_each_graph_by_hand_lists_what_its_nodes_hear(hand):
    graph = nx.Graph(map(tuple, hand["edges"]))
    heard = [[hand["x"][other - 1] for other in sorted(graph[node])] for node in (1, 2, 3, 4)]
    assert hand["heard"] == heard


@pytest.mark.parametrize("graph", [graphs.karate(), graphs.cora()], ids=lambda graph: graph.name)
def test_layers_equal_pygs(graph):
    H = graph.features(5)
    mean = SimpleConv("mean")(H, graph.edge_index)
    torch.testing.assert_close(mean_layer(graph.A, H, 2, -3), 2 * mean - 3 * H)
    torch.testing.assert_close(solution("hw1", "lazy_layer").lazy_layer(graph.A, H), (H + mean) / 2)


@given(random_graphs.map(lambda graph: graphs.from_networkx("", graph)) | st.just(graphs.karate()))
def test_the_gcn_equals_pygs(graph):
    ours, theirs = solution("hw1", "gcn_layer").GCNLayer(5, 3), GCNConv(5, 3)
    ours.bias.data = theirs.bias.data = graphs.random_values(3)
    ours.weight.data = theirs.lin.weight.data.T
    A_hat = solution("hw1", "gcn_norm").gcn_norm_dense(graph.edge_index, graph.num_nodes)
    x = graph.features(5)
    torch.testing.assert_close(ours(x, A_hat), theirs(x, graph.edge_index))


@given(random_graphs, st.data())
def test_bfs_reaches_what_shortest_paths_do(graph, data):
    starts = data.draw(st.sets(st.sampled_from(list(graph)), min_size=1))
    hops = nx.multi_source_dijkstra_path_length(graph, starts)
    h = torch.tensor([[float(node in starts)] for node in graph])
    for calls in range(1, 5):
        h = solution("hw1", "bfs_layer").bfs_layer(graphs.from_networkx("", graph).A, h)
        assert h.flatten().tolist() == [hops.get(node, 99) <= calls for node in graph]


@given(st.integers(1, 300), st.floats(0, 1), st.integers(0, 2**31))
def test_masks(n, fraction, seed):
    labelled, unlabelled = solution("hw1", "masks").build_masks(n, fraction, seed)
    assert labelled.sum() == int(fraction * n) and (labelled ^ unlabelled).all()


@given(st.integers(0, 4), st.integers(0, 6), st.integers(0, 6), st.integers(0, 2**31))
def test_splits(per_class, val, test, seed):
    y = torch.tensor([0, 1, -1, 2] * 8)
    masks = torch.stack(solution("hw1", "splits").split_masks(y, per_class, val, test, seed))
    assert y[masks[0]].bincount(minlength=3).tolist() == [per_class] * 3
    assert masks[1:].sum(1).tolist() == [val, test] and (masks.sum(0) <= (y >= 0)).all()


@pytest.mark.slow
def test_a_varied_hw1_grades_right_and_flags_the_public_solutions(course):
    run("autograder", "vary", "hw1", "--seed", "3", "--no-build", cwd=course)
    run("autograder", "check", "hw1", ROOT / "solutions/hw1", "--json", "out.json", cwd=course)
    (result,) = json.loads((course / "out.json").read_bytes())
    lost = {id: each for id, each in result["exercises"].items() if each["status"] != "passed"}
    assert sum(each["max_score"] - each["score"] for each in lost.values()) >= 110 / 3
    assert all(each["mistakes"] == ["public-version"] for each in lost.values())
    assert sum("public version" in flag for flag in result["flags"]) == len(lost)
    hw1 = load_assignment(course, "hw1")
    with Grader(hw1, jobs=1, trusted=True) as grader:
        for exercise in hw1.exercises:
            if exercise.id in lost:
                assert not list(check_grading(hw1, exercise, grader))

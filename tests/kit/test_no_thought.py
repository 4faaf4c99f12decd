"""Answers that take no thought get a true name, not that of a mix which happens to act so."""

import pytest
import torch
from edited import graded
from helpers import ROOT

from autograder.authoring.free_rides import free_rides
from autograder.course.settings import load_assignment
from autograder.judge.grader import Grader

LOOPS_ALONE = """
import numpy as np
def gcn_norm_dense(edge_index, num_nodes):
    return np.diag(np.ones(num_nodes))
"""
EVERY_NODE = """
import torch
def build_masks(num_nodes, labelled_fraction=0.2, seed=52):
    nodes = torch.arange(num_nodes)
    return nodes >= 0, nodes < 0
"""
FIRST_CLASS = """
def encode_labels(graph, attribute, codes):
    return [0 for node in graph]
"""
NO_MESSAGES = """
import torch
from torch_geometric.nn import MessagePassing
class SparseGCNLayer(MessagePassing):
    def __init__(self, d_in, d_out):
        super().__init__()
        self.W = torch.nn.Parameter(torch.randn(d_in, d_out))
        self.b = torch.nn.Parameter(torch.zeros(d_out))
    def forward(self, x, edge_index):
        return x @ self.W + self.b
"""
NOISE = """
import torch
class MLP(torch.nn.Module):
    def __init__(self, d_in, num_classes, hidden=16, dropout=0.5):
        super().__init__()
        self.width = num_classes
    def forward(self, x, edge_index):
        return torch.rand(len(x), self.width)
"""
ANSWERS = {
    "hw1": [("gcn_norm", LOOPS_ALONE, "identity"), ("masks", EVERY_NODE, "all-labelled")],
    "hw3": [
        ("labels", FIRST_CLASS, "one-class"),
        ("sparse_layer", NO_MESSAGES, "neighbours-ignored"),
        ("mlp", NOISE, "random-output"),
    ],
}


@pytest.mark.slow
@pytest.mark.parametrize("hw", ANSWERS)
def test_they_are_named_for_what_they_do_and_earn_next_to_nothing(hw):
    with Grader(load_assignment(ROOT, hw), jobs=1, trusted=True) as grader:
        for exercise, source, name in ANSWERS[hw]:
            result = graded(grader, exercise, source)
            assert result.mistakes == [name]
            assert result.score <= 0.1 * result.max_score


def test_free_rides_have_the_solutions_shape():
    rides = free_rides("import torch\ndef f(n):\n    return torch.full((n, n), 0.5)", ["f"])
    for doing, expected in [
        ("returns zeros of the right shape", torch.zeros(3, 3)),
        ("returns ones of the right shape", torch.ones(3, 3)),
        ("returns the identity matrix", torch.eye(3)),
    ]:
        exec(rides[doing], names := {})
        assert names["f"](3).equal(expected)

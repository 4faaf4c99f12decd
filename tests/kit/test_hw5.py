"""hw5's solutions against PyG, and the faults that accuracy misses but the suites must name."""

import json
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest
import torch
from helpers import solution
from torch_geometric.nn import GATConv, SAGEConv
from torch_geometric.utils import softmax

from gnnkit.graphs import cora, karate, random_values

ROOT = Path(__file__).parents[2]
SAGELayer = solution("hw5", "sage_layer").SAGELayer
GATLayer = solution("hw5", "gat_layer").GATLayer
edge_softmax = solution("hw5", "edge_softmax").edge_softmax

from hw5_support import experiments  # noqa: E402  (solution() puts it on the path)

GRAPHS = {
    "karate": (34, karate().edge_index),
    "one way, last node isolated": (5, torch.tensor([[0, 1, 3, 3], [1, 2, 2, 0]])),
    "edgeless": (3, torch.empty(2, 0, dtype=torch.long)),
}
# Written in another style than the bank's forms. Each: exercise, name, edits of the solution.
FAULTS = {
    "channels": (
        "gat_layer",
        "channels-not-summed",
        {".sum(dim=-1)": "", "alpha.unsqueeze(-1) * z_j": "z_j.mul(alpha)"},
    ),
    "dropout": (
        "gat_layer",
        "dropout-in-evaluation",
        {"F.dropout(alpha, self.dropout, self.training)": "nn.Dropout(self.dropout)(alpha)"},
    ),
    "last node in GAT": (
        "gat_layer",
        "last-node-lost",
        {"n = len(x)": "n = int(edge_index.max()) + 1"},
    ),
    "last node in SAGE": (
        "sage_layer",
        "last-node-lost",
        {"x=x)": "x=x, size=(len(x), int(edge_index[1].max()) + 1))"},
    ),
    "own features": ("sage_layer", "own-features-ignored", {"self.own(x)": "self.own(mean)"}),
}


def faulty_source(fault):
    exercise, _, edits = FAULTS[fault]
    source = (ROOT / "solutions" / "hw5" / f"{exercise}.py").read_text()
    for old, new in edits.items():
        assert old in source
        source = source.replace(old, new)
    return source


@pytest.mark.parametrize("graph", GRAPHS)
def test_sage_layer_equals_pyg(graph):
    n, edge_index = GRAPHS[graph]
    ours, theirs = SAGELayer(5, 3), SAGEConv(5, 3)
    theirs.lin_l.load_state_dict(ours.neighbours.state_dict())
    theirs.lin_r.load_state_dict(ours.own.state_dict())
    x = random_values(n, 5)
    torch.testing.assert_close(ours(x, edge_index), theirs(x, edge_index))


@pytest.mark.parametrize("training", [False, True])
@pytest.mark.parametrize("heads", [1, 3])
@pytest.mark.parametrize("graph", GRAPHS)
def test_gat_layer_equals_pyg(graph, heads, training):
    n, edge_index = GRAPHS[graph]
    ours, theirs = GATLayer(5, 4, heads, 0.4), GATConv(5, 4, heads, dropout=0.4)
    ours.bias.data = random_values(4 * heads)
    weights = {"lin.weight": ours.project.weight, "bias": ours.bias}
    theirs.load_state_dict({**weights, "att_src": ours.a_send[None], "att_dst": ours.a_recv[None]})
    outputs = []
    for layer in (ours, theirs):
        torch.manual_seed(0)
        outputs.append(layer.train(training)(random_values(n, 5), edge_index))
    torch.testing.assert_close(*outputs)


@pytest.mark.parametrize("scale", [1, 500])
def test_edge_softmax_equals_pyg(scale):
    receivers = karate().edge_index[1]
    scores = random_values(len(receivers), 3) * scale
    torch.testing.assert_close(edge_softmax(scores, receivers, 40), softmax(scores, receivers))


@pytest.mark.parametrize("fault", FAULTS)
def test_listed_fault_loses_points_and_is_named(fault, tmp_path):
    exercise, name, _ = FAULTS[fault]
    (tmp_path / "work").mkdir()
    (tmp_path / "work" / f"{exercise}.py").write_text(faulty_source(fault))
    command = [Path(sys.executable).with_name("autograder"), "check", "hw5", tmp_path / "work"]
    subprocess.run([*command, "--json", tmp_path / "out.json"], cwd=ROOT, capture_output=True)
    result = json.loads((tmp_path / "out.json").read_text())[0]["exercises"][exercise]
    assert result["score"] < result["max_score"]
    assert result["mistakes"] == [name]


def accuracies(make_layer):
    return [experiments.accuracy(experiments.fit(make_layer, seed)) for seed in range(3)]


def test_solutions_learn_cora():
    assert accuracies(SAGELayer) == pytest.approx([0.76] * 3, abs=0.02)
    assert accuracies(GATLayer) == pytest.approx([0.80] * 3, abs=0.02)


# The fit runs without dropout, so it says nothing about that fault.
@pytest.mark.parametrize("fault", [fault for fault in FAULTS if fault != "dropout"])
def test_accuracy_misses_the_fault(fault, monkeypatch):
    module = ModuleType("hw5_faulty")
    monkeypatch.setitem(sys.modules, module.__name__, module)  # MessagePassing looks it up
    exec(faulty_source(fault), vars(module))
    found = accuracies(getattr(module, "GATLayer", None) or module.SAGELayer)
    assert min(found) > 0.7
    if fault == "own features":
        assert found == pytest.approx([0.788] * 3, abs=0.03)


@pytest.mark.parametrize(("penalty", "is_even"), [(3.0, True), (0.1, False)])
def test_attention_does_not_favour_the_own_class(penalty, is_even):
    def make_layer(d_in, d_out):
        return GATConv(d_in, 4, heads=4) if d_out == 16 else GATConv(d_in, d_out)

    (senders, receivers), alpha = experiments.attention(experiments.fit(make_layer, 0, penalty)[0])
    relative = alpha * receivers.bincount()[receivers, None]
    assert relative.std() < 0.05 if is_even else relative.std() > 0.2
    assert abs(relative[cora().y[senders] != cora().y[receivers]].mean() - 1) < 0.05

"""hw5's solutions against PyG, and the faults that accuracy misses but the suites must name."""

import pytest
import torch
from edited import edited, graded, messages
from helpers import ROOT, solution
from torch_geometric.nn import GATConv, SAGEConv
from torch_geometric.utils import softmax

from autograder.course.settings import load_assignment
from autograder.judge.grader import Grader
from gnnkit.graphs import cora, karate, random_values

SAGELayer = solution("hw5", "sage_layer").SAGELayer
GATLayer = solution("hw5", "gat_layer").GATLayer
edge_softmax = solution("hw5", "edge_softmax").edge_softmax

from hw5_support import experiments  # noqa: E402  (solution() puts it on the path)

GRAPHS = {
    "karate": (34, karate().edge_index),
    "one way, last node isolated": (5, torch.tensor([[0, 1, 3, 3], [1, 2, 2, 0]])),
    "edgeless": (3, torch.empty(2, 0, dtype=torch.long)),
}
# Right layers in another style than the solutions', which the faults below edit.
STYLES = {
    "sage_layer": """
import torch
from torch import nn
from torch_geometric.utils import scatter

class SAGELayer(nn.Module):
    def __init__(self, d_in, d_out):
        super().__init__()
        self.lin_r = nn.Linear(d_in, d_out, bias=False)
        self.lin_l = nn.Linear(d_in, d_out)

    def forward(self, x, edge_index):
        heard = scatter(x[edge_index[0]], edge_index[1], dim_size=len(x), reduce="mean")
        return (self.lin_l(x) + self.lin_r(heard))
""",
    "gat_layer": """
import torch
from torch import nn
from torch.nn import functional as F
from torch_geometric.utils import add_self_loops, scatter, softmax

class GATLayer(nn.Module):
    def __init__(self, d_in, d_out, heads=1, dropout=0.0):
        super().__init__()
        self.b = nn.Parameter(torch.zeros(heads * d_out))
        self.att_r = nn.Parameter(torch.randn(1, heads, d_out))
        self.att_l = nn.Parameter(torch.randn(1, heads, d_out))
        self.lin, self.p = nn.Linear(d_in, heads * d_out, bias=False), dropout

    def forward(self, x, edge_index):
        j, i = add_self_loops(edge_index, num_nodes=len(x))[0]
        h = self.lin(x).view(len(x), *self.att_l.shape[1:])
        e = F.leaky_relu((h[j] * self.att_l + h[i] * self.att_r).sum(2, True), 0.2)
        a = F.dropout(softmax(e, i), self.p, training=self.training)
        return scatter(a * h[j], i, dim_size=len(x)).flatten(1) + self.b
""",
}
CHANNELS, ALWAYS_DROPS = (".sum(2, True)", ""), (", training=self.training", "")
NO_LOOPS = "add_self_loops(edge_index, num_nodes=len(x))[0]", "edge_index"
NO_BIAS, TWO_BIASES = ("nn.Parameter(torch.zeros(heads * d_out))", "0"), (", bias=False", "")
ONE_MAXIMUM = "softmax(e, i)", "(w := (e - e.max()).exp()) / (scatter(w, i)[i] + 1e-16)"
SENDS_ITS_BIAS = "scatter(x[", "scatter(self.lin_r(x)[", "self.lin_r(heard)", "heard"
NO_SELF = "self.lin_l(x)", "self.lin_l(heard)"
# The exercise, the edits, the mistakes that are named, and the share of the points that is kept.
FAULTS = [
    ("sage_layer", (), "", 1),
    ("sage_layer", TWO_BIASES, "extra-bias", 0.85),
    ("sage_layer", (*TWO_BIASES, "mean", "sum"), "extra-bias sum-for-mean", 0.51),
    ("sage_layer", (*TWO_BIASES, *SENDS_ITS_BIAS), "extra-bias", 0.85),
    ("sage_layer", (", dim_size=len(x)", ""), "last-node-lost", 0.8),
    ("sage_layer", NO_SELF, "own-features-ignored", 0.4),
    ("sage_layer", ("return (", "return 0 * ("), "", 0),
    ("gat_layer", (), "", 1),
    ("gat_layer", (*CHANNELS, *ALWAYS_DROPS), "channels-not-summed dropout-in-evaluation", 0.48),
    ("gat_layer", ONE_MAXIMUM, "softmax-overflows", 0.8),
    ("gat_layer", (*NO_LOOPS, *NO_BIAS), "no-bias own-features-ignored", 0.56),
    ("gat_layer", (*TWO_BIASES, *NO_BIAS, ", 0.2", ""), "projection-has-a-bias wrong-slope", 0.64),
    ("gat_layer", (", num_nodes=len(x)", ""), "last-node-lost", 0.85),
]


@pytest.fixture(scope="module")
def grader():
    with Grader(load_assignment(ROOT, "hw5"), jobs=1, trusted=True) as grader:
        yield grader


@pytest.mark.parametrize("graph", GRAPHS)
def test_sage_layer_equals_pyg(graph):
    n, edge_index = GRAPHS[graph]
    ours, theirs = SAGELayer(5, 3), SAGEConv(5, 3)
    ours.bias.data = random_values(3)
    theirs.lin_l.load_state_dict({"weight": ours.neighbours.weight, "bias": ours.bias})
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


@pytest.mark.slow
@pytest.mark.parametrize(("exercise", "edits", "names", "share"), FAULTS)
def test_faults_in_another_style_are_named_and_priced(grader, exercise, edits, names, share):
    result = graded(grader, exercise, edited(STYLES[exercise], *edits))
    assert sorted(result.mistakes) == names.split()
    assert result.score / result.max_score == pytest.approx(share, abs=0.005)


@pytest.mark.slow
def test_right_dropout_is_not_blamed_for_a_wrong_output(grader):
    unknown_fault = ") + self.b", ") * 0.7 - self.b"
    result = graded(grader, "gat_layer", edited(STYLES["gat_layer"], *unknown_fault, *NO_LOOPS))
    assert result.status == "failed" and "drop" not in messages(result).lower()


@pytest.mark.slow
def test_a_ready_made_layer_under_another_name_earns_nothing(grader):
    source = """
from torch_geometric.nn.conv.rgcn_conv import RGCNConv as Base
class SAGELayer(Base):
    def __init__(self, d_in, d_out):
        super().__init__(d_in, d_out, 1)
    def forward(self, x, edge_index):
        return super().forward(x, edge_index, 0 * edge_index[0])
"""
    result = graded(grader, "sage_layer", source)
    assert result.score == 0 and "barred" in messages(result)


def accuracies(make_layer):
    return [experiments.accuracy(experiments.fit(make_layer, seed)) for seed in range(3)]


def test_solutions_learn_cora():
    assert accuracies(SAGELayer) == pytest.approx([0.76] * 3, abs=0.02)
    assert accuracies(GATLayer) == pytest.approx([0.80] * 3, abs=0.02)


@pytest.mark.parametrize(("exercise", "edits"), [("gat_layer", CHANNELS), ("sage_layer", NO_SELF)])
def test_accuracy_misses_the_fault(exercise, edits):
    names = {}
    exec(edited(STYLES[exercise], *edits), names)
    assert min(accuracies(names.get("GATLayer") or names["SAGELayer"])) > 0.76


@pytest.mark.parametrize(("penalty", "is_even"), [(3.0, True), (0.1, False)])
def test_attention_does_not_favour_the_own_class(penalty, is_even):
    def make_layer(d_in, d_out):
        return GATConv(d_in, 4, heads=4) if d_out == 16 else GATConv(d_in, d_out)

    (senders, receivers), alpha = experiments.attention(experiments.fit(make_layer, 0, penalty)[0])
    relative = alpha * receivers.bincount()[receivers, None]
    assert relative.std() < 0.05 if is_even else relative.std() > 0.2
    assert abs(relative[cora().y[senders] != cora().y[receivers]].mean() - 1) < 0.05

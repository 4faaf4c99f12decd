"""hw3's solutions against independent references, and the course's figures for hw3."""

import importlib
import shutil
from collections import Counter
from functools import partial
from statistics import mean

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp
import torch
from edited import edited, graded, messages
from helpers import ROOT, SHARED_DATA, solution, solved
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, log_loss
from torch_geometric.data import Data
from torch_geometric.datasets import Planetoid
from torch_geometric.nn import GCNConv, models

from autograder.course.settings import load_assignment
from autograder.judge.grader import Grader
from gnnkit.graphs import atlas, cora, karate

encode_labels = solution("hw3", "labels").encode_labels
embeddings = solution("hw3", "embeddings")
masked_loss = solution("hw3", "loss").masked_loss
MLP, GCN = solution("hw3", "mlp").MLP, solution("hw3", "gcn").GCN
SparseGCNLayer = solution("hw3", "sparse_layer").SparseGCNLayer
train = solution("hw3", "training").train
cases, probes, standins, walks = (
    importlib.import_module(f"hw3_support.{name}")
    for name in ("cases", "probes", "standins", "walks")
)
BETAS = load_assignment(ROOT, "hw3").settings.parameters["beta1"]


def train_with(beta1):
    names = {}
    exec(edited(solved("training", "hw3"), "beta1 = 0.9", f"beta1 = {beta1}"), names)
    return names["train"]


@pytest.fixture(scope="module")
def grader():
    with Grader(load_assignment(ROOT, "hw3"), jobs=1, trusted=True) as grader:
        yield grader


@pytest.fixture
def hidden(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tests" / "hidden" / "hw3")
    return importlib.import_module


def shared(name):
    if not (SHARED_DATA / name).exists():
        pytest.skip(f"{name} is not in the optional shared data")
    return SHARED_DATA / name


def as_data(dataset):
    names = "x", "edge_index", "y", "train_mask", "val_mask", "test_mask"
    return Data(**{name: getattr(dataset, name) for name in names})


def full_run(kind, data, seed, train=train):
    """Test accuracy with the default settings. Sparse features give the same sums, sooner."""
    torch.manual_seed(seed)
    model, data = kind(1433, 7), as_data(data)
    first = model.first.lin if kind is GCN else model.first
    words = partial(standins.times, sp.csr_array(data.x.numpy()))
    first.forward = lambda _: words(first.weight.T) + (0 if first.bias is None else first.bias)
    return train(model, masked_loss, data)["test_accuracy"]


def accuracy_from_walks(graph, y):
    X, known = (
        embeddings.stack_embeddings(graph, walks.walk_vectors(graph)),
        torch.arange(len(y)) % 3 == 0,
    )
    classifier = LogisticRegression().fit(*embeddings.select_rows(X, y, known))
    return classifier.score(*embeddings.select_rows(X, y, ~known))


def test_karate_labels():
    graph = nx.karate_club_graph()
    y = encode_labels(graph, "club", {"Mr. Hi": 0, "Officer": 1})
    assert y.bincount().tolist() == [17, 17] and y[[0, 33]].tolist() == [0, 1]
    assert accuracy_from_walks(graph, y) > 0.85


def test_political_books():
    file = shared("polbooks.gml")
    graph = nx.read_gml(file)
    y = encode_labels(graph, "value", cases.LEANINGS)
    assert (len(graph), graph.number_of_edges()) == (105, 441)
    assert Counter(y.tolist()) == {0: 43, 1: 49, 2: 13}
    in_file = [line.split('"')[1] for line in file.read_text().splitlines() if 'value "' in line]
    assert ["lcn"[label] for label in y] == in_file
    assert accuracy_from_walks(graph, y) > 0.75  # the largest class holds 0.47


def test_rows_and_labels_stay_with_their_nodes():
    graph = nx.path_graph([10, 2, 7])
    vectors = {str(node): np.float32([node, -node]) for node in (2, 99, 7, 10)}
    X = embeddings.stack_embeddings(graph, vectors)
    rows, y = embeddings.select_rows(X, torch.tensor([10, 2, 7]), torch.tensor([True, False, True]))
    assert rows.tolist() == [[10, -10], [7, -7]] and y.tolist() == [10, 7]


def test_the_loss_equals_scikit_learns():
    task = cases.villages(40, 3, seed=0, unlabelled=True)
    model, data = probes.stand_in(task), Data(**task.fields)
    chances = model(data.x, data.edge_index).detach().double().softmax(1)
    expected = log_loss(data.y[data.val_mask], chances[data.val_mask])
    assert masked_loss(model, data, data.val_mask).item() == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("is_training", [False, True])
def test_the_models_equal_pygs(is_training):
    x, edges = karate().features(5), karate().edge_index
    pairs = [
        (GCN(5, 3), models.GCN(5, 16, 2, 3, dropout=0.5), (x, edges)),
        (MLP(5, 3), models.MLP([5, 16, 3], dropout=0.5, norm=None), (x,)),
    ]
    for ours, theirs, inputs in pairs:
        for mine, other in zip(ours.parameters(), theirs.parameters(), strict=True):
            other.data = mine.data.normal_()
        torch.manual_seed(0)
        expected = theirs.train(is_training)(*inputs)
        torch.manual_seed(0)
        torch.testing.assert_close(ours.train(is_training)(x, edges), expected)


def test_each_model_has_23063_parameters_on_cora():
    for kind in (MLP, GCN):
        assert sum(each.numel() for each in kind(1433, 7).parameters()) == 23_063


def test_the_sparse_layer_equals_gcnconv():
    ours, theirs = SparseGCNLayer(3, 2), GCNConv(3, 2)
    theirs.lin.weight.data, theirs.bias.data = ours.weight.data.T, ours.bias.data.normal_()
    for graph in [*atlas(), karate(), cora()]:
        inputs = graph.features(3), graph.edge_index
        torch.testing.assert_close(ours(*inputs), theirs(*inputs))


def test_the_loop_leaves_the_model_of_a_run_that_stops_at_the_best_epoch():
    task = cases.villages(60, 3, seed=46)
    data, long, short = Data(**task.fields), probes.stand_in(task), probes.stand_in(task)
    result = train(long, masked_loss, data, 30, 0.1)
    best = int(np.argmax(result["val_accuracies"])) + 1
    adam = torch.optim.Adam(short.parameters(), 0.1, weight_decay=5e-4)
    for _ in range(best):
        adam.step(lambda: adam.zero_grad() or masked_loss(short, data, data.train_mask).backward())
    assert 1 < best < 30
    torch.testing.assert_close(long.state_dict(), short.state_dict())
    predicted = short.eval()(data.x, data.edge_index).argmax(1)
    expected = accuracy_score(data.y[data.test_mask], predicted[data.test_mask])
    assert result["test_accuracy"] == pytest.approx(expected)


@pytest.mark.parametrize("beta1", BETAS)
def test_rounding_cannot_change_an_exact_runs_accuracy(hidden, beta1):
    train = train_with(beta1)
    suite = hidden("hw3_hidden")
    others = suite.DEFAULTS, suite.ONE_EPOCH, suite.NEVER_RIGHT
    for task, settings in [cases.RUN, *suite.RUNS.values(), *others]:
        model, data, gaps = probes.stand_in(task), Data(**task.fields), []

        def note_gap(model, _, scores, gaps=gaps, judged=data.val_mask | data.test_mask):
            if not model.training:
                gaps.append(-scores[judged].topk(2).values.diff().max().item())

        model.register_forward_hook(note_gap)
        train(model, partial(standins.fit_to_targets, torch.nn.MSELoss()), data, *settings)
        assert min(gaps) > 2e-4  # float32 rounding moves a score by about 1e-6


@pytest.mark.parametrize("beta1", BETAS)
def test_one_run_never_predicts_a_validation_node(hidden, beta1):
    train = train_with(beta1)
    task, settings = hidden("hw3_hidden").NEVER_RIGHT
    loss = partial(standins.fit_to_targets, torch.nn.MSELoss())
    result = train(probes.stand_in(task), loss, Data(**task.fields), *settings)
    assert result["val_accuracies"] == [0, 0, 0]


def test_the_graded_full_run_trains_the_lessons_gcn(hidden):
    _, built_in, criterion, fields, _ = hidden("hw3_cora_run").cora_run()
    model, data = GCN(1433, 7).eval(), Data(**fields)
    model.first.lin.weight.data = built_in.first.data.T
    model.second.lin.weight.data = built_in.last.data.T
    ours = masked_loss(model, data, data.train_mask)
    theirs = standins.fit_to_targets(criterion, built_in.eval(), data, data.train_mask)
    torch.testing.assert_close(theirs, ours)
    [expected] = torch.autograd.grad(ours, model.first.lin.weight)
    torch.testing.assert_close(torch.autograd.grad(theirs, built_in.first)[0], expected.T)


@pytest.mark.parametrize(("kind", "figure", "spread"), [(GCN, 0.79, 0.025), (MLP, 0.54, 0.05)])
def test_accuracy_on_cora(kind, figure, spread):
    assert mean(full_run(kind, cora(), seed) for seed in range(4)) == pytest.approx(
        figure, abs=spread
    )


def test_the_gcn_on_planetoids_own_split(tmp_path):
    shutil.copytree(shared("planetoid/Cora/raw"), tmp_path / "Cora" / "raw")
    data = Planetoid(tmp_path, "Cora")[0]
    assert [int(data[f"{name}_mask"].sum()) for name in ("train", "val", "test")] == [
        140,
        500,
        1000,
    ]
    assert mean(full_run(GCN, data, seed) for seed in range(4)) == pytest.approx(0.81, abs=0.025)


OWN_GCN = """
import torch
from torch import nn

class GCN(nn.Module):
    def __init__(self, d_in, num_classes, hidden=16, dropout=0.5):
        super().__init__()
        self.b, self.a = nn.Linear(hidden, num_classes), nn.Linear(d_in, hidden)
        self.p = dropout

    def forward(self, x, edge_index):
        loops = torch.arange(len(x)).repeat(2, 1)
        j, i = torch.cat([loops, edge_index], 1)
        size = i.bincount()[:, None]
        spread = lambda h: torch.zeros_like(h).index_add(0, i, h[j] / (size[i] * size[j]).sqrt())
        h = torch.dropout(self.a(spread(x)).relu(), self.p, self.training)
        return (self.b(spread(h)))
"""
LOG_SOFTMAX = "return (", "return nn.LogSoftmax(1)("
EARLY_BIAS = "self.a(spread(x))", "spread(self.a(x))", "self.b(spread(h))", "spread(self.b(h))"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edits", "names", "share"),
    [
        ((), "", 1),
        ((*LOG_SOFTMAX, "self.training", "True"), "dropout-in-evaluation output-activation", 0.49),
        ((*LOG_SOFTMAX, "= dropout", "= 0.5"), "dropout-rate-ignored output-activation", 0.525),
        ((*EARLY_BIAS, ".relu()", ""), "bias-before-aggregation no-activation", 0.45),
    ],
)
def test_faults_in_a_gcn_without_pyg_are_named_and_priced(grader, edits, names, share):
    result = graded(grader, "gcn", edited(OWN_GCN, *edits))
    assert sorted(result.mistakes) == names.split()
    assert result.score / result.max_score == pytest.approx(share, abs=0.005)


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["nn.LogSoftmax(1)", "torch.sin"])
def test_right_dropout_is_not_blamed_for_a_wrong_output(grader, ending):
    result = graded(grader, "gcn", edited(OWN_GCN, "return (", f"return {ending}("))
    about_dropout = [each.message for each in result.checks if "drop" in each.message.lower()]
    assert result.status == "failed" and all("cannot be checked" in m for m in about_dropout)


@pytest.mark.slow
def test_gcn_norm_is_barred_under_any_name(grader):
    source = edited(
        solved("sparse_layer", "hw3"),
        "        z = x",
        "        looped, share = norm(edge_index, None, len(x))\n        z = x",
        "import torch\n",
        "import torch\nfrom torch_geometric.nn.conv.appnp import gcn_norm as norm\n",
    )
    result = graded(grader, "sparse_layer", source)
    assert result.score == 0 and "barred" in messages(result)

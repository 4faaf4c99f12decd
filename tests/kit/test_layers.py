"""The harness for nn.Module exercises."""

import re

import pytest
import torch
from edited import edited, graded
from helpers import ROOT
from torch_geometric.nn import GINConv

from autograder.course.settings import load_assignment
from autograder.judge.grader import Grader
from gnnkit import plain
from gnnkit.compare import close, difference
from gnnkit.graphs import from_edges
from gnnkit.layers import Layer
from gnnkit.plain import Fault
from gnnkit.result import Failure
from gnnkit.running import Runner, Subject

GIN_SOLUTION, GIN_TESTS, _ = re.findall(
    r"```python\n(.*?)```", (ROOT / "docs/layers.md").read_text("utf-8"), re.DOTALL
)
ARROWS = from_edges("arrows", 5, [(2, 1), (0, 1), (1, 3), (3, 0), (2, 3)], directed=True)
INPUTS = ARROWS.features(5), ARROWS.edge_index
TWO_TERMS = """
import torch
from torch import nn

class Net(nn.Module):
    def __init__(self, d_in, d_out):
        super().__init__()
        self.own = nn.Linear(d_in, d_out, bias=False)
        self.other = nn.Linear(d_in, d_out)

    def forward(self, x, edge_index):
        total = torch.zeros_like(x).index_add(0, edge_index[1], x[edge_index[0]])
        return self.own(x) + self.other(total)
"""
OWN, RESULT = "nn.Linear(d_in, d_out, bias=False)", "self.own(x) + self.other(total)"


class Code(Subject):
    def __init__(self, text, *edits):
        self._runner = Runner([], ROOT)
        exec(edited(text, *edits), vars(self._runner.module))

    def _exchange(self, request):
        return plain.decode(self._runner.serve(request))


def two_terms(weights, x, edge_index):
    total = torch.zeros_like(x).index_add(0, edge_index[1], x[edge_index[0]])
    return x @ weights["U"] + total @ weights["V"] + weights["b"]


NET = Layer(
    "Net",
    (5, 3),
    {"U": (5, 3), "V": (5, 3), "b": (3,)},
    joined=[("U", "V")],
    like=two_terms,
    sample=(ARROWS.features(5, seed=1), ARROWS.edge_index),
)


def reuse(answer, x, edge_index):
    return NET.reuse(answer, (x, edge_index.flip(0)), (x, edge_index))


def failures(*edits):
    """The message of each probe on which the edited layer differs from the right one."""
    probes = NET.output, NET.gradients, NET.parameters, NET.start, NET.modes, reuse
    found = {}
    for probe in probes:
        actual, expected = (probe(Code(TWO_TERMS, *each), *INPUTS) for each in (edits, ()))
        if not close(actual, expected):
            found[probe.__name__] = difference(actual, expected)
    return found


def test_outputs_and_gradients_are_those_of_the_formula():
    weights = {role: each.clone().requires_grad_() for role, each in NET.weights.items()}
    x = INPUTS[0].clone().requires_grad_()
    out = two_terms(weights, x, INPUTS[1])
    assert close(NET.output(Code(TWO_TERMS), *INPUTS), out.detach())
    (out * ARROWS.features(3, seed=3)).sum().div(5).backward()
    wanted = {f"the gradient of {name}": each.grad for name, each in (weights | {"x": x}).items()}
    assert close(NET.gradients(Code(TWO_TERMS), *INPUTS), wanted)


def test_the_documented_gin_layer_is_pygs():
    shapes = {"eps": (), "W1": (5, 8), "b1": (8,), "W2": (8, 3), "b2": (3,)}
    layer = Layer("GINLayer", (5, 8, 3), shapes)
    w = layer.weights
    conv = GINConv(lambda h: (h @ w["W1"] + w["b1"]).relu() @ w["W2"] + w["b2"], float(w["eps"]))
    assert close(layer.output(Code(GIN_SOLUTION), *INPUTS), conv(*INPUTS))


@pytest.mark.slow
def test_a_gin_layer_is_graded_in_15_lines_and_no_support_code(tmp_path):
    assert len(GIN_TESTS.splitlines()) <= 15
    settings = 'format = 1\ntitle = "GIN"\n[[exercise]]\nid = "gin"\ndefines = ["GINLayer"]\n'
    files = {
        "source/hw6/assignment.toml": f"{settings}points = 100\n",
        "source/hw6/tests/test_gin.py": GIN_TESTS,
        "solutions/hw6/gin.py": GIN_SOLUTION,
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    (tmp_path / "tests/hidden/hw6").mkdir(parents=True)
    on_pyg = """
from torch import nn
from torch_geometric.nn import GINConv
class GINLayer(GINConv):
    def __init__(self, a, b, c):
        super().__init__(nn.Sequential(nn.Linear(a, b), nn.ReLU(), nn.Linear(b, c)), train_eps=True)
"""
    faults = {
        "the gradient of x": ("x[senders]", "x[senders].detach()"),
        "the gradient of eps": ("1 + self.eps", "1 + self.eps.item()"),
        "learnable": ("nn.Parameter(torch.zeros(()))", "torch.zeros(())"),
        "values are wrong": ("senders, receivers =", "receivers, senders ="),
    }
    with Grader(load_assignment(tmp_path, "hw6"), jobs=1, trusted=True) as grader:
        assert graded(grader, "gin", GIN_SOLUTION).score == 100
        assert graded(grader, "gin", on_pyg).score == 100
        for words, edit in faults.items():
            result = graded(grader, "gin", edited(GIN_SOLUTION, *edit))
            assert result.score < 100 and words in result.checks[0].message


STYLES = {
    "swapped": (RESULT, "self.other(x) + self.own(total)"),
    "lazy": (OWN, "nn.LazyLinear(d_out, bias=False)"),
    "bare": (OWN, "nn.Parameter(torch.randn(1, d_in, d_out))", "self.own(x)", "x @ self.own[0]"),
    "float64": ("d_out)\n", "d_out); self.double()\n"),
    "float64 inside": (
        "d_out)\n", "d_out); self.double()\n", RESULT,
        "x @ self.own.weight.T.float() + self.other(total.double())",
    ),
    "joined": (
        OWN, "None", "(d_in, d_out)\n", "(2 * d_in, d_out)\n",
        RESULT, "self.other(torch.cat([total, x], 1))",
    ),
    "made on the first call": (
        OWN, "None",
        "total =", "self.own = self.own or nn.Linear(5, 3, bias=False); total =",
    ),
    "in place": (RESULT, "self.own(x.mul_(2)) / 2 + self.other(total)"),
    "sparse": (RESULT, f"({RESULT}).to_sparse()"),
}  # fmt: skip


@pytest.mark.parametrize("style", STYLES)
def test_every_right_style_passes(style):
    assert failures(*STYLES[style]) == {}


@pytest.mark.parametrize(
    ("edits", "probe", "sentence"),
    [
        ((", bias=False", ""), "parameters", "There is a parameter too many, with a shape that"),
        ((OWN, f"[{OWN}]", "own(x)", "own[0](x)"), "parameters", "would not see `own.0.weight`"),
        ((OWN, "torch.randn(5, 3)", "self.own(x)", "x @ self.own"), "parameters", "Not all"),
        (("own(x)", "own(x.detach())"), "gradients", "the gradient of x: "),
        (("d_out)\n", "d_out); nn.init.ones_(self.own.weight)\n"), "start", "all entries equal"),
        (("d_out)\n", "d_out); self.other.bias.data = torch.empty(3)\n"), "start", "never given"),
        (("own(x)", "own(nn.functional.dropout(x, 0.5, self.training))"), "modes", "training"),
        (("edge_index[1]", "vars(self).setdefault('e', edge_index[1])"), "reuse", "earlier"),
    ],
)  # fmt: skip
def test_a_fault_fails_only_the_probe_that_is_about_it(edits, probe, sentence):
    found = failures(*edits)
    assert list(found) == [probe] and sentence in found[probe]


def test_a_layer_without_its_bias_is_still_compared():
    answer = Code(TWO_TERMS, "(d_in, d_out)\n", "(d_in, d_out, bias=False)\n")
    assert close(NET.output(answer, *INPUTS), two_terms(NET.weights | {"b": 0}, *INPUTS))
    assert NET.parameters(answer, *INPUTS) == Fault("No parameter fits b, of shape (3,).")


def test_a_fault_gives_one_output_in_every_style_and_beside_a_spare_bias():
    fault = ("edge_index[1], x[edge_index[0]]", "edge_index[1], x[edge_index[0]], alpha=0.5")
    styles = [(), STYLES["swapped"], STYLES["joined"], (", bias=False", "")]
    first, *others = (NET.output(Code(TWO_TERMS, *fault, *each), *INPUTS) for each in styles)
    assert not close(first, two_terms(NET.weights, *INPUTS))
    assert all(close(each, first) for each in others)


def test_what_cannot_be_compared_is_said_in_a_sentence():
    found = failures("(d_in, d_out)\n", "(d_in, 1)\n")
    assert found["output"].startswith("No parameter fits ") and "(1, 5)" in found["output"]
    assert "does not return one tensor" in failures(RESULT, "self.own(x), total")["output"]
    assert "NaN" in failures("other(total)", "other(total / total)")["gradients"]


@pytest.mark.parametrize("body", ["return None", "raise NotImplementedError()"])
def test_an_unwritten_forward_is_unanswered(body):
    for probe in (NET.output, NET.parameters, NET.start):
        with pytest.raises(Failure) as caught:
            probe(Code(TWO_TERMS, f"return {RESULT}", body), *INPUTS)
        assert caught.value.status == "unanswered"


def test_parameters_of_one_shape_are_found_by_name():
    shapes = {"own.weight": (5, 5), "other.weight": (5, 5), "other.bias": (5,)}
    with pytest.raises(ValueError, match="by_name"):
        Layer("Net", (5, 5), shapes)
    layer = Layer("Net", (5, 5), shapes, by_name=True)
    U, V, b = layer.weights.values()
    wanted = two_terms({"U": U.T, "V": V.T, "b": b}, *INPUTS)
    assert close(layer.output(Code(TWO_TERMS), *INPUTS), wanted)
    assert "named own.weight" in str(layer.parameters(Code(TWO_TERMS, ".own", ".mine"), *INPUTS))


def test_a_method_on_indices():
    text = """
from torch import nn
class TransE(nn.Module):
    def __init__(self):
        super().__init__()
        self.r, self.e = nn.Embedding(2, 4), nn.Embedding(5, 4)
    def score(self, h, r, t):
        return -(self.e(h) + self.r(r) - self.e(t)).norm(dim=1)
"""
    layer = Layer("TransE", (), {"E": (5, 4), "R": (2, 4)}, inputs=(), method="score")
    (h, t), r = ARROWS.edge_index, torch.tensor([0, 1, 1, 0, 1])
    E, R = layer.weights.values()
    assert close(layer.output(Code(text), h, r, t), -(E[h] + R[r] - E[t]).norm(dim=1))
    assert layer.gradients(Code(text), h, r, t)["the gradient of R"].abs().sum() > 0

"""Mixes of mistakes are named and priced, by a real grader and from a handout's stored outputs."""

import gzip
import json
import runpy

import pytest

from autograder.authoring.verify import check_grading
from autograder.course.bank import read_bank
from autograder.course.settings import load_assignment
from autograder.errors import KitError
from autograder.gradescope.results import render
from autograder.judge.grader import Grader
from autograder.judge.runs import Runs
from gnnkit.answers.answer import verbatim
from gnnkit.checking import trial as trials
from gnnkit.checking.feedback import as_text
from gnnkit.checking.stored import StoredReference, outputs_file
from gnnkit.result import Failure
from gnnkit.running import Trusted

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:Unknown pytest.mark")]

SOLUTION = """\
import torch


def smooth(A, H):
    ### BEGIN SOLUTION
    degrees = A.sum(1, keepdim=True)
    degrees = degrees.clamp(min=1)
    means = A @ H / degrees
    mixed = 0.3 * H + means
    return mixed.tanh()
    ### END SOLUTION
"""
SUITE = """\
import torch

from gnnkit.graphs import cora_piece, from_edges, karate
from gnnkit.testing import points

KITE = from_edges("a kite", 5, [(0, 1), (0, 2), (1, 2), (2, 3), (3, 4)])
LONER = from_edges("a path and a loner", 4, [(0, 1), (1, 2)])


def check(expect, graph):
    expect("smooth", graph.A, graph.features(3), on=graph)
"""
PUBLIC = """
@points(3, core=True)
def test_kite(expect):
    check(expect, KITE)


@points(1)
def test_karate(expect):
    check(expect, karate())
"""
HIDDEN = """
@points(2)
def test_loner(expect):
    check(expect, LONER)


@points(2)
def test_large(expect):
    check(expect, cora_piece())


@points(1)
def test_no_edges(expect):
    expect("smooth", torch.zeros(1, 1), torch.ones(1, 3))


@points(1, law=True)
def test_shape(student):
    assert student.smooth(KITE.A, KITE.features(3)).shape == (5, 3), "The shape is wrong."
"""
EDITS = {
    "sum": (" / degrees", ""),
    "own-weight": ("0.3 * H", "0.6 * H"),
    "no-tanh": ("mixed.tanh()", "mixed"),
    "loner": ("degrees.clamp(min=1)", "degrees + 0"),
    "as-list": ("A.sum(1, keepdim=True)", "A.tolist().sum(1)"),
    "signs-only": ("+ means", "+ means.sign()"),
}
COSTS = {"sum": 0.5, "own-weight": 0.25, "no-tanh": 0.2, "loner": 0.9, "signs-only": 0.1}
BANK = "".join(
    f"# %% mistake: {id} cost={COSTS.get(id, 0.25)}\n# About {id}.\n# - {old}\n# + {new}\n\n"
    for id, (old, new) in EDITS.items()
)
SETTINGS = '[[exercise]]\nid = "smooth"\ndefines = ["smooth"]\npoints = 100\n'


def make(root, bank=BANK, hidden=HIDDEN, settings=""):
    files = {
        "source/lab/assignment.toml": f'format = 1\ntitle = "Lab"\n{settings}\n{SETTINGS}',
        "source/lab/tests/test_smooth.py": SUITE + PUBLIC,
        "solutions/lab/smooth.py": SOLUTION,
        "tests/hidden/lab/test_smooth.py": SUITE + hidden,
        "tests/hidden/lab/smooth_bank.py": bank,
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return load_assignment(root, "lab")


def answer(*changes):
    """Each change is a mistake's id, or an edit. No bank has this text."""
    source = SOLUTION
    for change in changes:
        source = source.replace(*EDITS.get(change, change))
    return verbatim("smooth.py", source.replace("mixed", "blend"))


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    with Grader(make(tmp_path_factory.mktemp("lab")), jobs=1, trusted=True) as grader:
        yield grader


def grade(grader, *changes, public_only=False):
    return grader.submit({"smooth": [answer(*changes)]}, public_only).result()["smooth"]


@pytest.mark.parametrize(
    ("mistakes", "score"),
    [
        ([], 100),
        (["own-weight"], 75),  # up from no test passed
        (["loner"], 10),  # down from most of them
        (["sum", "own-weight"], 37.5),
        (["loner", "no-tanh"], 8),
        (["sum", "own-weight", "no-tanh"], 30),
    ],
)
def test_costs_set_the_score(grader, mistakes, score):
    result = grade(grader, *mistakes)
    assert (result.mistakes, result.score, result.behaviour) == (mistakes, score, "")
    assert sum(result.deductions) == pytest.approx(100 - score)


def test_feedback_reads_like_a_rubric(grader):
    lines = as_text(grade(grader, "own-weight", "sum")).splitlines()
    assert lines[:2] == ["-50 points: About sum.", "-12.5 points: About own-weight."]


def test_a_fault_on_large_graphs_alone_is_not_explained_away(grader):
    result = grade(grader, "own-weight", ("A @ H", "A[:, :200] @ H[:200]"))
    assert (result.mistakes, result.score) == (["own-weight"], 0) and result.behaviour
    assert as_text(result).splitlines()[1].startswith("-75 points: The tests below fail")


def test_a_mistake_is_not_lifted_past_a_dearer_one_that_it_hides(grader):
    hiding, both = grade(grader, "signs-only"), grade(grader, "signs-only", "sum")
    assert hiding.mistakes == both.mistakes == ["signs-only"]
    assert both.score == grade(grader, "sum").score == 50


def test_a_slip_that_always_raises_is_named_and_grouped_but_not_lifted(grader):
    result = grade(grader, "as-list")
    assert (result.mistakes, result.score) == (["as-list"], 0)
    other = grade(grader, ("A.sum", "A.total"))
    assert not other.mistakes and other.behaviour != result.behaviour
    assert other.behaviour == grade(grader, ("A.sum", "A.total"), "no-tanh").behaviour != ""


def test_form_counts_only_beside_the_core(grader):
    result = grade(grader, ("+ means", "+ means * 7"))
    passed = [check.title for check in result.checks if check.status == "passed"]
    assert (passed, result.score) == (["no edges", "shape"], 10)


def test_a_group_of_unexplained_answers_becomes_a_mistake(grader, tmp_path):
    ways = [("+ means", "- means"), ("A @ H", "-(A.double() @ H.double())")]
    keys = {grade(grader, way).behaviour for way in ways}
    assert len(keys) == 1 and keys != {grade(grader, ("+ means", "- 2 * means")).behaviour}
    results = []
    for added in ["", "# %% mistake: minus cost=0.4\n# A sign.\n# - + means\n# + - means\n"]:
        lab = make(tmp_path, BANK + added)
        with Grader(lab, jobs=1, trusted=True, runs=Runs(lab, False)) as later:
            results.append(grade(later, ways[1]))
    assert {results[0].behaviour} == keys
    assert [(each.mistakes, each.score) for each in results] == [([], 10), (["minus"], 60)]


@pytest.mark.parametrize("mistakes", [["loner"], ["own-weight"]])
def test_gradescope_adds_up_to_the_same_score(grader, mistakes):
    public, full = (grade(grader, *mistakes, public_only=only) for only in (True, False))
    results = render(grader.assignment, {"smooth": 40}, {"smooth": public}, {"smooth": full}, [])
    early, late = json.loads(results)["tests"]
    assert early["score"] == sum(check.score for check in public.checks)
    assert early["score"] + late["score"] == json.loads(results)["score"] == full.score
    assert "loner" not in early["output"]


@pytest.mark.parametrize("mistakes", [["sum", "no-tanh"], ["sum", "own-weight", "no-tanh"]])
def test_a_handout_names_mixes_without_their_code(grader, tmp_path, mistakes):
    outputs = grader.public_outputs(grader.assignment.exercises[0])
    assert b"0.6 * H" not in outputs and b"About loner" not in outputs
    outputs_file(tmp_path, "smooth").parent.mkdir(parents=True)
    outputs_file(tmp_path, "smooth").write_bytes(gzip.compress(outputs))
    reference = StoredReference(tmp_path, "smooth")
    trial = trials.Trial(Trusted(answer(*mistakes), ["smooth"]), reference)
    suite = runpy.run_path(grader.assignment.public_tests / "test_smooth.py")
    for test in (trials.Test(**each) for each in grader.tests() if each["public"]):
        trial.begin(test)
        with pytest.raises(Failure) as failure:
            suite[f"test_{test.title}"](trial.expect)
        trial.record(test, failure.value)
    assert trial.result().mistakes == mistakes and reference.scale == 10
    assert as_text(trial.result()).startswith("Likely mistake (costs 50%): About sum.")


def test_scoring_by_tests_and_banks_without_costs(tmp_path):
    lab = make(tmp_path, settings='scoring = "tests"')
    assert {each.cost for each in read_bank(lab, lab.exercises[0]).mistakes} == {None}
    with Grader(lab, jobs=1, trusted=True) as grader:
        result = grade(grader, "loner")
    passed = sum(check.score for check in result.checks)
    assert (result.mistakes, result.score, result.deductions) == (["loner"], passed, [])
    assert passed >= 50


def test_a_skip_mark_is_refused(tmp_path):
    hidden = "import pytest\n\n@pytest.mark.skip" + HIDDEN
    refusal = pytest.raises(KitError, match="test_loner is marked `skip`")
    with refusal, Grader(make(tmp_path, hidden=hidden), jobs=1, trusted=True) as grader:
        grader.tests()


def test_verify_finds_a_mix_that_beats_its_parts_and_points_for_zeros(tmp_path):
    bank = "".join(
        f"# %% mistake: {id} cost={cost}\n# A hint.\n# - {old}\n# + {new}\n"
        for id, cost, old, new in [
            ("twice", 0.8, "A @ H", "2 * A @ H"),
            ("thrice", 0.5, "+ means", "+ 3 * means"),
            ("six-times", 0.1, "/ degrees", "/ degrees * 6"),
        ]
    )
    bank += "".join(f"# %% right: r{n}\n# - 0.3 * H\n# + 0.3 * H * {n} / {n}\n" for n in (2, 4, 8))
    lab = make(tmp_path, bank, HIDDEN.replace(", law=True", ""))
    with Grader(lab, jobs=1, trusted=True) as grader:
        faults = "\n".join(check_grading(lab, lab.exercises[0], grader))
    assert "smooth_bank.py: twice and thrice together score 90, more than one" in faults
    assert "zeros of the right shape earns 10 points; give the hidden test `shape`" in faults

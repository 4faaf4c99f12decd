"""`autograder similar`: what counts as evidence of a copy, and what does not."""

import json
import random

import pytest
import real_class
from disguises import disguised
from helpers import ROOT, solved
from hypothesis import given, settings, strategies
from typer.testing import CliRunner

from autograder.authoring.sample_class import hand_in_modules, hand_in_notebook
from autograder.book.records import read_standings
from autograder.cli import app
from autograder.course.bank import read_bank
from autograder.course.parameters import drawn_values, read_source, write_values
from autograder.course.settings import load_assignment
from autograder.records.results import save_result
from autograder.staff.report import write_reports
from autograder.staff.similarity import comparison
from autograder.staff.similarity.comparison import Comparison
from autograder.staff.similarity.shapes import shapes_of
from autograder.submission.work import Work, read_work
from gnnkit.result import ExerciseResult

HW1 = load_assignment(ROOT, "hw1")
NAMES = [name for each in HW1.exercises for name in each.defines]
STYLES = {e.id: [each.source for each in read_bank(HW1, e).right_answers] for e in HW1.exercises}
ONE_LINERS = {
    "mean_layer": "def mean_layer(A, H, W, B):\n    return W * A @ H / A.sum(1, True) + B * H",
    "lazy_layer": "def lazy_layer(A, H):\n    return (H + A @ H / A.sum(1, keepdim=True)) / 2",
    "bfs_layer": "def bfs_layer(A, h):\n    return ((A @ h + h) > 0).float()",
}
ORIGINAL = {
    "gcn_norm": """
import torch

def inverse_root(values):
    return torch.exp(-0.5 * torch.log(values))

def gcn_norm_dense(edge_index, num_nodes):
    flat = torch.zeros(num_nodes * num_nodes)
    places = edge_index[0] * num_nodes + edge_index[1]
    flat.index_fill_(0, places, 1.0)
    flat[:: num_nodes + 1] += 1
    grid = flat.reshape(num_nodes, -1)
    root = inverse_root(grid.count_nonzero(dim=0).float())
    return torch.einsum("i,ij,j->ij", root, grid, root)
""",
    "masks": """
import random
import torch

def build_masks(num_nodes, labelled_fraction=0.2, seed=52):
    dice = random.Random(seed * 7 + 1)
    left = int(num_nodes * labelled_fraction)
    flags = []
    for node in range(num_nodes):
        take = dice.random() * (num_nodes - node) < left
        left -= take
        flags.append(take)
    return torch.tensor(flags), torch.tensor([not flag for flag in flags])
""",
}


def disguise(answers, seed=0):
    return {id: disguised(code, NAMES, random.Random(seed)) for id, code in answers.items()}


@pytest.fixture
def hw(course):
    """With 40 honest students, who write the same one-liners and mix a few styles."""
    assignment = load_assignment(course, "hw1")
    for number in range(40):
        answers = {id: STYLES[id][number % len(STYLES[id])] for id in ("by_hand", "gcn_layer")}
        hand_in_modules(assignment.submitted(f"honest{number}"), answers | ONE_LINERS)
    return assignment


def hand_in(hw, **work):
    for student, answers in work.items():
        hand_in_modules(hw.submitted(student), answers)


def pairs(hw):
    return [(each.first.student, each.second.student) for each in Comparison(hw).pairs]


def store_result(hw, student, **lazy_layer):
    exercises = {each.id: ExerciseResult(0, each.points, "unanswered") for each in hw.exercises}
    exercises["lazy_layer"] = ExerciseResult(0, 15, "failed", **lazy_layer)
    save_result(hw, Work.of(hw, student, read_work(hw.submitted(student))).result(exercises))


CODE = [*ORIGINAL.values(), *map(solved, STYLES), *(s for each in STYLES.values() for s in each)]


@settings(max_examples=150)
@given(strategies.sampled_from(CODE), strategies.integers(0, 1000))
def test_no_disguise_changes_the_shapes(code, seed):
    assert shapes_of(disguised(code, NAMES, random.Random(seed))).keys() == shapes_of(code).keys()


def test_idle_lines_change_no_shape():
    padded = ORIGINAL["masks"].replace(
        "    flags = []", "    n = 2**9\n    print(seed)\n    flags = []"
    )
    assert shapes_of(padded).keys() == shapes_of(ORIGINAL["masks"]).keys()


def test_other_code_has_other_shapes():
    ours, theirs = (shapes_of(each).keys() for each in (ORIGINAL["masks"], solved("masks")))
    assert len(ours & theirs) < 0.2 * len(ours)


def test_a_disguised_copy_in_a_notebook_is_the_only_pair(hw, monkeypatch):
    hand_in(hw, ada=ORIGINAL | ONE_LINERS)
    hand_in_notebook(hw.submitted("bob"), hw.handout_notebook, disguise(ORIGINAL | ONE_LINERS))
    monkeypatch.chdir(hw.root)
    done = CliRunner().invoke(app, ["similar", "hw1", "--json", "out.json"])
    assert "ada and bob" in done.output and "reason to look" in done.output
    (pair,) = json.loads((hw.root / "out.json").read_bytes())
    assert pair["students"] == ["ada", "bob"]
    assert {id: each["likeness"] for id, each in pair["exercises"].items()} == dict.fromkeys(
        ORIGINAL, 1
    )
    assert not (hw.root / "results").exists() and not (hw.root / "gradebook.db").exists()


def test_a_copy_is_found_in_a_helper_module_and_under_other_imports(hw):
    moved = ORIGINAL["masks"].replace("import random", "from random import Random as Dice")
    moved = moved.replace("random.Random", "Dice").replace("build_masks", "draw")
    caller = "from tools import draw\ndef build_masks(n, f=0.2, s=52):\n    return draw(n, f, s)"
    hand_in(hw, ada={"masks": ORIGINAL["masks"]}, bob={"masks": caller, "tools": moved})
    assert pairs(hw) == [("ada", "bob")]


@pytest.mark.parametrize("size", [0, 1, 2, 3, 5])
def test_the_handouts_code_and_blank_work_are_no_evidence(course, size):
    hw = load_assignment(course, "hw1")
    for number in range(size):
        hand_in_notebook(
            hw.submitted(f"s{number}"), hw.handout_notebook, {"masks": "def build_masks(:"}
        )
    found = Comparison(hw)
    assert (found.pairs, found.like_solutions, found.left_out) == ([], [], size)


def test_a_small_class_shows_its_copy_and_not_its_one_liners(course):
    hw = load_assignment(course, "hw1")
    hand_in(hw, ada=ORIGINAL | ONE_LINERS, bob=disguise(ORIGINAL | ONE_LINERS), cy=ONE_LINERS)
    assert pairs(hw) == [("ada", "bob")]


def test_a_group_is_no_pair_but_a_copy_of_its_work_is(hw):
    (hw.root / "groups.csv").write_text("id,group\nada,one\nbob,one\ncy,one\n")
    hand_in(hw, ada=ORIGINAL, bob=ORIGINAL, cy=ORIGINAL | ONE_LINERS)
    assert pairs(hw) == []
    hand_in(hw, dee=disguise(ORIGINAL))
    assert pairs(hw) == [("ada", "dee"), ("cy", "dee")]
    assert Comparison(hw).pairs[0].first.teammates == ["bob"]


@pytest.mark.parametrize("wrong", [{"mistakes": ["odd"], "hints": ["Odd."]}, {"behaviour": "1f"}])
def test_a_rare_mistake_is_evidence_and_a_common_or_outdated_one_is_not(hw, wrong):
    def score():
        return Comparison(hw).pairs[0].score

    hand_in(hw, ada=ORIGINAL | ONE_LINERS, bob=ORIGINAL | ONE_LINERS)
    before = score()
    for student in ("ada", "bob"):
        store_result(hw, student, **wrong)
    assert score() > before + 5
    for number in range(5):
        store_result(hw, f"honest{number}", **wrong)
    assert score() == before
    for number in range(5):
        (hw.submitted(f"honest{number}") / "new.txt").write_text("Handed in since grading.")
    assert score() > before + 5


def test_pasted_solutions_are_found_however_many_paste_them(hw):
    write_values(hw, drawn_values(hw, seed=1))
    public = {id: solved(id) for id in STYLES}
    own = {id: read_source(hw, hw.solutions / f"{id}.py") for id in STYLES}
    hand_in(hw, marks={"by_hand": solved("by_hand")}, own=disguise(own))
    hand_in(hw, short=disguise({"bfs_layer": solved("bfs_layer")}))
    hand_in(hw, **{f"public{number}": disguise(public, number) for number in range(30)})
    found = {each.entry.student: each for each in Comparison(hw).like_solutions}
    assert found.keys() == {"marks", "own", *(f"public{number}" for number in range(30))}
    assert [student for student, each in found.items() if each.has_mark] == ["marks"]
    for student, source in {
        "own": "the course's solution",
        "public0": "the public solution",
    }.items():
        assert {each.exercise: each.source for each in found[student].matches}["gcn_norm"] == source


def test_the_class_page_alone_shows_it_and_code_stays_text(hw):
    hand_in(
        hw,
        ada=ORIGINAL,
        bob=ORIGINAL
        | {"masks": ORIGINAL["masks"].replace("[]", f"[]  # </pre>{real_class.MARKUP}")},
    )
    store_result(hw, "bob")
    index = write_reports(hw, read_standings(hw))
    page = index.read_text("utf-8")
    assert "ada and bob" in page and "reason to look" in page
    assert "<mark>    flat.index_fill_(0, places, 1.0)</mark>" in page
    assert "&lt;/pre&gt;&lt;script&gt;" in page and "<script>" not in page
    own_page = (index.parent / "students/bob.html").read_text("utf-8")
    assert "alike" not in own_page and "ada " not in own_page


def test_a_large_class_s_report_shows_the_last_comparison_and_says_so(hw, monkeypatch):
    def class_page():
        return write_reports(hw, read_standings(hw)).read_text("utf-8")

    monkeypatch.setattr(comparison, "MOST_COMPARED_BY_REPORT", 10)
    hand_in(hw, ada=ORIGINAL, bob=ORIGINAL)
    assert "ada and bob" not in (page := class_page()) and "autograder similar hw1" in page
    comparison.write_page(hw, Comparison(hw))
    assert "ada and bob" in (page := class_page()) and "autograder similar hw1" in page


def test_all_that_goes_wrong_in_a_real_class_can_be_compared(course):
    hw = load_assignment(course, "hw1")
    cases = real_class.cases(course)
    for student, case in cases.items():
        real_class.hand_in(hw.submitted(student), case.files)
    found = Comparison(hw)
    answered = {student for student, case in cases.items() if not case.is_blank}
    assert answered <= {each.student for each in found.entries}
    assert "<script" not in comparison.write_page(hw, found).read_text("utf-8")

"""A course that the first release made, graded and marked."""

import csv
import shutil

import pytest
from helpers import edit, grade_by_hand
from small_course import first_release_course

from autograder.book.grading import grade_class
from autograder.book.records import accept, read_standings
from autograder.course.settings import load_assignment
from autograder.lms.export import export

pytestmark = pytest.mark.slow


def table(file):
    with file.open(encoding="utf-8-sig", newline="") as rows:
        return {row["student"]: row for row in csv.DictReader(rows)}


def exported(hw):
    export(hw, read_standings(hw), "csv", hw.root / "now.csv")
    return table(hw.root / "now.csv")


def grade(hw):
    return grade_class(hw, hw.students(), jobs=1)


def test_it_exports_the_same_before_and_after_a_regrade(tmp_path):
    hw = load_assignment(first_release_course(tmp_path / "GNN [2027] #1 100%20?"), "hw1")
    (hw.root / "gradebook.db").rename(tmp_path / "GNN [2027] #1 100 ")  # where that release put it
    then = table(hw.root / "exported.csv")
    assert [row["total"] for row in then.values()] == ["18", "19", "12.5", "13", "", ""]

    def assert_as_then():
        now = exported(hw)
        assert {s: {key: now[s][key] for key in row} for s, row in then.items()} == then
        marked = next(each for each in read_standings(hw) if each.student == "marked")
        assert marked.comments == {"why_max": "Name a graph."}

    assert_as_then()
    run = grade(hw)
    assert (run.graded, run.moved, run.penalties) == (6, {}, {})
    # That release took a zero for final while a PDF could hold the answer.
    assert "waiting  on-paper: staff must look at by_hand" in "\n".join(run.summary())
    assert accept(hw, ["on-paper"]) == {("on-paper", "by_hand"): 0}
    assert_as_then()

    # A mended typo in the lesson runs nothing, and holds nobody.
    for file in (hw.source / "lesson.md", hw.handout_notebook):
        edit(file, "what its neighbours know", "all that its neighbours know")
    assert_as_then()
    assert grade(hw).graded == 0
    assert_as_then()

    # An answer may use the lesson's code, so all work is read again.
    edit(hw.handout_notebook, "import torch", "import math, torch")
    run = grade(hw)
    assert (run.graded, run.answers_run) == (6, 0)

    edit(hw.hidden_tests / "test_by_hand.py", "\n", "\n# A changed suite.\n")
    assert {row["state"] for row in exported(hw).values()} == {"ungraded"}


@pytest.mark.parametrize("has_results", [True, False])
def test_its_marks_stay_only_on_what_was_marked(tmp_path, has_results):
    hw = load_assignment(first_release_course(tmp_path), "hw1")
    grade_by_hand(hw.root, "unmarked", "why_max", 2)
    edit(hw.submitted("late") / "hw1.ipynb", "It ignores", "It divides by")
    edit(hw.submitted("marked") / "hw1.ipynb", "14 / 3", "14")
    (hw.submitted("on-paper") / "answers.pdf").write_text("%PDF-1.4 another")
    if not has_results:
        shutil.rmtree(hw.root / "results")
    assert set(grade(hw).moved) == {"marked"}
    states = {each.student: each.parts["why_max"].state for each in read_standings(hw)}
    assert states == {
        "late": "stale",
        "marked": "marked",
        "on-paper": "stale",
        "overridden": "automatic",
        "resubmitted": "stale",
        "unmarked": "marked",
    }
    assert exported(hw)["overridden"]["total"] == "13"

"""Every assignment is fit for release, and its solved notebook passes the handout's tests."""

import shutil

import pytest
from helpers import ROOT, run

from autograder.authoring.sample_class import hand_in_notebook
from autograder.course.bank import read_bank
from autograder.course.settings import assignment_names, load_assignment

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("name", assignment_names(ROOT))]


def test_verify(name):
    shown = run("autograder", "verify", name, "--jobs=1", cwd=ROOT).stdout
    assert f"{name} handout: ok" in shown and f"{name} lesson: ok" in shown


def test_the_solved_notebook_passes_pytest(name, tmp_path):
    assignment = load_assignment(ROOT, name)
    folder = shutil.copytree(assignment.handout, tmp_path / name)
    answers = {each.id: read_bank(assignment, each).solution for each in assignment.exercises}
    hand_in_notebook(folder, assignment.handout_notebook, answers)
    assert run("pytest", cwd=folder).stdout.count(f"({name}.ipynb, cell ") == len(answers)

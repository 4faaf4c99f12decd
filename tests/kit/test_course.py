"""Every assignment is fit for release, and its notebook runs top to bottom."""

import json
import shutil

import nbclient
import nbformat
import pytest
from helpers import ROOT, run, solved

from autograder.authoring.sample_class import hand_in_notebook
from autograder.course.settings import assignment_names, load_assignment

pytestmark = pytest.mark.parametrize("name", assignment_names(ROOT))


def test_verify(name):
    assert f"{name} handout: ok" in run("autograder", "verify", name, cwd=ROOT).stdout


def shown_by(notebook):
    book = nbformat.read(notebook, 4)
    place = {"metadata": {"path": notebook.parent}}
    nbclient.NotebookClient(book, timeout=200, resources=place).execute()
    widgets = json.dumps(book.metadata.get("widgets"))
    assert "OutputModel" not in widgets  # with one, nbclient hangs now and then
    outputs = [output for cell in book.cells for output in cell.get("outputs", [])]
    return "\n".join(each.get("text") or each["data"].get("text/plain", "") for each in outputs)


def test_the_untouched_notebook_runs(name, tmp_path):
    assignment = load_assignment(ROOT, name)
    shown = shown_by(shutil.copytree(assignment.handout, tmp_path / name) / f"{name}.ipynb")
    assert shown.count("not answered yet") == len(assignment.exercises)
    assert "This cell waits for" in shown


def test_the_solved_notebook_runs_and_passes_pytest(name, tmp_path):
    assignment = load_assignment(ROOT, name)
    folder = shutil.copytree(assignment.handout, tmp_path / name)
    answers = {each.id: solved(each.id, name) for each in assignment.exercises}
    hand_in_notebook(folder, assignment.handout_notebook, answers)
    shown = shown_by(folder / f"{name}.ipynb")
    assert shown.count(": correct") + shown.count(": form is fine") == len(answers)
    assert "This cell waits for" not in shown and "<Figure" in shown
    assert run("pytest", cwd=folder).stdout.count(f"({name}.ipynb, cell ") == len(answers)

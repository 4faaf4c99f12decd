"""Adds the marking guides, and the student's whole text and documents, to the formgrader's page.

They are added while the page is served, so no stored notebook, and no feedback, can hold a guide.
"""

from pathlib import Path, PurePosixPath
from typing import Any

from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from autograder.course.questions import read_questions
from autograder.course.settings import Assignment, load_assignment
from autograder.records.results import load_result
from autograder.staff.pages import TEMPLATES
from autograder.submission.digests import is_same_work
from autograder.submission.documents import Document
from autograder.submission.work import Work, read_work

_CELLS: Any = TEMPLATES.get_template("formgrader.html").module


class AddWhatStaffSee(Preprocessor):
    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        if "submission_id" in resources:  # only the formgrader gives one
            root = Path(resources["metadata"]["path"]).parents[2]  # of autograded/<student>/<hw>/
            name, student = resources["assignment_id"], resources["student"]
            if (root / "source" / name / "assignment.toml").exists():
                nb.cells = _for_staff(nb.cells, load_assignment(root, name), student)
        return nb, resources


def _for_staff(cells: list[NotebookNode], assignment: Assignment, student: str) -> list[Any]:
    files, result = read_work(assignment.submitted(student)), load_result(assignment, student)
    if not (result and is_same_work(result.work_digest, files)):
        # A score that is entered now is for the work that was graded, so show no other.
        return [new_markdown_cell(_as_source(_CELLS.has_changed())), *cells]
    work, questions = Work.of(assignment, student, files), read_questions(assignment)
    documents = [
        (PurePosixPath(name).suffix, Document.of(name, content))
        for name, content in work.documents.items()
    ]
    shown = [new_markdown_cell(_as_source(_CELLS.the_rest(work.other_text, documents)))]
    for cell in cells:
        shown.append(cell)
        id = cell.metadata.get("nbgrader", {}).get("grade_id")
        if id in work.written:
            cell.source = _as_source(_CELLS.answer(work.written[id]))
        if id in questions:
            shown.append(new_markdown_cell(_as_source(_CELLS.guide(questions[id]))))
    return shown


def _as_source(html: str) -> str:
    """Of a Markdown cell that shows this as it is, untouched by Markdown and MathJax."""
    one_line = str(html).replace("\n", "&#10;")
    return f'<div class="tex2jax_ignore mathjax_ignore">{one_line}</div>'

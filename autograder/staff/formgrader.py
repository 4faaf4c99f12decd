"""Adds the marking guides and the student's documents to the formgrader's page.

They are added while the page is served, so no stored notebook, and no feedback, can hold a guide.
"""

from pathlib import Path, PurePosixPath
from typing import Any

from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from autograder.book.notebook import html_block
from autograder.course.questions import read_questions
from autograder.course.settings import load_assignment
from autograder.staff.pages import TEMPLATES
from autograder.submission.documents import Document
from autograder.submission.work import Work, read_work


class AddWhatStaffSee(Preprocessor):
    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        if "submission_id" not in resources:  # only the formgrader gives one
            return nb, resources
        root = Path(resources["metadata"]["path"]).parents[2]  # of autograded/<student>/<hw>/
        name, student = resources["assignment_id"], resources["student"]
        if not (root / "source" / name / "assignment.toml").exists():
            return nb, resources
        assignment = load_assignment(root, name)
        macros: Any = TEMPLATES.get_template("formgrader.html").module
        work = Work.of(assignment, student, read_work(assignment.submitted(student)))
        documents = [
            (PurePosixPath(file).suffix, Document.of(file, content))
            for file, content in work.documents.items()
        ]
        questions, cells = read_questions(assignment), []
        if documents:
            cells.append(new_markdown_cell(html_block(macros.documents(documents))))
        for cell in nb.cells:
            cells.append(cell)
            if question := questions.get(cell.metadata.get("nbgrader", {}).get("grade_id")):
                cells.append(new_markdown_cell(html_block(macros.guide(question))))
        nb.cells = cells
        return nb, resources

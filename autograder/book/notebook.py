"""The notebook that the formgrader shows: the course's own handout, with a student's work in it.

Of the student's files only text goes in, escaped. staff/formgrader.py adds the rest to the page.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.storage import write_atomically
from autograder.submission.result import Result
from autograder.submission.work import read_receipt
from gnnkit.checking.feedback import VERDICTS, as_html, preformatted

_parse = cache(json.loads)


def _handout(assignment: Assignment) -> dict[str, Any]:
    file = assignment.handout_notebook
    notebook: dict[str, Any] = _parse(file.read_bytes()) if file.exists() else {"cells": []}
    if not {each.id for each in assignment.exercises} <= set(map(_grade_id, notebook["cells"])):
        raise KitError(f"{file} is missing or outdated; run `autograder build {assignment.name}`.")
    return notebook


def _grade_id(cell: dict[str, Any]) -> str:
    return str(cell["metadata"].get("nbgrader", {}).get("grade_id", ""))


def question_points(assignment: Assignment) -> dict[str, float]:
    cells = [cell for cell in _handout(assignment)["cells"] if cell["cell_type"] == "markdown"]
    return {_grade_id(c): c["metadata"]["nbgrader"]["points"] for c in cells if _grade_id(c)}


def write_graded_notebook(assignment: Assignment, result: Result, only_if_missing: bool) -> None:
    folder = assignment.root / "autograded" / result.student / assignment.name
    file = folder / assignment.handout_notebook.name
    if not (only_if_missing and file.exists()):
        handout = _handout(assignment)
        cells = [_filled_in(cell, result) for cell in handout["cells"]]
        remarks = [preformatted(flag) for flag in result.flags]
        remarks += [preformatted(f"{id} waits: {cause}") for id, cause in result.holds.items()]
        if remarks:
            source = "".join(remarks)
            cells.insert(0, {"cell_type": "markdown", "id": "x", "metadata": {}, "source": source})
        write_atomically(file, json.dumps({**handout, "cells": cells}).encode())
    copy_receipts(assignment, result.student, folder)


def copy_receipts(assignment: Assignment, student: str, folder: Path) -> None:
    """nbgrader tells by these which submission a notebook or a feedback page is for."""
    for name in ("timestamp.txt", "submission_secret.txt"):
        receipt = read_receipt(assignment.submitted(student), name)
        if receipt is None:
            (folder / name).unlink(missing_ok=True)
        elif receipt != read_receipt(folder, name):
            write_atomically(folder / name, receipt)


def _filled_in(cell: dict[str, Any], result: Result) -> dict[str, Any]:
    id = _grade_id(cell)
    if id in result.written:
        return {**cell, "source": preformatted(result.written[id] or "(no text here)")}
    if answer := result.exercises.get(id):
        origin = f"# From {answer.origin!r}\n" if answer.origin else "# No answer was found."
        return {**cell, "source": origin + answer.code}
    if answer := result.exercises.get(id.removesuffix("_check")):
        heading = f"Automatic score {answer.score:g}: {VERDICTS[answer.status]}"
        data = {"text/html": as_html(answer, heading), "text/plain": heading}
        return {**cell, "outputs": [{"output_type": "display_data", "metadata": {}, "data": data}]}
    return cell

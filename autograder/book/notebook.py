"""The notebook that the formgrader and nbgrader's feedback show: the handout, filled in.

It is made from the course's own handout. Of the student's files only text goes in, escaped.
"""

import json
from functools import cache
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
        other_text = result.other_text and f"Other text in this submission:\n\n{result.other_text}"
        if remarks := "".join(map(preformatted, filter(None, [*result.flags, other_text]))):
            cells.insert(0, {"cell_type": "markdown", "id": "x", "metadata": {}, "source": remarks})
        write_atomically(file, json.dumps({**handout, "cells": cells}).encode())
    for name in ("timestamp.txt", "submission_secret.txt"):  # release_feedback reads them here
        receipt = read_receipt(assignment.submitted(result.student), name)
        if receipt is None:
            (folder / name).unlink(missing_ok=True)
        elif receipt != read_receipt(folder, name):
            write_atomically(folder / name, receipt)


def _filled_in(cell: dict[str, Any], result: Result) -> dict[str, Any]:
    id = _grade_id(cell)
    if id in result.written:
        return {**cell, "source": preformatted(result.written[id] or "(no answer)")}
    if answer := result.exercises.get(id):
        origin = f"# From {answer.origin!r}\n" if answer.origin else "# No answer was found."
        return {**cell, "source": origin + answer.code}
    if answer := result.exercises.get(id.removesuffix("_check")):
        heading = f"{answer.score:g} of {answer.max_score:g}: {VERDICTS[answer.status]}"
        data = {"text/html": as_html(answer, heading), "text/plain": heading}
        return {**cell, "outputs": [{"output_type": "display_data", "metadata": {}, "data": data}]}
    return cell

"""Reads what the first release stored. It kept no record of what a mark was given for."""

import hashlib
import html
import json
import re

from autograder.course.settings import Assignment
from autograder.storage import files_under
from autograder.submission.digests import is_same_work
from autograder.submission.result import Result
from autograder.submission.work import Work, read_work

_OTHER_TEXT = "Other text in this submission:"


def is_from_first_release(result: Result) -> bool:
    return "-" in result.rubric_digest


def first_release_tests(assignment: Assignment) -> str:
    """The digest that it took of the tests, so that its results stand until those change."""
    exercises = ", ".join(
        _as_it_wrote(each, "Exercise", "id defines points barred") for each in assignment.exercises
    )
    limits = _as_it_wrote(
        assignment.settings.limits, "Limits", "call_seconds load_seconds memory_mb"
    )
    digest = hashlib.sha256(f"[[{exercises}], {limits}]".encode())
    suites = [assignment.solutions, assignment.hidden_tests, assignment.public_tests]
    for folder in [*suites, assignment.support]:
        for name, content in files_under(folder, folder).items():
            digest.update(f"{name} {len(content)}".encode() + content)
    return digest.hexdigest()[:32]


def _as_it_wrote(table: object, kind: str, fields: str) -> str:
    values = ", ".join(f"{name}={getattr(table, name)!r}" for name in fields.split())
    return f"{kind}({values})"


def unchanged_answers(
    assignment: Assignment, before: Result | None, work: Work, result: Result
) -> set[str]:
    """The ids of the answers that are provably those that the first release showed to staff."""
    if before and not is_from_first_release(before):
        return set()
    if before and is_same_work(before.work_digest, read_work(assignment.submitted(work.student))):
        return set(result.automatic_scores())
    if before:
        texts, other_text = before.answer_texts(), before.other_text
    else:
        texts, other_text = _formgrader_texts(assignment, work.student)
    other_text = re.sub(r"(?im)^\[.+\.(md|txt)\]$", "", other_text)  # it named each file
    now = result.answer_texts()
    same = {id for id in now if id in texts and now[id].split() == texts[id].split()}
    # Of a document, only the name was kept.
    if work.documents or result.other_text.split() != other_text.split():
        same -= result.written.keys()
    return same - result.holds.keys()


def _formgrader_texts(assignment: Assignment, student: str) -> tuple[dict[str, str], str]:
    """The answers and the other text in its notebook, for where results/ has been deleted."""
    folder = assignment.root / "autograded" / student / assignment.name
    try:
        cells = json.loads((folder / assignment.handout_notebook.name).read_bytes())["cells"]
    except (OSError, ValueError):
        return {}, ""
    texts, other_text = {}, ""
    for cell in cells:
        id, source = cell["metadata"].get("nbgrader", {}).get("grade_id"), "".join(cell["source"])
        plain = html.unescape(re.sub(r"<[^>]*>", "", source))
        if id and cell["cell_type"] == "code":
            texts[id] = source.partition("\n")[2]  # the first line says where it was found
        elif id:
            texts[id] = "" if plain == "(no answer)" else plain
        elif cell.get("id") == "x":
            other_text = plain.partition(_OTHER_TEXT)[2]
    return texts, other_text

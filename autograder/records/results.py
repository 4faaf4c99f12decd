"""Stored results, and the fingerprints that tell whether they still hold."""

import hashlib
import re
from pathlib import Path

import msgspec

from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.judge.rubric import exercise_digests, kit_digest
from autograder.records.upgrade import first_release_tests
from autograder.storage import write_atomically
from autograder.submission.result import FORMAT, Result


def _file(assignment: Assignment, student: str) -> Path:
    return assignment.root / "results" / assignment.name / f"{student}.json"


def save_result(assignment: Assignment, result: Result) -> None:
    write_atomically(_file(assignment, result.student), msgspec.json.encode(result))


def load_result(assignment: Assignment, student: str) -> Result | None:
    """None where there is none to use: grading makes it again."""
    try:
        result = msgspec.json.decode(_file(assignment, student).read_bytes(), type=Result)
    except (FileNotFoundError, msgspec.DecodeError):
        return None
    if result.format > FORMAT:
        raise KitError(f"{_file(assignment, student)} was written by a newer kit; upgrade.")
    return result


def rubric_digest(assignment: Assignment) -> str:
    """Of all that decides a result, but for the submission: the tests, then the kit and lesson."""
    tests, rest = exercise_digests(assignment), [kit_digest(assignment), _lesson(assignment)]
    return f"{_digest(tests)}.{_digest(rest)}"


def _lesson(assignment: Assignment) -> list[object]:
    """The cells by which answers are found. Other prose is recognised in any of its versions."""
    cells = msgspec.json.decode(assignment.handout_notebook.read_bytes())["cells"]
    graded = {number for number, cell in enumerate(cells) if "nbgrader" in cell["metadata"]}
    prompts = {number - 1 for number in graded if cells[number]["cell_type"] == "markdown"}
    return [
        cell
        for number, cell in enumerate(cells)
        if cell["cell_type"] == "code" or number in graded | prompts
    ]


def current_tests(assignment: Assignment) -> set[str]:
    """What `tests_of` gives for a result that stands. A new kit or lesson leaves it standing."""
    return {_digest(exercise_digests(assignment)), first_release_tests(assignment)}


def tests_of(result: Result) -> str:
    return re.split(r"[.-]", result.rubric_digest)[0]


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:32]

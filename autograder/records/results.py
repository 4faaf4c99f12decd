"""Stored results, and the fingerprints that tell whether they still hold."""

import hashlib
from importlib.metadata import version
from pathlib import Path

import msgspec

import gnnkit
from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.storage import files_under, write_atomically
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
    """Of all that decides a grade, but for the submission. A new deadline changes nothing."""
    settings, notebook = assignment.settings, assignment.handout_notebook.read_bytes()
    suites = [assignment.solutions, assignment.hidden_tests, assignment.public_tests]
    tests = _digest([settings.exercises, settings.limits], [*suites, assignment.support])
    kit = [Path(__file__).parent.parent, Path(gnnkit.__file__).parent]
    return f"{tests}-{_digest([settings.preload, version('torch'), notebook], kit)}"


def has_other_tests(one_rubric: str, other_rubric: str) -> bool:
    """False where they differ only in the kit or the lesson."""
    return one_rubric.partition("-")[0] != other_rubric.partition("-")[0]


def _digest(values: list[object], folders: list[Path]) -> str:
    digest = hashlib.sha256(repr(values).encode())
    for folder in folders:
        for name, content in files_under(folder, folder).items():
            digest.update(f"{name} {len(content)}".encode() + content)
    return digest.hexdigest()[:32]

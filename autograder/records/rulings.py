"""What staff have decided about a student's assignment as a whole."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from msgspec import Struct

from autograder.course.settings import Assignment
from autograder.records.groups import read_groups
from autograder.records.intake import read_intake
from autograder.records.lock import locked
from autograder.records.roster import load, save
from autograder.submission.digests import digest
from autograder.submission.work import read_work


class Ruling(Struct, omit_defaults=True):
    is_excused: bool = False
    is_zero_if_missing: bool = False
    discarded: str = ""  # the digest of graded work in spite of which that zero was accepted
    bonus: float = 0.0
    on_time: str = ""  # the digest of the work that staff say came in on time


class _Rulings(Struct):
    format: Literal[1] = 1
    students: dict[str, Ruling] = {}


def read_rulings(assignment: Assignment) -> dict[str, Ruling]:
    return load(_file(assignment), _Rulings).students


@contextmanager
def ruling_on(assignment: Assignment, students: list[str]) -> Iterator[dict[str, Ruling]]:
    """These students' rulings, to be changed. They are saved afterwards."""
    with locked(assignment):
        rulings = read_rulings(assignment)
        yield {student: rulings.setdefault(student, Ruling()) for student in students}
        save(_file(assignment), _Rulings(students=rulings))


def untimed(assignment: Assignment) -> list[str]:
    """Those for whom neither a timestamp nor the LMS says whether the work was late."""
    intakes = read_intake(assignment)
    return [
        student
        for student in assignment.students()
        if intakes[student].lateness == "unknown" and intakes[student].timestamp is None
    ]


def confirm_on_time(assignment: Assignment, students: list[str], is_on_time: bool) -> list[str]:
    """Gives those whom it covers: these students and their groups, if they have handed in."""
    groups = read_groups(assignment)
    members = [member for each in students if each in groups for member in groups[each].members]
    covered = sorted({*students, *members} & set(assignment.students()))
    with ruling_on(assignment, covered) as rulings:
        for student, ruling in rulings.items():
            ruling.on_time = digest(read_work(assignment.submitted(student))) if is_on_time else ""
    return covered


def _file(assignment: Assignment) -> Path:
    return assignment.root / "collected" / assignment.name / "rulings.json"

"""Reads a course's standings and enters marks, with nbgrader's gradebook as the store.

nbgrader takes two seconds to import, so it is imported only where the gradebook is written.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from traitlets.config import Config

from autograder.book.configuration import Configuration, load_configuration
from autograder.book.ledger import open_ledger
from autograder.book.notebook import question_points
from autograder.course.settings import Assignment
from autograder.records.lock import locked
from autograder.records.marking import Refusals, accept_held, apply_marks
from autograder.records.marks import Mark
from autograder.records.rulings import ruling_on
from autograder.records.standing import Standing
from autograder.records.standings import derive_standings
from autograder.records.term import TermStanding, term_standings

if TYPE_CHECKING:
    from autograder.book.gradebook import Gradebook


def read_standings(assignment: Assignment, config: Config | None = None) -> list[Standing]:
    """For everyone the course knows, checked against what is in submitted/ now. Writes nothing."""
    configuration = load_configuration(assignment.root, config)
    with configuration.database_errors():
        ledger = open_ledger(configuration.db_url, assignment.name)
    return derive_standings(assignment, _points(assignment), ledger, configuration.timing)


def read_term(assignments: list[Assignment]) -> list[TermStanding]:
    """An assignment for which nobody has handed anything in is not yet part of the term."""
    begun = [assignment for assignment in assignments if assignment.students()]
    return term_standings({assignment.name: read_standings(assignment) for assignment in begun})


def enter_marks(assignment: Assignment, marks: list[Mark]) -> Refusals:
    """In one transaction. Gives the marks that were left out, each with the reason."""
    with open_records(assignment) as records:
        standings = records.standings()
        with records.book.editing() as ledger:
            changes, refused = apply_marks(marks, standings, ledger)
            records.book.write(changes)
        records.update_views()
    return refused


def accept(assignment: Assignment, students: list[str]) -> dict[tuple[str, str], float | None]:
    """Makes these students' held scores final as they are. Gives them, by student and id.

    Where nothing was handed in, it makes the total zero for as long as nothing is.
    """
    with open_records(assignment) as records:
        chosen = [each for each in records.standings() if each.student in students]
        with records.book.editing() as ledger:
            changes = accept_held(chosen, ledger)
            records.book.write(changes)
        missing = [each.student for each in chosen if each.state == "missing"]
        with ruling_on(assignment, missing) as rulings:
            for student, ruling in rulings.items():
                ruling.is_zero_if_missing, ruling.discarded = True, ledger.graded_work(student)
        records.update_views()
    parts = {each.student: each.parts for each in chosen}
    return {(student, id): parts[student][id].automatic for student, id in changes}


@dataclass
class Records:
    """An assignment's records, open for writing."""

    assignment: Assignment
    book: "Gradebook"
    configuration: Configuration

    def standings(self) -> list[Standing]:
        book, timing = self.book, self.configuration.timing
        return derive_standings(self.assignment, book.points, book.ledger(), timing)

    def update_views(self) -> list[Standing]:
        """Brings what nbgrader shows up to date with the standings, and gives those."""
        from autograder.book.mirror import mirror

        standings = self.standings()
        mirror(self.assignment, self.book, standings)
        return standings


@contextmanager
def open_records(assignment: Assignment, config: Config | None = None) -> Iterator[Records]:
    from autograder.book.gradebook import open_gradebook

    with locked(assignment):
        configuration = load_configuration(assignment.root, config)
        with open_gradebook(assignment, _points(assignment), configuration) as book:
            yield Records(assignment, book, configuration)


def _points(assignment: Assignment) -> dict[str, float]:
    return {each.id: each.points for each in assignment.exercises} | question_points(assignment)

"""Copies standings into the gradebook, so that nbgrader's own views show them.

No standing is derived from what is written here, but for the due date of a course that has
since dropped its [deadline].
"""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from nbgrader.utils import parse_utc
from sqlalchemy import select, update

from autograder.book.gradebook import NOTEBOOKS, STUDENTS, SUBMISSIONS, Gradebook
from autograder.course.settings import Assignment
from autograder.records.marking import Changes
from autograder.records.roster import read_people
from autograder.records.standing import Standing
from autograder.submission.work import read_receipt
from gnnkit.checking.feedback import printable


def mirror(assignment: Assignment, book: Gradebook, standings: list[Standing]) -> None:
    """One whose work has changed keeps the old time, by which the formgrader tells that."""
    with book.editing() as ledger:
        if deadline := assignment.settings.deadline:
            book.entry.duedate = deadline.due_for().replace(tzinfo=None)
        submissions, changes = book.submissions(), Changes()
        for standing in standings:
            if not (standing.is_current and standing.student in submissions):
                continue
            _mirror_lateness(assignment, book, standing, submissions[standing.student])
            for id, entry in ledger.entries[standing.student].items():
                # A mark that a group shares is shown as the other members' automatic score.
                part = standing.parts[id]
                score = part.score if part.state == "marked" else part.automatic
                shown = replace(entry, automatic=score, is_flagged=part.is_waiting)
                if not entry.has_mark and shown != entry:
                    changes[standing.student, id] = shown
        book.write(changes)
        _mirror_names(assignment, book)


def _mirror_lateness(assignment: Assignment, book: Gradebook, standing: Standing, row: Any) -> None:
    timestamp, extension = _timestamp(assignment, standing.student), row.extension
    if (deadline := assignment.settings.deadline) and standing.due:
        extension = standing.due - deadline.due_for() or None
    if (row.timestamp, row.extension) != (timestamp, extension):
        change = update(SUBMISSIONS).values(timestamp=timestamp, extension=extension)
        book.db.execute(change.where(SUBMISSIONS.c.id == row.id))
    if (row.penalty or 0) != standing.penalty:
        change = update(NOTEBOOKS).values(late_submission_penalty=standing.penalty or None)
        book.db.execute(change.where(NOTEBOOKS.c.id == row.notebook))


def _timestamp(assignment: Assignment, student: str) -> datetime | None:
    """As nbgrader reads it, or the formgrader would say for ever that it needs autograding."""
    receipt = read_receipt(assignment.submitted(student), "timestamp.txt") or b""
    with suppress(ValueError, OverflowError):
        return parse_utc(receipt.decode("utf-8-sig", errors="replace").strip())
    return None


def _mirror_names(assignment: Assignment, book: Gradebook) -> None:
    """A name that staff gave to nbgrader stays."""
    people = read_people(assignment.root)
    for row in book.db.execute(select(STUDENTS)).all():
        if not (person := people.get(row.id)):
            continue
        values = {}
        if person.name and not (row.first_name or row.last_name):
            values["first_name"], values["last_name"] = _first_and_last(printable(person.name))
        if person.email and not row.email:
            values["email"] = printable(person.email)
        if values:
            clipped = {column: text[:128] for column, text in values.items()}
            book.db.execute(update(STUDENTS).values(clipped).where(STUDENTS.c.id == row.id))


def _first_and_last(name: str) -> tuple[str, str]:
    if "," in name:
        last, _, first = name.partition(",")
    else:
        first, _, last = name.rpartition(" ")
    return first.strip(), last.strip()

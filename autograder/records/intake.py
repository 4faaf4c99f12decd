"""What the LMS says of each student's work, apart from its files. Reading it writes nothing."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal

from autograder.course.settings import Assignment
from autograder.records.groups import Group, has_left_group, read_groups
from autograder.records.history import (
    History,
    Receipts,
    read_histories,
    receipt_text,
    receipts_of_copy,
    receipts_to_change,
)
from autograder.records.people import Person
from autograder.records.roster import moodle_system, read_known, read_people, read_roster
from autograder.records.sheet import Sheet
from autograder.records.table import Row, squash
from autograder.submission.digests import digest
from autograder.submission.work import read_work

DRAFT = "Moodle has this work only as a draft"
CHANGED = "Moodle's worksheet shows a later change to this work, so collect a new download"


@dataclass
class Intake:
    source: str = ""  # canvas, moodle, gradescope or folder; empty where nothing was collected
    timestamp: str | None = None  # the text of that receipt
    lateness: Literal["late", "on time", "unknown"] = "unknown"  # where no timestamp.txt tells
    is_excused: bool = False
    is_former_groups: bool = False  # the folder's work is that of a group which the student left
    holds: list[str] = field(default_factory=list)  # why the grade must wait, and the mend


def read_intake(assignment: Assignment) -> dict[str, Intake]:
    """By student. Counts what roster.csv says, also where `take_in` has not stored it yet."""
    histories, roster = read_histories(assignment), read_roster(assignment.root)
    people, rows = read_people(assignment.root), worksheet_rows(assignment, roster)
    groups = read_groups(assignment)
    intakes: dict[str, Intake] = defaultdict(Intake)
    for student in sorted({*histories, *assignment.students()}):
        history, person = histories.get(student, History()), people.get(student, Person(student))
        said = worksheet_says(rows[student], history) if student in rows else {}
        has_left = has_left_group(student, history, groups)
        if history.copied_from and not has_left:
            said |= receipts_of_copy(assignment, history.copied_from, history)
        intakes[student] = _intake(assignment, person, history, said)
        intakes[student].is_former_groups = has_left
    for student, is_excused in excusals(assignment, roster).items():
        intakes[student].is_excused |= is_excused
    for student in roster.groups_among(people) & intakes.keys() if roster else ():
        intakes[student].holds.append("this is a Moodle group's work: collect the download again")
    for student, doubt in _group_doubts(assignment, groups).items():
        intakes[student].holds.append(doubt)
    return dict(intakes)


def _intake(assignment: Assignment, person: Person, history: History, said: Receipts) -> Intake:
    folder = assignment.submitted(person.student)
    names = "timestamp.txt", "late.txt", "held.txt"
    receipts = {name: receipt_text(folder / name) for name in names}
    receipts |= receipts_to_change(folder, history, said)
    intake = Intake(history.source, receipts["timestamp.txt"], is_excused=history.is_excused)
    if not history.source and moodle_system(assignment.name) in person.accounts:
        intake.source = "moodle"
    if receipts["late.txt"] is not None:
        intake.lateness = "late"
    elif "late.txt" in history.receipts | said:  # the LMS says so, or staff deleted the file
        intake.lateness = "on time"
    if (reason := receipts["held.txt"]) is not None:
        reason = " ".join(reason.split()) or "staff hold this work"
        intake.holds.append(f"{reason}: to count it as it is, delete held.txt in its folder")
    if doubt := _extension_in_doubt(assignment, person, history):
        intake.holds.append(doubt)
    return intake


def _extension_in_doubt(assignment: Assignment, person: Person, history: History) -> str | None:
    """A penalty must not be taken for days that the LMS has granted."""
    deadline = assignment.settings.deadline
    granted, time = history.lms_due, history.ranks.get("time")
    if not (deadline and deadline.has_penalties and granted and time):
        return None
    ids = [person.student, *person.ids]
    if any(id.casefold() in deadline.extensions for id in ids):
        return None
    due = deadline.due_for(*ids).timestamp()
    # Canvas ends a day at 23:59:59, where assignment.toml is apt to say 23:59:00.
    if time <= due + 60 * deadline.grace_minutes or granted.timestamp() < due + 60:
        return None
    return (
        f"Canvas's deadline for this student is {granted:%Y-%m-%d %H:%M} UTC, later than the "
        "kit's: give their deadline under `deadline.extensions` in assignment.toml"
    )


def _group_doubts(assignment: Assignment, groups: dict[str, Group]) -> dict[str, str]:
    handed_in = set(assignment.students())
    doubts: dict[str, str] = {}
    for group in set(groups.values()):
        members = [member for member in group.members if member in handed_in]
        if len({digest(read_work(assignment.submitted(member))) for member in members}) > 1:
            doubts |= dict.fromkeys(
                group.members,
                f"the group {group.name} has differing work under {', '.join(members)}: leave in "
                "submitted/ only the folder that counts, and run `autograder grade`",
            )
    return doubts


def worksheet_rows(assignment: Assignment, sheet: Sheet | None) -> dict[str, Row]:
    """A Moodle worksheet's rows, for the students who were collected under their numbers."""
    if not sheet or sheet.kind != "moodle":
        return {}
    people, system = read_known(assignment.root).people, moodle_system(assignment.name)
    numbers = {student: person.accounts.get(system) for student, person in people.items()}
    rows = sheet.rows_by_student(people, system)
    return {s: row for s, row in rows.items() if numbers.get(s) == row["identifier"]}


def worksheet_says(row: Row, history: History) -> Receipts:
    """Moodle's zip has no times and holds drafts too, so its worksheet must tell."""
    status, version = row.get("status", ""), history.version
    # A row that vouched for one version says nothing of a resubmission.
    is_of_this_work = history.vouched.get(time_of_work(row), version) == version
    is_submitted = status.startswith("Submitted") and is_of_this_work
    said: Receipts = {}
    if re.search(r"\b(late|overdue)\b", status):
        said["late.txt"] = ""
    elif is_submitted and "late.txt" not in history.receipts:  # an older sheet pardons nobody
        said["late.txt"] = None
    if shows_later_change(row, history) or history.receipts.get("held.txt") == CHANGED:
        said["held.txt"] = CHANGED  # which only a later download takes back
    elif status.startswith("Draft"):
        said["held.txt"] = DRAFT
    elif is_submitted and history.receipts.get("held.txt") == DRAFT:
        said["held.txt"] = None
    return said


def time_of_work(row: Row) -> str:
    """As Moodle words it. Its zone and language are unknown, so it is only compared."""
    has_work = row.get("status", "").startswith(("Submitted", "Draft"))
    return row.get("lastmodifiedsubmission", "") if has_work else ""


def shows_later_change(row: Row, history: History) -> bool:
    """Whether the standing work was already listed under another time."""
    return history.is_listed and time_of_work(row) not in ("", *history.vouched)


def excusals(assignment: Assignment, sheet: Sheet | None) -> dict[str, bool]:
    """Whether a Canvas gradebook has `EX`, for each student that it lists."""
    if not sheet or sheet.kind != "canvas":
        return {}
    columns = sheet.canvas_columns(assignment.name, assignment.settings.title)
    if len(columns) != 1:
        return {}
    rows = sheet.rows_by_student(read_people(assignment.root), "canvas")
    return {s: row[squash(columns[0])].casefold() in ("ex", "excused") for s, row in rows.items()}

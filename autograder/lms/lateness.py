"""Moodle's zip has no times, so its worksheet must say who was late, whenever it comes."""

import re

from autograder.course.settings import Assignment
from autograder.lms.versions import Record, history_of, update_marks
from autograder.records.roster import load, read_learnt, read_roster, save
from autograder.records.sheet import Row
from autograder.records.standing import Standing


def take_verdicts(assignment: Assignment, given: dict[str, Row]) -> list[str]:
    """Marks whom `given` or roster.csv calls late. Gives those whose penalty nothing settles."""
    roster, system = read_roster(assignment.root), f"moodle/{assignment.name}"
    listed = {row.get("identifier", ""): row for row in roster.rows} if roster else {}
    people = read_learnt(assignment.root).people
    participants = {s: p.accounts[system] for s, p in people.items() if system in p.accounts}
    unknown = []
    for student in sorted({*participants, *given} & {*assignment.students()}):
        folder, path = assignment.submitted(student), history_of(assignment, student)
        record, is_moodle = load(path / "record.json", Record), student in participants
        own = listed.get(participants[student]) if is_moodle else None
        for row in filter(None, [own, given.get(student)]):
            status = row.get("status", "")
            if re.search(r"\b(late|overdue)\b" if is_moodle else r"\blate\b", status):
                update_marks(folder, record, {"late.txt": ""})
            elif is_moodle and status.startswith("Submitted") and _is_fresh(row, record):
                record.marks.setdefault("late.txt", None)  # an older worksheet pardons nobody
            save(path / "record.json", record)
        has_time = any((folder / name).exists() for name in ("timestamp.txt", "late.txt"))
        if is_moodle and "late.txt" not in record.marks and not has_time:
            unknown.append(student)
    return unknown if _has_policy(assignment) else []


def hold_late(assignment: Assignment, standings: list[Standing], given: dict[str, Row]) -> None:
    """Keeps from being final each total that a worksheet's verdict, or its lack, puts in doubt."""
    unknown = take_verdicts(assignment, given)
    for each in standings:
        folder = assignment.submitted(each.student)
        if each.total is None or (folder / "timestamp.txt").exists():
            continue
        if each.student in unknown:
            mend = "save a new one as roster.csv, or write the time in timestamp.txt"
            each.hold("waiting", f"no Moodle worksheet says whether this work was late: {mend}")
        elif (folder / "late.txt").exists() and _has_policy(assignment):
            each.hold("waiting", "late by an unknown time: write the time in timestamp.txt")


def _is_fresh(row: Row, record: Record) -> bool:
    """A row that vouched for one version says nothing of a resubmission."""
    time, version = row.get("lastmodifiedsubmission"), "".join(record.versions[-1:])
    return not time or record.vouched.setdefault(time, version) == version


def _has_policy(assignment: Assignment) -> bool:
    deadline = assignment.settings.deadline
    return bool(deadline and deadline.has_penalties)

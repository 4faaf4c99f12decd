"""Moodle's files: the zip of submissions, the grading worksheet and the zip of feedback files."""

import html
import io
import re
import zipfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.lms.download import Entry
from autograder.lms.hand_in import HandIn
from autograder.lms.uploads import final_rows, maximum_grade, sheet_for
from autograder.records.history import read_history
from autograder.records.people import Person, slug
from autograder.records.roster import moodle_assignments_of, moodle_system, read_people, read_roster
from autograder.records.sheet import Sheet, moodle_student
from autograder.records.standing import Standing
from autograder.records.table import Row, Table, squash

# The number is a participant's or a group's. The group of those who are in none has no number.
PATH = re.compile(r"(?P<name>[^/]+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_?/|_)(?P<file>.*)")
GROUP_NAME = re.compile(r"(?i)\b(team|group|groupe|gruppe|grupo|équipe|equipo)(\b|\d)")
MODIFIED = "Last modified (grade)"


def read(assignment: Assignment, entries: list[Entry], people: dict[str, Person]) -> list[HandIn]:
    roster, folders = read_roster(assignment.root), _by_folder(assignment, entries)
    worksheet = roster if roster and roster.kind == "moodle" else None
    persons = {id: each.person for id, each in folders.items()}
    groups = worksheet.groups_among(persons) if worksheet else set()
    rows = worksheet.rows if worksheet else []
    students = {squash(row.get("fullname", "")) for row in rows}
    has_groups = any(row.get("group") for row in rows)
    hand_ins = []
    for id, hand_in in folders.items():
        name = hand_in.person.name
        may_be_group = bool(GROUP_NAME.search(name)) and squash(name) not in students
        if worksheet and id in groups:
            hand_ins += _for_each_member(assignment, hand_in, worksheet, people)
        elif hand_in.person.ids and not may_be_group:
            hand_ins.append(hand_in)
        elif not has_groups:  # with them, it is a group that has no members now: a stray
            raise _needs_worksheet(assignment)
    return hand_ins


def _by_folder(assignment: Assignment, entries: list[Entry]) -> dict[str, HandIn]:
    folders: dict[str, HandIn] = {}
    for entry in entries:
        if not (match := PATH.fullmatch(entry.path)):
            continue
        name, id = match["name"], f"Participant {match['id']}"
        if match["id"]:
            shown = "" if name == "Participant" else name  # anonymous marking hides the names
            accounts = {moodle_system(assignment.name): id}
            person = Person(moodle_student(name, id), shown, "", [id], accounts)
        else:
            person = Person(name, name)
        hand_in = folders.setdefault(id, HandIn("moodle", person, group=""))
        hand_in.files.append((match["file"], entry))
        # Moodle dates entries by the download: that orders two zips, but times no submission.
        if entry.zipped_at:
            hand_in.ranks["moodle"] = max(entry.zipped_at, hand_in.ranks.get("moodle", 0))
    return folders


def _for_each_member(
    assignment: Assignment, hand_in: HandIn, worksheet: Sheet, people: dict[str, Person]
) -> list[HandIn]:
    system, rows = moodle_system(assignment.name), worksheet.members_of(hand_in.person.name)
    if moodle_assignments_of(worksheet, people) - {system}:
        raise _needs_worksheet(assignment)
    if len(groups := {row["group"] for row in rows}) > 1:
        raise KitError(f"The groups {sorted(groups)} have one folder name; rename one in Moodle.")
    return [
        replace(hand_in, person=worksheet.person(row, system), receipts={}, group=row["group"])
        for row in rows
    ]


def _needs_worksheet(assignment: Assignment) -> KitError:
    return KitError(
        "This looks like group work, and Moodle's zip does not name the members. Nothing was "
        f"changed. Save the worksheet of {assignment.name} as roster.csv, and collect again."
    )


def worksheet(
    assignment: Assignment, standings: list[Standing], template: Path | None, remarks: list[str]
) -> Table:
    people = read_people(assignment.root)
    rows = participants(assignment, people, template)
    stated = max((r.get("maximumgrade", r.get("scale", "")) for r in rows.values()), default="")
    maximum = maximum_grade(stated, standings, remarks)
    if not stated:
        remarks.append(f"Grades are out of {maximum:g}; if Moodle's are not, give a --template.")
    remarks.append("Moodle skips grades newer than the worksheet, unless you allow updating them.")
    headings = ["Identifier", "Full name", "Grade", "Maximum grade", MODIFIED, "Feedback comments"]
    table: Table = [[*headings]]
    for standing, row, share in final_rows(assignment, standings, rows, remarks):
        grade, name = share * maximum, people[standing.student].name
        if round(grade, 2) > maximum:
            remarks.append(f"{standing.student}: Moodle will skip {grade:g}, as above its maximum")
        changed = row.get(squash(MODIFIED)) or "-"
        table.append([row["identifier"], name, grade, maximum, changed, _comment(standing)])
    return table


def feedback_zip(
    assignment: Assignment,
    standings: list[Standing],
    template: Path | None,
    page_of: Callable[[Standing], bytes | None],
    remarks: list[str],
) -> bytes:
    """Moodle splits a folder's name at underscores, and reads the second part as the number."""
    rows, content = participants(assignment, read_people(assignment.root), template), io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for standing, row, _ in final_rows(assignment, standings, rows, remarks):
            if page := page_of(standing):
                number = row["identifier"].split()[-1]
                folder = f"{slug(standing.student)}_{number}_assignsubmission_file"
                file = zipfile.ZipInfo(f"{folder}/{assignment.name}-feedback.html")
                archive.writestr(file, page, zipfile.ZIP_DEFLATED)
            else:
                remarks.append(f"{standing.student}: no page, since nothing was handed in")
    return content.getvalue()


def participants(
    assignment: Assignment, people: dict[str, Person], template: Path | None
) -> dict[str, Row]:
    """Each student's row of this assignment's worksheet, or else what the zip told of it."""
    sheet, system = sheet_for(assignment, template, "moodle"), moodle_system(assignment.name)
    zipped = {
        student: {
            "identifier": person.accounts[system],
            "maximumgrade": read_history(assignment, student).lms_maximum,
        }
        for student, person in people.items()
        if system in person.accounts
    }
    if sheet and (groups := sheet.groups_among(people) & zipped.keys()):
        raise KitError(
            f"{min(groups)} is a group's work. Save the grading worksheet as roster.csv, and "
            "collect the zip again, so that each member gets it."
        )
    owners = moodle_assignments_of(sheet, people) if sheet else set()
    is_another_assignments = system not in owners and bool(zipped or owners)
    if sheet and not is_another_assignments:
        return ({} if template else zipped) | sheet.rows_by_student(people, system)
    if template or not zipped:
        raise KitError(
            f"Moodle numbers participants anew for each assignment; download the grading worksheet "
            f"of {assignment.name} and give it as --template."
        )
    return zipped


def _comment(standing: Standing) -> str:
    """HTML for the student. The notes are for staff, and stay out."""
    parts = [
        f"{id}: {part.score or 0:g} {part.comment}".strip() for id, part in standing.parts.items()
    ]
    if standing.penalty:
        parts.append(f"Late penalty: {standing.penalty:g}")
    if standing.bonus:
        parts.append(f"Bonus: {standing.bonus:g}")
    parts.append(f"Total: {standing.total:g} of {standing.max_score:g}")
    return "".join(f"<p>{html.escape(part)}</p>" for part in parts)

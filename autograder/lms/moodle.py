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
from autograder.records.people import Person, slug
from autograder.records.roster import moodle_assignments_of, moodle_system, read_people, read_roster
from autograder.records.sheet import Sheet, moodle_student
from autograder.records.standing import Standing
from autograder.records.table import Row, Table, squash

# The number is a participant's or a group's. The group of those who are in none has no number.
PATH = re.compile(r"(?P<name>[^/]+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_?/|_)(?P<file>.*)")
MODIFIED = "Last modified (grade)"


def read(assignment: Assignment, entries: list[Entry], people: dict[str, Person]) -> list[HandIn]:
    system, roster = moodle_system(assignment.name), read_roster(assignment.root)
    folders: dict[tuple[str, str | None], list[tuple[str, Entry]]] = {}
    for entry in entries:
        if match := PATH.fullmatch(entry.path):
            folders.setdefault((match["name"], match["id"]), []).append((match["file"], entry))
    hand_ins = []
    for (name, number), files in folders.items():
        id = f"Participant {number}"
        shown = "" if name == "Participant" else name  # anonymous marking hides the names
        person = Person(moodle_student(name, id), shown, "", [id], {system: id})
        hand_in = HandIn("moodle", person, files, group="")
        # Moodle dates entries by the download: that orders two zips, but times no submission.
        if dates := [entry.zipped_at for _, entry in files if entry.zipped_at]:
            hand_in.ranks["moodle"] = max(dates)
        if roster and roster.groups_among({person.student: person}):
            hand_ins += _for_each_member(assignment, hand_in, roster, people)
        elif number:
            hand_ins.append(hand_in)
        elif not (roster and any(row.get("group") for row in roster.rows)):
            raise _needs_worksheet(assignment)
    return hand_ins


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
        "This is group work, and Moodle's zip does not name the members. Nothing was changed. "
        f"Save the grading worksheet of {assignment.name} as roster.csv, and collect again."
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
                remarks.append(f"{standing.student}: no page; run `autograder grade`")
    return content.getvalue()


def participants(
    assignment: Assignment, people: dict[str, Person], template: Path | None
) -> dict[str, Row]:
    """Each student's row of this assignment's worksheet, or else what the zip told of it."""
    sheet, system = sheet_for(assignment, template, "moodle"), moodle_system(assignment.name)
    zipped = {
        s: {"identifier": p.accounts[system]} for s, p in people.items() if system in p.accounts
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
        f"{part}: {score or 0:g} {standing.comments.get(part, '')}".strip()
        for part, score in standing.scores.items()
    ]
    if standing.penalty:
        parts.append(f"Late penalty: {standing.penalty:g}")
    parts.append(f"Total: {standing.total:g} of {standing.max_score:g}")
    return "".join(f"<p>{html.escape(part)}</p>" for part in parts)

"""The tables that Canvas and Moodle import. Each function adds its remarks to `lines`.

A student with no final grade gets no row: Canvas takes a blank as "remove the grade", and Moodle
takes one as "remove the feedback".
"""

import html
import re
from pathlib import Path

from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.lms.lateness import hold_late
from autograder.records.people import Person, merge
from autograder.records.roster import read_roster
from autograder.records.sheet import Row, Sheet, read_sheet, squash
from autograder.records.standing import Standing

Table = list[list[str | float | None]]


def canvas_table(
    assignment: Assignment,
    standings: list[Standing],
    people: dict[str, Person],
    template: Path | None,
    lines: list[str],
) -> Table:
    sheet = _sheet(assignment, template, "canvas")
    column = _canvas_column(assignment, sheet.headings) if sheet else None
    if template and not column:
        raise KitError(
            f"{template} has no column for {assignment.name}; "
            f"start its heading with `{assignment.name}` and keep the number in brackets."
        )
    rows = _rows(sheet, people, "canvas")
    for student, person in ({} if template else people).items():
        if "canvas" in person.accounts:
            rows.setdefault(student, {"id": person.accounts["canvas"]})
        elif not sheet:
            id = person.accounts.get("roster", person.ids[0])
            rows[student] = {"sisuserid": id, "sisloginid": person.email or id}
    if any("id" not in row for row in rows.values()):
        lines.append("Students with no known Canvas id go by SIS id or login: check the preview.")
    maximum = _maximum(
        sheet.points_possible.get(squash(column), "") if sheet and column else "", standings, lines
    )
    if column:
        lines.append(f"The grades go to Canvas's {column!r}.")
    else:
        column = assignment.settings.title
        lines.append(
            f"Canvas will look for an assignment named {column!r}, or offer to make it, and set it "
            f"to {maximum:g} points. To keep another name or total, give a gradebook --template."
        )
    table: Table = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", column]]
    table.append(["    Points Possible", "", "", "", "", maximum])
    for standing, row, grade in _grades(assignment, standings, rows, maximum, lines):
        if sheet and row not in sheet.rows:
            lines.append(
                f"{standing.student}: has a row, but is not in roster.csv; check who it is"
            )
        name = row.get("student") or people[standing.student].name or standing.student
        cells = [row.get(key, "") for key in ("id", "sisuserid", "sisloginid", "section")]
        table.append([name, *cells, grade])
    return table


def moodle_table(
    assignment: Assignment,
    standings: list[Standing],
    people: dict[str, Person],
    template: Path | None,
    lines: list[str],
) -> Table:
    sheet, system = _sheet(assignment, template, "moodle"), f"moodle/{assignment.name}"
    learnt = {
        s: {"identifier": p.accounts[system]} for s, p in people.items() if system in p.accounts
    }
    # Moodle numbers participants anew for each assignment, so the numbers tell whose sheet this is.
    listed = {row["identifier"] for row in sheet.rows} if sheet else set()
    owners = {s for p in people.values() for s, id in p.accounts.items() if id in listed}
    if system not in owners and (learnt or any(s.startswith("moodle/") for s in owners)):
        sheet = None
    if not sheet and (template or not learnt):
        raise KitError(
            f"Moodle numbers participants anew for each assignment; download the grading worksheet "
            f"of {assignment.name} and give it as --template."
        )
    rows = ({} if template else learnt) | _rows(sheet, people, system)
    hold_late(assignment, standings, rows)
    stated = max((r.get("maximumgrade", r.get("scale", "")) for r in rows.values()), default="")
    maximum = _maximum(stated, standings, lines)
    if not stated:
        lines.append(f"Grades are out of {maximum:g}; if Moodle's are not, give a --template.")
    lines.append("Moodle skips grades newer than the worksheet, unless you allow updating them.")
    modified = "Last modified (grade)"
    table: Table = [
        ["Identifier", "Full name", "Grade", "Maximum grade", modified, "Feedback comments"]
    ]
    for standing, row, grade in _grades(assignment, standings, rows, maximum, lines):
        if grade > maximum:
            lines.append(f"{standing.student}: Moodle will skip {grade:g}, as above its maximum")
        name, changed = people[standing.student].name, row.get(squash(modified)) or "-"
        table.append([row["identifier"], name, grade, maximum, changed, _feedback(standing)])
    return table


def _sheet(assignment: Assignment, template: Path | None, kind: str) -> Sheet | None:
    sheet = read_sheet(template) if template else read_roster(assignment.root)
    if sheet and sheet.kind == kind:
        return sheet
    if template:
        wanted = "Canvas's gradebook export" if kind == "canvas" else "Moodle's English worksheet"
        raise KitError(f"{template} lacks the headings of {wanted}; give that as the template.")
    return None


def _rows(sheet: Sheet | None, people: dict[str, Person], system: str) -> dict[str, Row]:
    pairs = zip(merge(people, sheet.people(system)), sheet.rows, strict=True) if sheet else []
    return {student: row for students, row in pairs for student in students}


def _grades(
    assignment: Assignment,
    standings: list[Standing],
    rows: dict[str, Row],
    maximum: float,
    lines: list[str],
) -> list[tuple[Standing, Row, float]]:
    by_row: dict[str, list[Standing]] = {}
    for each in standings:
        if row := rows.get(each.student):
            by_row.setdefault(repr(row), []).append(each)
        elif each.total is not None:
            lines.append(f"{each.student}: not found in the LMS; enter {each.total:g} by hand")
    grades, handed_in = [], set(assignment.students())
    for group in by_row.values():
        # The gradebook remembers a folder that was taken away, which must not count as a twin.
        twins = [each for each in group if each.student in handed_in]
        twins = twins or [each for each in group if each.total is not None]
        if len(twins) > 1:
            names = " and ".join(each.student for each in twins)
            lines.append(f"{names}: no grade, one student has both folders; keep one in submitted/")
        elif twins and (total := (each := twins[0]).total) is not None:
            grades.append((each, rows[each.student], total * maximum / each.max_score))
            if each.notes:
                lines.append(f"{each.student}: exported with a flag, {'; '.join(each.notes)}")
    lines += [
        f"{student}: no grade, missing" for student, row in rows.items() if repr(row) not in by_row
    ]
    return grades


def _canvas_column(assignment: Assignment, headings: list[str]) -> str | None:
    """The heading with the assignment's title or name; else the one that mentions the name."""
    titles = {h: m[1] for h in headings if (m := re.fullmatch(r"(.*?) ?\(\d+\)", h))}
    names = {squash(assignment.settings.title), squash(assignment.name)}
    words = re.findall(r"[^\W\d_]+|\d+", assignment.name)
    mention = r"[\W_0]*".join("(hw|homework)" if word == "hw" else word for word in words)
    found = [h for h, title in titles.items() if squash(title) in names]
    found = found or [h for h, title in titles.items() if re.search(rf"(?i)\b{mention}\b", title)]
    if len(found) > 1:
        raise KitError(
            f"Canvas's columns {found} all fit; give a --template with only one of them."
        )
    return found[0] if found else None


def _maximum(cell: str, standings: list[Standing], lines: list[str]) -> float:
    """What the LMS counts grades out of. `1,000` is refused: it reads two ways."""
    ours = max((standing.max_score for standing in standings), default=0.0)
    match = re.fullmatch(r"(\d+)|([\d.,\s]*\d)[.,](\d{1,2}|\d{4,})", cell or "0")
    if not match:
        raise KitError(f"The LMS's maximum grade {cell!r} is no plain number; write it as 100.00.")
    theirs = float(match[1] or re.sub(r"\D", "", match[2]) + f".{match[3]}") or ours
    if theirs != ours:
        lines.append(f"Grades are scaled from {ours:g} points to the LMS's {theirs:g}.")
    return theirs


def _feedback(standing: Standing) -> str:
    """HTML for the student. The notes are for staff, and stay out."""
    parts = [
        f"{part}: {score or 0:g} {standing.comments.get(part, '')}".strip()
        for part, score in standing.scores.items()
    ]
    parts += [f"Late penalty: {standing.penalty:g}"] if standing.penalty else []
    parts.append(f"Total: {standing.total:g} of {standing.max_score:g}")
    return "".join(f"<p>{html.escape(part)}</p>" for part in parts)

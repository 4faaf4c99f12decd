"""What every upload to an LMS shares: whose grade goes in which row, and on which scale.

A student with no final grade gets no row: Canvas takes a blank as "remove the grade", and Moodle
takes one as "remove the feedback". Functions add what the instructor should know to `remarks`.
"""

import re
from pathlib import Path

from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.records.roster import read_roster
from autograder.records.sheet import Sheet, read_sheet
from autograder.records.standing import Standing
from autograder.records.table import Row


def sheet_for(assignment: Assignment, template: Path | None, kind: str) -> Sheet | None:
    """The template, or else roster.csv if it is of this kind."""
    sheet = read_sheet(template) if template else read_roster(assignment.root)
    if sheet and sheet.kind == kind:
        return sheet
    if template:
        wanted = "Canvas's gradebook export" if kind == "canvas" else "Moodle's English worksheet"
        raise KitError(f"{template} lacks the headings of {wanted}; give that as the template.")
    return None


def final_rows(
    assignment: Assignment, standings: list[Standing], rows: dict[str, Row], remarks: list[str]
) -> list[tuple[Standing, Row, float]]:
    """Each final standing, with its row in the LMS and its total as a share of the points."""
    by_row: dict[str, list[Standing]] = {}
    for each in standings:
        if row := rows.get(each.student):
            by_row.setdefault(repr(row), []).append(each)
        elif each.total is not None:
            remarks.append(f"{each.student}: not found in the LMS; enter {each.total:g} by hand")
    finals, handed_in = [], set(assignment.students())
    for candidates in by_row.values():
        # The gradebook remembers a folder that was taken away, which must not count as a twin.
        twins = [each for each in candidates if each.student in handed_in]
        twins = twins or [each for each in candidates if each.total is not None]
        if len(twins) > 1:
            names = " and ".join(each.student for each in twins)
            remarks.append(f"{names}: no grade, one student has both; keep one in submitted/")
        elif twins and twins[0].total is not None:
            each = twins[0]
            finals.append((each, rows[each.student], twins[0].total / each.max_score))
            if each.notes:
                remarks.append(f"{each.student}: exported, with a note: {'; '.join(each.notes)}")
    remarks += [
        f"{student}: no grade, missing" for student, row in rows.items() if repr(row) not in by_row
    ]
    return finals


def maximum_grade(cell: str, standings: list[Standing], remarks: list[str]) -> float:
    """What the LMS counts grades out of. `1,000` is refused: it reads two ways."""
    ours = max((standing.max_score for standing in standings), default=0.0)
    match = re.fullmatch(r"(\d+)|([\d.,\s]*\d)[.,](\d{1,2}|\d{4,})", cell or "0")
    if not match:
        raise KitError(f"The LMS's maximum grade {cell!r} is no plain number; write it as 100.00.")
    theirs = float(match[1] or re.sub(r"\D", "", match[2]) + f".{match[3]}") or ours
    if theirs != ours:
        remarks.append(f"Grades are scaled from {ours:g} points to the LMS's {theirs:g}.")
    return theirs

"""Grades as a plain CSV, or as a file that Canvas or Moodle imports."""

import csv
import io
from pathlib import Path
from typing import Literal

from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.lms.lateness import hold_late
from autograder.lms.uploads import Table, canvas_table, moodle_table
from autograder.records.people import Person
from autograder.records.roster import read_people
from autograder.records.standing import Standing
from autograder.storage import write_atomically


def export(
    assignment: Assignment,
    standings: list[Standing],
    to: Literal["csv", "canvas", "moodle"],
    output: Path,
    template: Path | None = None,
) -> list[str]:
    """Writes the file, and returns what the instructor should know before using it."""
    for source in filter(None, [template, assignment.root / "roster.csv"]):
        is_alias = output.exists() and source.exists() and output.samefile(source)
        if is_alias or output.resolve() == source.resolve():
            raise KitError(f"{output} is the template or the roster; write to another file.")
    people, lines = read_people(assignment.root), list[str]()
    _check_extensions(assignment, people)
    if to != "moodle":  # whose table does this with its worksheet
        hold_late(assignment, standings, {})
    if to != "csv":
        build = canvas_table if to == "canvas" else moodle_table
        table = build(assignment, standings, people, template, lines)
    elif template:
        raise KitError("A plain CSV takes no template; drop it, or export to canvas or moodle.")
    else:
        table = _plain_table(standings, people)
    text = io.StringIO()
    csv.writer(text).writerows([as_text(cell) for cell in row] for row in table)
    try:
        write_atomically(output, text.getvalue().encode(errors="replace"))
    except OSError as error:
        raise KitError(f"{output}: {error.strerror}; write to another file.") from None
    return lines + [
        f"{each.student}: no grade, {'; '.join([each.state, *each.notes])}"
        for each in standings
        if each.total is None
    ]


def _check_extensions(assignment: Assignment, people: dict[str, Person]) -> None:
    """One student's Canvas id may be another's student id, and the extension would go to both."""
    deadline = assignment.settings.deadline
    for id in deadline.extensions if deadline else []:
        names = {p.name for p in people.values() if id in (p.student, *p.ids)} - {""}
        if len(names) > 1:
            raise KitError(
                f"The extension for {id} fits {' and '.join(map(repr, sorted(names)))}; "
                "in assignment.toml, name the student by another id or by their address."
            )


def _plain_table(standings: list[Standing], people: dict[str, Person]) -> Table:
    parts = list(dict.fromkeys(part for standing in standings for part in standing.scores))
    sums = ["raw", "penalty", "total", "max_score"]
    table: Table = [["student", "name", "email", *parts, *sums, "state", "notes"]]
    for each in standings:
        person = people.get(each.student, Person(each.student))
        scores = [each.scores.get(part) for part in parts]
        # A sum over unknown scores would pass for a low one.
        is_whole = each.state == "graded" or (each.state == "waiting" and None not in scores)
        raw = each.raw_score if is_whole else None
        penalty = None if each.total is None else each.penalty
        numbers = [*scores, raw, penalty, each.total, each.max_score]
        notes = "; ".join(each.notes)
        table.append([each.student, person.name, person.email, *numbers, each.state, notes])
    return table


def as_text(cell: str | float | None) -> str:
    if not isinstance(cell, str):
        return "" if cell is None else f"{round(cell, 2):.10g}"
    is_formula = cell != "-" and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell

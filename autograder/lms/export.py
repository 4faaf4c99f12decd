"""Grades as a plain CSV, or as a file that Canvas or Moodle imports."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.lms import canvas, moodle
from autograder.lms.uploads import sheet_for
from autograder.records.history import read_history, save_history
from autograder.records.intake import excusals, worksheet_rows
from autograder.records.people import Person
from autograder.records.roster import read_people
from autograder.records.sharing import store_worksheet, take_in
from autograder.records.standing import Standing
from autograder.records.table import Table, as_csv
from autograder.records.term import TermStanding
from autograder.storage import write_atomically

Target = Literal["csv", "canvas", "moodle", "moodle-feedback"]


def take_in_template(assignment: Assignment, to: Target, template: Path | None) -> None:
    """A template tells who is late or excused, so this comes before the standings are read."""
    take_in(assignment)
    if not template:
        return
    if to == "csv":
        raise KitError("A plain CSV takes no template; drop it, or export to canvas or moodle.")
    sheet = sheet_for(assignment, template, to.removesuffix("-feedback"))
    for student, is_excused in excusals(assignment, sheet).items():
        history = read_history(assignment, student)
        history.is_excused = is_excused
        save_history(assignment, student, history)
    if to != "canvas":
        # Of work that came another way than in Moodle's zip, only "late" is believed.
        rows = moodle.participants(assignment, read_people(assignment.root), template)
        late = {s: row for s, row in rows.items() if "late" in row.get("status", "").split()}
        store_worksheet(assignment, late | worksheet_rows(assignment, sheet))


def export(
    assignment: Assignment,
    standings: list[Standing],
    to: Target,
    output: Path,
    template: Path | None = None,
    page_of: Callable[[Standing], bytes | None] = lambda _: None,
) -> list[str]:
    """Writes the file, and returns what the instructor should know before using it."""
    people, remarks = read_people(assignment.root), list[str]()
    match to:
        case "csv":
            content = as_csv(_plain_table(standings, people))
        case "canvas":
            content = as_csv(canvas.gradebook(assignment, standings, template, remarks))
        case "moodle":
            content = as_csv(moodle.worksheet(assignment, standings, template, remarks))
        case "moodle-feedback":
            content = moodle.feedback_zip(assignment, standings, template, page_of, remarks)
    write_atomically(output, content)
    return remarks + without_grade(standings)


def without_grade(standings: list[Standing]) -> list[str]:
    """A line for each cause, so that one which the whole class shares is told once."""
    by_cause: dict[str, list[str]] = {}
    for each in standings:
        if each.total is None:
            by_cause.setdefault("; ".join([each.state, *each.reasons]), []).append(each.student)
    return [f"{', '.join(students)}: no grade, {cause}" for cause, students in by_cause.items()]


def _plain_table(standings: list[Standing], people: dict[str, Person]) -> Table:
    parts = list(dict.fromkeys(part for standing in standings for part in standing.scores))
    sums = ["raw", "penalty", "bonus", "total", "max_score"]
    if not any(each.bonus for each in standings):
        sums.remove("bonus")
    table: Table = [["student", "name", "email", *parts, *sums, "state", "notes"]]
    for each in standings:
        scores = [each.scores.get(part) for part in parts]
        # A sum over unknown scores would pass for a low one.
        is_whole = each.state == "graded" or (each.state == "waiting" and None not in scores)
        values = {
            "raw": each.raw_score if is_whole else None,
            "penalty": None if each.total is None else each.penalty,
            "bonus": each.bonus,
            "total": each.total,
            "max_score": each.max_score,
        }
        numbers = [*scores, *(values[name] for name in sums)]
        table.append([*_who(each.student, people), *numbers, each.state, "; ".join(each.notes)])
    return table


def export_term(root: Path, term: list[TermStanding], output: Path) -> list[str]:
    """A column per homework, blank where its grade is not final, and then the term's total."""
    if not term:
        raise KitError("Nobody has handed anything in yet; run `autograder collect` first.")
    people, homeworks = read_people(root), list(term[0].standings)
    sums = ["total", "max_score", "percent"]
    table: Table = [["student", "name", "email", *homeworks, *sums, "notes"]]
    for each in term:
        columns = each.standings.values()
        totals = ["excused" if one.state == "excused" else one.total for one in columns]
        unfinished = [
            f"{name}: {one.state}"
            for name, one in each.standings.items()
            if one.state not in ("graded", "excused")
        ]
        numbers = [each.total, each.max_score, each.percent]
        table.append([*_who(each.student, people), *totals, *numbers, "; ".join(unfinished)])
    write_atomically(output, as_csv(table))
    return [
        f"{name}, {remark}"
        for name in homeworks
        for remark in without_grade([each.standings[name] for each in term])
    ]


def _who(student: str, people: dict[str, Person]) -> list[str]:
    person = people.get(student, Person(student))
    return [student, person.name, person.email]

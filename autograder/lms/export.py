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
from autograder.records.table import Table, as_csv, as_text  # noqa: F401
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
    check_extensions(assignment, people)
    match to:
        case "csv":
            content = as_csv(_plain_table(standings, people))
        case "canvas":
            content = as_csv(canvas.gradebook(assignment, standings, template, remarks))
        case "moodle":
            content = as_csv(moodle.worksheet(assignment, standings, template, remarks))
        case "moodle-feedback":
            content = moodle.feedback_zip(assignment, standings, template, page_of, remarks)
    _write(assignment.root, output, content, template)
    return remarks + without_grade(standings)


def without_grade(standings: list[Standing]) -> list[str]:
    return [
        f"{each.student}: no grade, {'; '.join([each.state, *each.notes])}"
        for each in standings
        if each.total is None
    ]


def _write(root: Path, output: Path, content: bytes, template: Path | None = None) -> None:
    for source in filter(None, [template, root / "roster.csv", root / "groups.csv"]):
        is_alias = output.exists() and source.exists() and output.samefile(source)
        if is_alias or output.resolve() == source.resolve():
            raise KitError(f"{output} is a file that the kit reads; write to another file.")
    try:
        write_atomically(output, content)
    except OSError as error:
        raise KitError(f"{output}: {error.strerror}; write to another file.") from None


def check_extensions(assignment: Assignment, people: dict[str, Person]) -> None:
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

"""Commands with which staff settle what no test can."""

import math
from typing import Annotated

import typer

from autograder.cli.arguments import Hw, load
from autograder.console import counted
from autograder.course.settings import Assignment
from autograder.errors import KitError
from gnnkit.checking.feedback import printable

app = typer.Typer()

Students = Annotated[list[str], typer.Argument(metavar="STUDENT...", help="Ids or addresses.")]
Undo = Annotated[bool, typer.Option("--undo", help="Take it back.")]


@app.command()
def accept(hw: Hw, students: Students) -> None:
    """Make held scores final as they are, or a zero for one who handed nothing in."""
    from autograder.book import records

    assignment = load(hw)
    students = _find(assignment, students)
    for (student, id), score in records.accept(assignment, students).items():
        print(printable(f"accepted {student}: {id} stays at {score:g}"))
    _show(assignment, students)


@app.command()
def excuse(hw: Hw, students: Students, undo: Undo = False) -> None:
    """Leave an assignment out of these students' grades."""
    from autograder.records.rulings import ruling_on

    assignment = load(hw)
    with ruling_on(assignment, _find(assignment, students)) as rulings:
        for ruling in rulings.values():
            ruling.is_excused = not undo
    _show(assignment, list(rulings))


@app.command()
def bonus(hw: Hw, points: float, students: Students) -> None:
    """Add points to these students' totals, in place of any earlier bonus."""
    from autograder.records.rulings import ruling_on

    if not (math.isfinite(points) and points >= 0):
        raise KitError(f"A bonus of {points:g} is no number of points; give 0 or more.")
    assignment = load(hw)
    with ruling_on(assignment, _find(assignment, students)) as rulings:
        for ruling in rulings.values():
            ruling.bonus = points
    _show(assignment, list(rulings))


@app.command()
def on_time(
    hw: Hw,
    students: Annotated[
        list[str] | None,
        typer.Argument(metavar="[STUDENT]...", help="If left out, all of whom nothing is known."),
    ] = None,
    undo: Undo = False,
) -> None:
    """Confirm that work without a time came in on time. It does not cover a resubmission."""
    from autograder.records.rulings import confirm_on_time, untimed

    assignment = load(hw)
    chosen = _find(assignment, students) if students else untimed(assignment)
    chosen = confirm_on_time(assignment, chosen, is_on_time=not undo)
    print(f"{'No longer on time' if undo else 'On time'}: {counted(len(chosen), 'student')}.")
    if students:
        _show(assignment, chosen)


def _find(assignment: Assignment, ids: list[str]) -> list[str]:
    """The folder name of each. Nothing is done unless every id fits one student."""
    from autograder.records.roster import read_people

    people, students = read_people(assignment.root), []
    for id in ids:
        fits = [s for s, p in people.items() if id.casefold() in map(str.casefold, p.ids)]
        if id in people:
            fits = [id]
        if not fits:
            raise KitError(f"No student has the id {id!r}; see submitted/ and roster.csv.")
        if len(fits) > 1:
            raise KitError(f"{id!r} fits {' and '.join(fits)}; give one of those.")
        students += fits
    return students


def _show(assignment: Assignment, students: list[str]) -> None:
    from autograder.book.records import read_standings

    for each in read_standings(assignment):
        if each.student not in students:
            continue
        if each.total is None:
            print(printable(f"{each.student}: {'; '.join([each.state, *each.reasons])}"))
        else:
            print(printable(f"{each.student}: {each.total:g} of {each.max_score:g}, final"))

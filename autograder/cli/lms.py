"""Commands that bring work in from an LMS, and send grades out."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from autograder.cli.arguments import (
    AnyHw,
    Existing,
    Hw,
    Output,
    load,
    load_all,
    refuse_to_overwrite,
)
from autograder.console import counted
from autograder.course.settings import Assignment
from autograder.errors import KitError
from gnnkit.checking.feedback import printable

if TYPE_CHECKING:
    from autograder.lms.canvas_link import Link
    from autograder.lms.collect import Collected
    from autograder.records.standing import Standing

app = typer.Typer()
canvas = typer.Typer(
    help="Exchange work and grades with Canvas, with the token in CANVAS_TOKEN.",
    no_args_is_help=True,
)
app.add_typer(canvas, name="canvas")

Url = Annotated[
    str | None, typer.Option("--url", help="The assignment's address in Canvas. It is remembered.")
]
Anyway = Annotated[bool, typer.Option("--anyway", help="Take what looks like another homework.")]


@app.command()
def collect(
    hw: Hw,
    path: Existing,
    source: Annotated[
        Literal["canvas", "moodle", "gradescope", "folder"] | None,
        typer.Option("--from", help="What made the download, where its names do not tell."),
    ] = None,
    anyway: Anyway = False,
) -> None:
    """Sort a Canvas, Moodle or Gradescope download, or a folder of students, into submitted/."""
    from autograder.lms import collect as lms
    from autograder.lms.layouts import NAMES

    done = lms.collect(load(hw), path, source, anyway)
    _say(f"Took {path} for {NAMES[done.kind]}.")
    _show(done)


def _show(done: "Collected") -> None:
    placed = counted(len(done.placed), "student")
    print(f"{done.kind}: {placed} placed, {len(done.unchanged)} unchanged.")
    for name, reason in done.unplaced:
        _say(f"not placed  {name}: {reason}")
    for student, remark in done.remarks:
        _say(f"{student}: {remark}")
    if done.untimed:
        print(
            f"Moodle's zip has no times, so {len(done.untimed)} grades wait for a new grading "
            "worksheet: save it as roster.csv, or give it to `export --to moodle` as --template."
        )


@app.command()
def export(
    output: Output,
    hw: AnyHw = None,
    to: Annotated[Literal["csv", "canvas", "moodle", "moodle-feedback"], typer.Option()] = "csv",
    template: Annotated[
        Path | None, typer.Option(exists=True, help="The LMS's gradebook or worksheet.")
    ] = None,
) -> None:
    """Write a homework's grades or feedback for an LMS, or the term's grades as plain CSV."""
    from autograder.book.records import read_standings, read_term
    from autograder.lms import export as lms
    from autograder.records.lock import locked

    if template:
        refuse_to_overwrite(output, template)
    if hw:
        assignment = load(hw)
        with locked(assignment):
            lms.take_in_template(assignment, to, template)
            standings = read_standings(assignment)
            page_of = _pages(assignment) if to == "moodle-feedback" else lambda _: None
            remarks = lms.export(assignment, standings, to, output, template, page_of)
        totals = [each.total for each in standings if each.state != "excused"]
    elif to != "csv" or template:
        raise KitError("An LMS takes one homework at a time; name it, as in `export hw1`.")
    else:
        term = read_term(load_all(None))
        remarks = lms.export_term(Path.cwd(), term, output)
        totals = [each.total for each in term if not each.is_excused]
    print(f"Wrote {output}. {len(totals) - totals.count(None)} of {len(totals)} grades are final.")
    for remark in remarks:
        _say(remark)


@canvas.command()
def pull(hw: Hw, url: Url = None, anyway: Anyway = False) -> None:
    """Bring in the work, with its exact times, the groups and the excusals."""
    from autograder.lms import canvas_pull

    done, failed = canvas_pull.pull(_connect(hw, url), anyway)
    _show(done)
    if failed:
        raise KitError(f"The files of {len(failed)} students could not be fetched. Pull again.")


@canvas.command()
def push(
    hw: Hw,
    url: Url = None,
    yes: Annotated[bool, typer.Option("--yes", help="Post. Without it, only show.")] = False,
) -> None:
    """Post the final grades, and each student's page of feedback."""
    from autograder.book.records import read_standings
    from autograder.lms.canvas_push import Push
    from autograder.records.lock import locked

    link = _connect(hw, url)
    with locked(link.assignment):
        link.remember()  # so that --yes goes where the preview went
        standings = read_standings(link.assignment)
        done = Push(link, standings, _pages(link.assignment)).run(yes, _say)
    for remark in done.remarks:
        _say(remark)
    print(
        f"{len(done.changed)} {'posted' if yes else 'to post'}, {len(done.unchanged)} up to date, "
        f"{len(done.left_alone)} left alone."
    )
    if done.failed:
        raise KitError(f"{len(done.failed)} may not be posted. Push again: nothing is doubled.")
    if done.changed and not yes:
        print("Nothing was sent. Add --yes to post.")


def _pages(assignment: Assignment) -> "Callable[[Standing], bytes | None]":
    from autograder.staff.feedback import FeedbackPages

    return FeedbackPages(assignment).page


def _connect(hw: str, url: str | None) -> "Link":
    from autograder.lms.canvas_link import connect

    link = connect(load(hw), url)
    _say(f"{link.assignment.name} is Canvas's {link.canvas.details.name!r}, {link.address}")
    return link


def _say(line: str) -> None:
    print(printable(line), flush=True)

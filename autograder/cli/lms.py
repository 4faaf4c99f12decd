"""Commands that bring work in from an LMS, and send grades out."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from autograder.cli.arguments import Existing, Hw, Output, load
from gnnkit.checking.feedback import printable

if TYPE_CHECKING:
    from autograder.lms.collect import Collected

app = typer.Typer()


@app.command()
def collect(
    hw: Hw,
    path: Existing,
    source: Annotated[
        Literal["canvas", "moodle", "gradescope", "folder"] | None,
        typer.Option("--from", help="What made the download, where its names do not tell."),
    ] = None,
    anyway: Annotated[
        bool, typer.Option("--anyway", help="Collect what looks like another homework.")
    ] = False,
) -> None:
    """Sort a Canvas, Moodle or Gradescope download, or a folder of students, into submitted/."""
    from autograder.lms import collect as lms
    from autograder.lms.layouts import NAMES

    done = lms.collect(load(hw), path, source, anyway)
    print(printable(f"Took {path} for {NAMES[done.kind]}."))
    _show(done)


def _show(done: "Collected") -> None:
    print(f"{done.kind}: {len(done.placed)} students placed, {len(done.unchanged)} unchanged.")
    for name, reason in done.unplaced:
        print(printable(f"not placed  {name}: {reason}"))
    for student, remark in done.remarks:
        print(printable(f"{student}: {remark}"))
    if done.untimed:
        print(
            f"Moodle's zip has no times, so {len(done.untimed)} grades wait for a new grading "
            "worksheet: save it as roster.csv, or give it to `export --to moodle` as --template."
        )


@app.command()
def export(
    hw: Hw,
    output: Output,
    to: Annotated[Literal["csv", "canvas", "moodle"], typer.Option()] = "csv",
    template: Annotated[
        Path | None, typer.Option(exists=True, help="The LMS's gradebook or worksheet.")
    ] = None,
) -> None:
    """Write the grades as plain CSV, or as a file for Canvas or Moodle to import."""
    from autograder.book.records import locked, read_standings
    from autograder.lms import export as lms

    assignment = load(hw)
    with locked(assignment):
        lms.take_in_template(assignment, to, template)
    standings = read_standings(assignment)
    remarks = lms.export(assignment, standings, to, output, template)
    final = sum(each.total is not None for each in standings)
    print(f"Wrote {output}. {final} of {len(standings)} grades are final.")
    for remark in remarks:
        print(printable(remark))

"""Commands that write pages for staff."""

import typer

from autograder.cli.arguments import Hw, load

app = typer.Typer()


@app.command()
def report(hw: Hw) -> None:
    """Write a feedback page for each student, and a class page for staff."""
    from autograder.book.records import locked, open_records
    from autograder.staff.report import write_reports

    assignment = load(hw)
    with locked(assignment), open_records(assignment) as records:
        page = write_reports(assignment, records.standings(), records.book.points)
    print(f"For staff: {page}\nFor students: {page.parent / 'students'}")

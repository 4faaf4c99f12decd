"""Commands for the staff who mark and give feedback."""

import re
from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.arguments import Hw, Json, load, output_option
from autograder.console import counted
from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.storage import write_atomically
from gnnkit.checking.feedback import printable

MAX_PRINTED = 20

app = typer.Typer()


@app.command()
def report(hw: Hw) -> None:
    """Write a feedback page for each student, and a class page for staff."""
    from autograder.book.records import read_standings
    from autograder.staff.report import write_reports

    assignment = load(hw)
    page = write_reports(assignment, read_standings(assignment))
    print(f"For staff: {page}\nFor students: {page.parent / 'students'}")


@app.command()
def similar(hw: Hw, json: Json = None) -> None:
    """List the students whose code is alike, with each other's or with the solutions."""
    from autograder.staff.similarity.comparison import Comparison, write_page, write_pairs

    assignment = load(hw)
    found = Comparison(assignment)
    print(f"Submissions compared: {len(found.entries)}. Without code to compare: {found.left_out}.")
    print(f"Pairs whose code is alike: {len(found.pairs)}.")
    for pair in found.pairs[:MAX_PRINTED]:
        exercises = ", ".join(each.exercise for each in pair.matches)
        students = f"{pair.first.student} and {pair.second.student}"
        print(printable(f"{pair.score:7.1f}  {students}: {exercises}"))
    print(f"Submissions that are alike with the solutions: {len(found.like_solutions)}.")
    for work in found.like_solutions[:MAX_PRINTED]:
        sources = " and ".join(sorted({each.source for each in work.matches}))
        exercises = ", ".join(each.exercise for each in work.matches)
        mark = ", with the BEGIN SOLUTION mark" if work.has_mark else ""
        print(printable(f"  {work.entry.student}: {exercises} ({sources}{mark})"))
    print(found.caution)
    print(f"The evidence, for staff: {write_page(assignment, found)}")
    if json:
        write_pairs(json, found.pairs)


@app.command()
def marks(
    hw: Hw,
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", exists=True, dir_okay=False, help="To import."),
    ] = None,
    output: Annotated[
        Path | None,
        output_option("--output", "-o", help="A page (.html) or a table (.csv)."),
    ] = None,
    share: Annotated[
        str, typer.Option(metavar="K/N", help="With -o: only the Kth of N markers' shares.")
    ] = "1/1",
    include_settled: Annotated[
        bool, typer.Option("--all", help="With -o: also what already has its score.")
    ] = False,
    is_import: Annotated[bool, typer.Option("--import", help="Enter the FILEs' marks.")] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="With --import: overrule marks entered meanwhile.")
    ] = False,
) -> None:
    """Write what waits for a person as a marking page or a table, or import its marks."""
    if output and not (is_import or files):
        _write_worklist(load(hw), output, share, include_settled)
    elif is_import and files and not output:
        _import_marks(load(hw), files, replace)
    else:
        raise KitError("Give either -o FILE.html, -o FILE.csv, or --import FILE...")


def _write_worklist(assignment: Assignment, file: Path, share: str, include_settled: bool) -> None:
    from autograder.book.records import read_standings
    from autograder.staff.marking_page import marking_page
    from autograder.staff.marks_table import marks_table
    from autograder.staff.worklist import Share, make_worklist

    suffix = file.suffix.lower()
    if suffix not in (".html", ".csv"):
        raise KitError(f"{file}: end the name in .html for a page, or in .csv for a table.")
    numbers = re.fullmatch(r"(\d+)/(\d+)", share)
    if not (numbers and 1 <= int(numbers[1]) <= int(numbers[2])):
        raise KitError(f"--share {share}: write it as 2/4, for the second of four markers.")
    standings = read_standings(assignment)
    chosen = Share(int(numbers[1]), int(numbers[2]))
    worklist = make_worklist(assignment, standings, chosen, include_settled)
    if suffix == ".csv":
        write_atomically(file, marks_table(worklist))
    else:
        write_atomically(file, marking_page(assignment, worklist))
    piles = worklist.all_piles
    answers = counted(sum(len(pile.members) for pile in piles), "answer")
    print(f"{file}: {answers}, to be marked in {counted(len(piles), 'pile')}.")
    if ungraded := sum(each.state == "ungraded" for each in standings):
        students = counted(ungraded, "student")
        print(f"Not there, until you run `autograder grade`: the work of {students}.")


def _import_marks(assignment: Assignment, files: list[Path], replace: bool) -> None:
    from autograder.book.records import enter_marks, read_standings
    from autograder.staff.marks_table import keep_imported, read_rows
    from autograder.staff.merging import merge

    rows = [row for file in files for row in read_rows(file)]
    merged = merge(assignment.name, read_standings(assignment), rows, replace)
    refused = enter_marks(assignment, merged.marks)
    for file in files:
        keep_imported(assignment, file)
    left_out = [
        f"{row.student}, {row.question} ({row.place}): {why}" for row, why in merged.left_out
    ]
    left_out += [f"{mark.student}, {mark.id}: {why}" for mark, why in refused]
    for line in left_out:
        print(printable(f"left out  {line}"))
    states = [each.state for each in read_standings(assignment)]
    unfinished = sum(state in ("waiting", "error", "ungraded") for state in states)
    print(f"Marks entered: {len(merged.marks) - len(refused)}. Left out: {len(left_out)}.")
    print(f"Students whose grade is final: {states.count('graded')}. Still waiting: {unfinished}.")
    if left_out:
        print("Not every mark went in: see the rows that are left out, above.")

"""The `autograder` command. Each command imports what it needs, so that the others start fast."""

import sys
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from autograder.course import Assignment, assignment_names, load_assignment
from autograder.errors import KitError
from gnnkit.feedback import printable

app = typer.Typer(
    help="Homework on graph neural networks: build it, grade it, export the grades. "
    "Run commands from the course's root folder.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

# click's class, which typer does not export by name.
_UsageError: Any = typer.BadParameter.__base__

Hw = Annotated[str, typer.Argument(metavar="HW", help="An assignment, such as hw1.")]
AnyHw = Annotated[str | None, typer.Argument(metavar="[HW]", help="All, if left out.")]
Existing = Annotated[Path, typer.Argument(exists=True)]
Output = Annotated[Path, typer.Option("--output", "-o", dir_okay=False, help="The file to write.")]
Json = Annotated[Path | None, typer.Option("--json", dir_okay=False, help="Also write this file.")]
Unconfined = Annotated[
    bool,
    typer.Option("--unconfined", help="Go on where code cannot be confined. Trusted code only."),
]


def _load(name: str) -> Assignment:
    return load_assignment(Path.cwd(), name.rstrip("/"))


def _load_all(name: str | None) -> list[Assignment]:
    return [_load(each) for each in ([name] if name else assignment_names(Path.cwd()))]


@app.command()
def demo() -> None:
    """Grade a made-up class in a scratch course."""
    from autograder.demo import run_demo

    run_demo()


@app.command()
def init(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Make a new course from the one that comes with the kit."""
    from autograder.authoring.new_course import new_course

    new_course(folder)
    print(f"{folder} has {', '.join(assignment_names(folder))}. Hand out assignments/<hw>/.")


@app.command()
def build(hw: AnyHw = None) -> None:
    """Write the master notebook and the handout."""
    from autograder.grader import Grader

    for assignment in _load_all(hw):
        with Grader(assignment, jobs=1, trusted=True) as grader:
            from autograder.authoring import handout  # while the grader warms up

            changed = handout.build(assignment, grader)
        print(f"assignments/{assignment.name}: {len(changed)} files changed")


@app.command()
def verify(
    hw: AnyHw = None,
    mutate: Annotated[bool, typer.Option("--mutate", help="Also mutate the solutions.")] = False,
    only: Annotated[str | None, typer.Option(help="One exercise, and not the handout.")] = None,
) -> None:
    """Prove that an assignment grades right and leaks nothing."""
    from autograder.grader import Grader

    faults = 0
    for assignment in _load_all(hw):
        exercises = [each for each in assignment.exercises if only in (None, each.id)]
        if not exercises:
            raise KitError(f"{assignment.name} has no exercise {only!r}.")
        with Grader(assignment, trusted=True) as grader:
            from autograder.authoring import verify as checks  # while the grader warms up

            for each in exercises:
                label = f"{assignment.name} {each.id}"
                faults += _show_faults(label, [*checks.check_grading(assignment, each, grader)])
                for line in checks.try_mutants(assignment, each, grader) if mutate else []:
                    print(f"  {line}")
            if not only:
                found = [*checks.check_handout(assignment, grader)]
                faults += _show_faults(f"{assignment.name} handout", found)
    if faults:
        raise KitError(f"Not fit for release: {faults} of the checks failed.")


def _show_faults(label: str, faults: list[str]) -> int:
    print("\n".join(f"{label}: {each}" for each in faults or ["ok"]), flush=True)
    return len(faults)


@app.command()
def check(hw: Hw, path: Existing, json: Json = None, unconfined: Unconfined = False) -> None:
    """Grade one submission (a folder, a zip or a file) and record nothing."""
    from autograder import console
    from autograder.grader import Grader
    from autograder.submission import Work, read_work

    assignment, path = _load(hw), path.resolve()
    with Grader(assignment, trusted=unconfined, secrets=[path]) as grader:
        student = path.parent.name if path.name == assignment.name else path.name
        work = Work.of(assignment, student, read_work(path))
        parts = grader.grade_all({id: answers} for id, answers in work.answers.items())
        result = work.result({id: each for part in parts for id, each in part.items()})
    console.show_result(result)
    console.write_json(json, [result])


@app.command()
def collect(hw: Hw, path: Existing) -> None:
    """Sort a Canvas, Moodle or Gradescope download, or a folder of students, into submitted/."""
    from autograder.book.records import locked
    from autograder.lms import collect as lms

    assignment = _load(hw)
    with locked(assignment):
        done = lms.collect(assignment, path)
    print(f"{done.kind}: {len(done.placed)} students placed, {len(done.unchanged)} unchanged.")
    for name, reason in done.unplaced:
        print(printable(f"not placed  {name}: {reason}"))
    if done.untimed:
        print(
            f"Moodle's zip has no times, so {len(done.untimed)} grades wait for a new grading "
            "worksheet: save it as roster.csv, or give it to `export --to moodle` as --template."
        )


@app.command()
def grade(
    hw: Hw,
    jobs: Annotated[int | None, typer.Option(min=1, max=256, help="Default: all cores.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Unchanged work too.")] = False,
    json: Json = None,
    unconfined: Unconfined = False,
) -> None:
    """Grade what is new or changed in submitted/ into the gradebook."""
    from autograder import console
    from autograder.book.grading import grade_class
    from autograder.book.store import load_result

    assignment = _load(hw)
    students = assignment.students()
    run = grade_class(assignment, students, jobs, force, unconfined)
    print(*run.summary(), sep="\n")
    console.write_json(json, (load_result(assignment, student) for student in students))
    if run.errors:
        raise KitError("Some exercises could not be graded. Mend the cause, or grade them by hand.")


@app.command()
def report(hw: Hw) -> None:
    """Write a feedback page for each student, and a class page for staff."""
    from autograder.book.records import locked, open_records
    from autograder.book.report import write_reports

    assignment = _load(hw)
    with locked(assignment), open_records(assignment) as records:
        page = write_reports(assignment, records.standings(), records.book.points)
    print(f"For staff: {page}\nFor students: {page.parent / 'students'}")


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
    from autograder.book.records import locked, open_records
    from autograder.lms import export as lms

    assignment = _load(hw)
    with locked(assignment), open_records(assignment) as records:
        standings = records.standings()
    remarks = lms.export(assignment, standings, to, output, template)
    final = sum(each.total is not None for each in standings)
    print(f"Wrote {output}. {final} of {len(standings)} grades are final.")
    for remark in remarks:
        print(printable(remark))


@app.command()
def gradescope(
    hw: Hw,
    output: Output,
    rehearse: Annotated[
        Path | None, typer.Option(exists=True, help="Run the zip on this submission.")
    ] = None,
    json: Json = None,
) -> None:
    """Write the zip that Gradescope builds an autograder from."""
    from autograder.gradescope import package, rehearsal

    if json and not rehearse:
        raise KitError("--json writes a rehearsal's results.json; add --rehearse PATH.")
    package.write_zip(_load(hw), output)
    print(f"{output} holds the solutions: upload it to Gradescope, and nowhere else.")
    if rehearse:
        rehearsal.rehearse(output, rehearse, json)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        sys.exit(app(standalone_mode=False))
    except KitError as error:
        sys.exit(str(error))
    except typer.Abort:
        sys.exit("Stopped.")
    except _UsageError as error:
        sys.exit(error.format_message())
    except OSError as error:
        sys.exit(f"{error.filename or 'autograder'}: {error.strerror or error}.")

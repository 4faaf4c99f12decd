"""The `autograder` command. Each command imports what it needs, so that the others start fast."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from autograder.course import Assignment, assignment_names, load_assignment
from autograder.errors import KitError

app = typer.Typer(
    help="Homework on graph neural networks: build it, grade it, export the grades. "
    "Run commands from the course's root folder.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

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
                for change in checks.surviving_mutants(assignment, each, grader) if mutate else []:
                    print(f"  a mutant survives at {change}")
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


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app()
    except KitError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename or 'autograder'}: {error.strerror or error}.")

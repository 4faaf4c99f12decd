"""Commands that make a course and its handouts."""

import random
from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.arguments import AnyHw, Hw, Jobs, Json, Output, load, load_all
from autograder.course.settings import assignment_names
from autograder.errors import KitError

app = typer.Typer()


@app.command()
def init(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Make a new course from the one that comes with the kit."""
    from autograder.authoring.new_course import new_course

    new_course(folder)
    print(f"{folder} has {', '.join(assignment_names(folder))}.")
    print("Their solutions are public: run `autograder vary` there, then hand out assignments/HW/.")


@app.command()
def new(hw: Hw) -> None:
    """Start an assignment of your own, from a small one that works."""
    from autograder.authoring.new_assignment import new_assignment

    print("\n".join(new_assignment(Path.cwd(), hw)))
    print(f"Edit these, then run `autograder build {hw}` and `autograder verify {hw}`.")


@app.command()
def add(hw: Hw) -> None:
    """Add an assignment that comes with the kit to this course."""
    from autograder.authoring.new_assignment import add_bundled

    add_bundled(Path.cwd(), hw)
    print(f"Added {hw}. Make it your own with `autograder vary {hw}`.")


@app.command()
def build(
    hw: AnyHw = None,
    copies: Annotated[
        bool, typer.Option("--copies", help="Only the packages that a handout carries.")
    ] = False,
) -> None:
    """Write the master notebook and the handout."""
    from autograder.authoring.copies import write_copies
    from autograder.judge.grader import Grader

    for assignment in load_all(hw):
        if copies:
            write_copies(assignment)
            continue
        with Grader(assignment, jobs=1, trusted=True) as grader:
            from autograder.authoring import handout  # while the grader warms up

            changed = handout.build(assignment, grader)
        print(f"assignments/{assignment.name}: {len(changed)} files changed")


@app.command()
def vary(
    hw: AnyHw = None,
    seed: Annotated[int | None, typer.Option(help="The same seed draws the same values.")] = None,
    public: Annotated[bool, typer.Option("--public", help="Go back to the public values.")] = False,
    rebuild: Annotated[bool, typer.Option("--build/--no-build", help="Build afterwards.")] = True,
) -> None:
    """Draw this course's own parameters, and rebuild."""
    from autograder.authoring import vary as variation

    if public and seed is not None:
        raise KitError("Give --seed or --public, not both.")
    if seed is None and not public:
        seed = random.randrange(10**6)
    for assignment, values in variation.vary(load_all(hw), seed):
        print(f"{assignment.name}, {'public' if public else f'seed {seed}'}:")
        for name, value in values.items():
            print(f"  {name} = {value}")
        if rebuild:
            build(assignment.name)


@app.command()
def verify(
    hw: AnyHw = None,
    mutate: Annotated[bool, typer.Option("--mutate", help="Also mutate the solutions.")] = False,
    only: Annotated[
        str | None, typer.Option(help="One exercise, and neither handout nor lesson.")
    ] = None,
    jobs: Jobs = None,
) -> None:
    """Prove that an assignment grades right and leaks nothing."""
    from autograder.judge.grader import Grader

    faults = 0
    for assignment in load_all(hw):
        exercises = [each for each in assignment.exercises if only in (None, each.id)]
        if not exercises:
            raise KitError(f"{assignment.name} has no exercise {only!r}.")
        with Grader(assignment, jobs, trusted=True) as grader:
            from autograder.authoring import verify as checks  # while the grader warms up

            for each in exercises:
                label = f"{assignment.name} {each.id}"
                remarks: list[str] = []
                found = [*checks.check_grading(assignment, each, grader, remarks.append)]
                faults += _show_faults(label, found)
                for line in remarks:
                    print(f"  note: {line}")
                for line in checks.try_mutants(assignment, each, grader) if mutate else []:
                    print(f"  {line}")
            if not only:
                found = [*checks.check_handout(assignment, grader)]
                faults += _show_faults(f"{assignment.name} handout", found)
        if not only and assignment.handout_notebook.exists():
            from autograder.authoring.lesson_run import check_lesson

            faults += _show_faults(f"{assignment.name} lesson", [*check_lesson(assignment)])
    if faults:
        raise KitError(f"Not fit for release: {faults} of the checks failed.")


def _show_faults(label: str, faults: list[str]) -> int:
    print("\n".join(f"{label}: {each}" for each in faults or ["ok"]), flush=True)
    return len(faults)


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
    package.write_zip(load(hw), output)
    print(f"{output} holds the solutions: upload it to Gradescope, and nowhere else.")
    if rehearse:
        rehearsal.rehearse(output, rehearse, json)

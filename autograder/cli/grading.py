"""Commands that grade."""

from typing import Annotated

import typer

from autograder.cli.arguments import Existing, Hw, Jobs, Json, Unconfined, load
from autograder.errors import KitError

app = typer.Typer()


@app.command()
def demo() -> None:
    """Grade a made-up class in a scratch course."""
    from autograder.cli.demo import run_demo

    run_demo()


@app.command()
def check(hw: Hw, path: Existing, json: Json = None, unconfined: Unconfined = False) -> None:
    """Grade one submission (a folder, a zip or a file) and record nothing."""
    from autograder.cli import output
    from autograder.judge.grader import Grader
    from autograder.submission.work import Work, read_work

    assignment, path = load(hw), path.resolve()
    with Grader(assignment, trusted=unconfined, secrets=[path]) as grader:
        student = path.parent.name if path.name == assignment.name else path.name
        work = Work.of(assignment, student, read_work(path))
        parts = grader.grade_all({id: answers} for id, answers in work.answers.items())
        result = work.result({id: each for part in parts for id, each in part.items()})
    output.show_result(result)
    output.write_json(json, [result])


@app.command()
def grade(
    hw: Hw,
    jobs: Jobs = None,
    force: Annotated[bool, typer.Option("--force", help="Unchanged work too.")] = False,
    json: Json = None,
    unconfined: Unconfined = False,
) -> None:
    """Grade what is new or changed in submitted/ into the gradebook."""
    from autograder.book.grading import grade_class
    from autograder.cli import output
    from autograder.records.results import load_result

    assignment = load(hw)
    run = grade_class(assignment, assignment.students(), jobs, force, unconfined)
    print(*run.summary(), sep="\n")
    output.write_json(json, (load_result(assignment, student) for student in sorted(run.scores)))
    if run.errors:
        raise KitError("Some exercises could not be graded. Mend the cause, or grade them by hand.")

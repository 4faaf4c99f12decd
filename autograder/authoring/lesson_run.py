"""Runs an assignment's lesson top to bottom, as a student would: untouched, and solved."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from autograder.authoring.lesson import master_notebook
from autograder.course.parameters import read_source
from autograder.course.settings import Assignment

MAX_CELL_SECONDS = 600
_WAITS = "This cell waits for"  # what `ready` prints


def check_lesson(assignment: Assignment) -> Iterator[str]:
    """Yields what goes wrong. The handout must be built."""
    solved = master_notebook(assignment)
    if stop := _run(assignment, solved):
        yield f"{stop}, with the solutions in place; mend that cell"
        return
    for cell in solved.cells:
        if any(_WAITS in output.get("text", "") for output in cell.get("outputs", [])):
            yield (
                f"{_place(assignment, cell)} waits although all is solved; "
                "move it below the exercises that its `ready` names"
            )
    if "OutputModel" in json.dumps(solved.metadata.get("widgets")):
        yield (
            f"{_lesson(assignment)} has an Output widget, which can hang `nbgrader validate`; "
            "use gnnkit.sliders in place of ipywidgets.interact"
        )
    if stop := _run(assignment, nbformat.read(assignment.handout_notebook, 4)):
        yield f'{stop}, while nothing is answered; put what needs an answer under `if ready("ID"):`'


def _run(assignment: Assignment, notebook: NotebookNode) -> str:
    """Fills in the notebook's outputs. Returns where and why it stopped, if it did."""
    started: list[NotebookNode] = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(assignment.handout, Path(scratch, assignment.name))
        client = NotebookClient(
            notebook,
            timeout=MAX_CELL_SECONDS,
            resources={"metadata": {"path": folder}},
            on_cell_start=lambda cell, cell_index: started.append(cell),
            extra_arguments=["--log-level=ERROR"],
        )
        try:
            client.execute()
            return ""
        except CellExecutionError as error:
            headline = error.evalue.partition("\n")[0]
            cause = f"raises {error.ename}: {headline}".rstrip(": ")
        except CellTimeoutError:
            cause = f"takes more than {MAX_CELL_SECONDS} s"
        except DeadKernelError:
            cause = "kills the kernel"
    return f"{_place(assignment, started[-1])} {cause}"


def _lesson(assignment: Assignment) -> str:
    return f"source/{assignment.name}/lesson.md"


def _place(assignment: Assignment, cell: NotebookNode) -> str:
    lesson = read_source(assignment, assignment.source / "lesson.md")
    before, found, _ = lesson.partition(f"\n{cell.source}\n```")
    if found:
        line = before.count("\n") + 2
        return f"the cell at {_lesson(assignment)}, line {line},"
    first_line = cell.source.partition("\n")[0]
    return f"the cell `{first_line}` of {_lesson(assignment)}"

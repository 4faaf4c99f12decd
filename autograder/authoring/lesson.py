"""Puts an assignment's lesson and its solutions together as nbgrader's master notebook."""

import hashlib
import re
from typing import Any

import jupytext
import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from autograder.course.bank import read_bank
from autograder.course.parameters import read_source
from autograder.course.questions import read_questions
from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.storage import write_atomically
from gnnkit.answers.cells import checksum
from gnnkit.answers.jupyter import read_cells

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_EXERCISE = re.compile(r"# exercise: *(\S+)\s*")
_READY = re.compile(r"\bready\((.*?)\)", re.DOTALL)


def master_notebook(assignment: Assignment) -> NotebookNode:
    lesson = assignment.source / "lesson.md"
    if not lesson.exists():
        raise KitError(f"{lesson} is missing: every assignment needs a lesson.")
    unplaced = {exercise.id: exercise for exercise in assignment.exercises}
    questions = read_questions(assignment)
    written = jupytext.reads(read_source(assignment, lesson), "md").cells
    cells = []
    for cell in _without_exercises(written, assignment.settings.dropped):
        if placed := _EXERCISE.fullmatch(cell.source):
            if not (exercise := unplaced.pop(placed[1], None)):
                raise KitError(
                    f"{lesson}: {placed[1]} is placed twice, or is not in assignment.toml. To "
                    f'leave it out, write dropped = ["{placed[1]}"] there, below the title.'
                )
            answer = new_code_cell(read_bank(assignment, exercise).solution.strip())
            check = new_code_cell(f'check("{exercise.id}")')
            cells.append(_marked(answer, exercise.id, solution=True))
            cells.append(_marked(check, f"{exercise.id}_check", points=exercise.points))
        elif question := cell.metadata.get("written"):
            points = questions[question].points
            cells.append(_marked(new_markdown_cell(cell.source), question, True, points))
        elif "nbgrader" in cell.metadata:
            first_line = cell.source.partition("\n")[0]
            raise KitError(
                f"{lesson}: the cell `{first_line}` still has nbgrader's metadata. Make it an "
                "exercise, a written question or a plain cell."
            )
        else:
            # After a rewording, the old text must not pass for a student's own prose.
            cell.metadata["lesson"] = checksum(cell.source)
            cells.append(cell)
    if unplaced:
        raise KitError(f"{lesson}: add a code cell `# exercise: {next(iter(unplaced))}`.")
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # random ids would make every build differ
    metadata = {"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    return new_notebook(cells=cells, metadata=metadata)


def _without_exercises(cells: list[NotebookNode], dropped: list[str]) -> list[NotebookNode]:
    """A note takes the place of each, and of each cell that waits for one."""
    kept: list[NotebookNode] = []
    for cell in cells:
        placed = _EXERCISE.fullmatch(cell.source)
        calls = _READY.findall(cell.source) if cell.cell_type == "code" else []
        awaited = [id for id in re.findall(r"\w+", " ".join(calls)) if id in dropped]
        if placed and placed[1] in dropped:
            kept.append(new_markdown_cell(f"*This course leaves out the exercise `{placed[1]}`.*"))
        elif awaited:
            kept.append(new_markdown_cell(f"*A cell that needs `{awaited[0]}` is left out here.*"))
        else:
            kept.append(cell)
    return kept


def _marked(
    cell: NotebookNode, grade_id: str, solution: bool = False, points: float | None = None
) -> NotebookNode:
    marks: dict[str, Any] = {"grade_id": grade_id, "schema_version": 3, "task": False}
    marks |= {"solution": solution, "locked": not solution, "grade": points is not None}
    cell.metadata["nbgrader"] = marks if points is None else {**marks, "points": points}
    return cell


def write_master(assignment: Assignment) -> None:
    """Refuses to overwrite a master that someone has edited."""
    file = assignment.source / f"{assignment.name}.ipynb"
    if file.exists() and _digest(content := file.read_bytes()).encode() not in content:
        raise KitError(
            f"{file} was edited, but it is generated. Move the edits to lesson.md or to "
            f"solutions/{assignment.name}/, then delete it."
        )
    notebook = master_notebook(assignment)
    notebook.metadata["built_from"] = _digest(nbformat.writes(notebook).encode())
    write_atomically(file, nbformat.writes(notebook).encode())


def _digest(notebook: bytes) -> str:
    try:
        texts = [cell.text for cell in read_cells(notebook) if cell.text]
    except ValueError:
        return "unreadable"
    return hashlib.sha256(repr(texts).encode()).hexdigest()

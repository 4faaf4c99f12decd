"""Searches what students receive for lines of solutions, hidden tests and banks."""

import html
import re
from collections.abc import Iterator
from pathlib import Path

from autograder.authoring.handout import stub
from autograder.authoring.lesson import master_notebook
from autograder.course.bank import read_bank
from autograder.course.parameters import read_source
from autograder.course.settings import Assignment, assignment_names, load_assignment
from gnnkit.answers.cells import read_text
from gnnkit.answers.jupyter import read_cells

# Shorter lines, such as `optimizer.step()`, are idiom. One of them alone gives nothing away.
MIN_TELLING_LENGTH = 40
_IDIOM = re.compile(r"\s*(#|import |from |@|def |class |\"|f\")")


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _telling_lines(text: str, known: str = "") -> set[str]:
    """Long lines, and pairs of lines, that are not in the `known` text."""
    lines = [_squeezed(line) for line in text.splitlines() if not _IDIOM.match(line)]
    lines, known = [line for line in lines if line], _squeezed(known)
    pairs = [
        a + b for a, b in zip(lines, lines[1:], strict=False) if a not in known or b not in known
    ]
    telling = [line for line in lines if len(line) >= MIN_TELLING_LENGTH]
    telling += [pair for pair in pairs if len(pair) >= 1.5 * MIN_TELLING_LENGTH]
    return {each for each in telling if each not in known}


def _hidden_text(assignment: Assignment, file: Path) -> str:
    if file.name.endswith("_bank.py"):
        return read_source(assignment, file)
    return read_text(file.read_bytes())


def _secrets(assignment: Assignment) -> dict[str, str]:
    """Each secret line, and where it is from."""
    secrets: dict[str, str] = {}
    # A homework may show what an earlier one asked for, but must not give away a later one.
    names = assignment_names(assignment.root)
    for name in names[names.index(assignment.name) :]:
        owner = load_assignment(assignment.root, name)
        for file in owner.solutions.glob("*.py"):
            solution = read_source(owner, file)
            lines = _telling_lines(solution, stub(solution))
            secrets |= dict.fromkeys(lines, f"solutions/{name}/{file.name}")
    public = "".join(read_text(f.read_bytes()) for f in assignment.public_tests.glob("test_*.py"))
    stubs = "".join(stub(read_bank(assignment, each).solution) for each in assignment.exercises)
    for file in assignment.hidden_tests.glob("*.py"):
        lines = _telling_lines(_hidden_text(assignment, file), public + stubs)
        secrets |= dict.fromkeys(lines, f"tests/hidden/{assignment.name}/{file.name}")
    for cell in master_notebook(assignment).cells:
        if cell.cell_type == "markdown" and "nbgrader" in cell.metadata:
            secrets |= dict.fromkeys(_telling_lines(cell.source), "a model answer")
    return secrets


def find_leaks(assignment: Assignment, files: dict[str, bytes]) -> Iterator[str]:
    secrets = _secrets(assignment)
    for name, content in files.items():
        text = read_text(content)
        if name.endswith(".ipynb"):
            text += "".join(cell.text for cell in read_cells(content))
        elif name.endswith(".html"):
            text = html.unescape(re.sub(r"<[^>]*>", "", text))
        text = _squeezed(text)
        if leak := next((line for line in secrets if line in text), None):
            yield (
                f"{name} holds a line of {secrets[leak]}: {leak[:70]}; "
                f"reword it in source/{assignment.name}/, and build again"
            )

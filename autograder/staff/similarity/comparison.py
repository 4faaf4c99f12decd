"""Compares a class's code, and lays out the evidence for staff."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.staff.pages import TEMPLATES, read_names, title
from autograder.staff.similarity.code import Code, CodeReader, read_entries
from autograder.staff.similarity.pairs import ExerciseTable, Pair, find_pairs
from autograder.staff.similarity.shapes import shapes_of
from autograder.staff.similarity.solutions import find_like_solutions
from autograder.storage import write_atomically

CAUTION = (
    "Alike code is a reason to look, and no proof: students who learnt from one source write "
    "alike. It changes no grade."
)
MAX_SHOWN_LINES = 150
MAX_SHOWN_WIDTH = 300


@dataclass
class Line:
    text: str
    is_shared: bool


class Comparison:
    caution = CAUTION

    def __init__(self, assignment: Assignment) -> None:
        if not assignment.handout_notebook.exists():
            raise KitError(f"There is no handout yet; run `autograder build {assignment.name}`.")
        reader = CodeReader(assignment)
        entries = read_entries(assignment, reader)
        self.entries = [e for e in entries if any(len(c.shapes) for c in e.code.values())]
        self.left_out = len(entries) - len(self.entries)  # blank, or without code that parses
        ids = [each.id for each in assignment.exercises] if self.entries else []
        self._tables = {id: ExerciseTable(id, self.entries) for id in ids}
        self.pairs = find_pairs(self.entries, list(self._tables.values()))
        self.like_solutions = find_like_solutions(assignment, reader, entries)

    def side_by_side(self, left: Code, right: Code, exercise: str = "") -> list[list[Line]]:
        """Marks the lines that both have. Given `exercise`, only those that are uncommon in it."""
        shared = np.intersect1d(left.shapes, right.shapes)
        if exercise:
            shared = self._tables[exercise].uncommon(shared)
        return [_lines(each.as_written, set(shared.tolist())) for each in (left, right)]


def _lines(code: str, shared: set[int]) -> list[Line]:
    marked = {line for shape, line in shapes_of(code).items() if shape in shared}
    texts = code.split("\n")
    lines = [
        Line(text if len(text) <= MAX_SHOWN_WIDTH else f"{text[:MAX_SHOWN_WIDTH]}…", at in marked)
        for at, text in enumerate(texts[:MAX_SHOWN_LINES], start=1)
    ]
    if len(texts) > MAX_SHOWN_LINES:
        lines.append(Line(f"[and {len(texts) - MAX_SHOWN_LINES} more lines]", False))
    return lines


def as_json(pair: Pair) -> dict[str, Any]:
    return {
        "students": [pair.first.student, pair.second.student],
        "teammates": [pair.first.teammates, pair.second.teammates],
        "score": pair.score,
        "exercises": {
            each.exercise: {
                "score": round(each.score, 2),
                "likeness": round(each.likeness, 2),
                "mistakes": each.mistakes,
            }
            for each in pair.matches
        },
    }


def write_page(assignment: Assignment, comparison: Comparison) -> Path:
    file = assignment.root / "reports" / assignment.name / "similar.html"
    page = TEMPLATES.get_template("similar.html").render(
        title=title(assignment), names=read_names(assignment), comparison=comparison
    )
    write_atomically(file, page.encode(errors="replace"))
    return file

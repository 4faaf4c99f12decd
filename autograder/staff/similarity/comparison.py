"""Compares a class's code, and lays out the evidence for staff."""

import json
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np
from markupsafe import Markup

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
MOST_COMPARED_BY_REPORT = 200  # submissions
MOST_ON_CLASS_PAGE = 20  # of each list, with their evidence
MOST_ON_OWN_PAGE = 100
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


def write_pairs(file: Path, pairs: list[Pair]) -> None:
    write_atomically(file, json.dumps([_as_json(each) for each in pairs], indent=1).encode())


def _as_json(pair: Pair) -> dict[str, Any]:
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
    """Also keeps the section for the class page."""
    section = _section(assignment, comparison, MOST_ON_CLASS_PAGE)
    write_atomically(_kept_section(assignment), section.encode(errors="replace"))
    page = TEMPLATES.get_template("page.html").render(
        title=title(assignment), body=_section(assignment, comparison, MOST_ON_OWN_PAGE)
    )
    file = _kept_section(assignment).with_name("similar.html")
    write_atomically(file, page.encode(errors="replace"))
    return file


def class_page_section(assignment: Assignment) -> Markup:
    """To read a large class's code takes longer than all the rest of a report."""
    if len(assignment.students()) <= MOST_COMPARED_BY_REPORT:
        return _section(assignment, Comparison(assignment), MOST_ON_CLASS_PAGE)
    kept = _kept_section(assignment)
    notice = Markup(
        '<p class="notice">In a class of this size, code is compared only by <code>autograder '
        "similar {}</code>. Run it, and then the report, to compare the work as it is now.</p>"
    ).format(assignment.name)
    if kept.exists():
        return Markup(kept.read_text("utf-8")) + notice
    return Markup("<h2>Pairs whose code is alike</h2>") + notice


def _kept_section(assignment: Assignment) -> Path:
    return assignment.root / "reports" / assignment.name / ".similar-section.html"


def _section(assignment: Assignment, comparison: Comparison, most_shown: int) -> Markup:
    html = TEMPLATES.get_template("similar.html").render(
        names=read_names(assignment),
        comparison=comparison,
        most_shown=most_shown,
        now=datetime.now().astimezone(),
    )
    return Markup(html)

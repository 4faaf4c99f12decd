"""An assignment's written questions, as its lesson gives them. The guides are for staff only."""

import math
import re
from dataclasses import dataclass

import jupytext

from autograder.course.parameters import read_source
from autograder.course.settings import Assignment
from autograder.errors import KitError

# `- (2) Gives a graph on which it fails.`, with the lines that continue it.
_RUBRIC_ITEM = re.compile(
    r"^[-*] +\((\d+(?:\.\d+)?|\.\d+)\) +(.+(?:\n(?![-*] ).+)*)", flags=re.MULTILINE
)
_HEADING = re.compile(r"^#+ +(.*)\n", flags=re.MULTILINE)


@dataclass(frozen=True)
class RubricItem:
    points: float
    text: str


@dataclass(frozen=True)
class Question:
    id: str
    points: float
    prompt: str  # Markdown, which students have seen
    guide: str  # Markdown: the model answer
    rubric: list[RubricItem]  # empty, or adding up to `points`


def read_questions(assignment: Assignment) -> dict[str, Question]:
    lesson = assignment.source / "lesson.md"
    questions = {}
    prompt = ""
    for cell in jupytext.reads(read_source(assignment, lesson), "md").cells:
        id = cell.metadata.get("written")
        if not id:
            if cell.cell_type == "markdown":
                prompt = _last_section(cell.source)
            continue
        points = cell.metadata.get("points")
        if not isinstance(points, int | float):
            raise KitError(f"{lesson}: the written question {id} needs points=N.")
        rubric = [
            RubricItem(float(worth), " ".join(text.split()))
            for worth, text in _RUBRIC_ITEM.findall(cell.source)
        ]
        total = sum(item.points for item in rubric)
        if rubric and not math.isclose(total, points):
            raise KitError(
                f"{lesson}: the rubric of {id} adds up to {total:g}, but the question has "
                f"points={points:g}. Change one of them."
            )
        guide = _RUBRIC_ITEM.sub("", cell.source).strip()
        questions[id] = Question(id, points, prompt, guide, rubric)
    return questions


def _last_section(text: str) -> str:
    """A cell may begin with the lesson's own text: the prompt is what follows its last heading."""
    return _HEADING.split(text)[-1].strip()

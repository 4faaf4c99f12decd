"""Made-up submissions from an assignment's banks, for the demo and the benchmark."""

import json
import random
from collections.abc import Mapping
from pathlib import Path

from autograder.course.bank import read_bank
from autograder.course.settings import Assignment
from autograder.storage import write_atomically


def draw_answers(assignment: Assignment, number: int, wrong: int) -> dict[str, str]:
    """Right answers, each style in its turn, but for `wrong` exercises with a known mistake."""
    chance = random.Random(number)
    mistaken = chance.sample(assignment.exercises, min(wrong, len(assignment.exercises)))
    answers = {}
    for place, exercise in enumerate(assignment.exercises):
        bank = read_bank(assignment, exercise)
        styles = [bank.solution, *(each.source for each in bank.right_answers)]
        source = styles[(number + place) % len(styles)]
        if exercise in mistaken and bank.mistakes:
            # A few mistakes are far commoner than the rest, as in a real class.
            weights = [1 / rank for rank in range(1, len(bank.mistakes) + 1)]
            source = chance.choices(bank.mistakes, weights)[0].source
        answers[exercise.id] = f"{source}\n# Made-up submission {number}\n"
    return answers


def hand_in_modules(folder: Path, answers: Mapping[str, str]) -> None:
    for id, source in answers.items():
        write_atomically(folder / f"{id}.py", source.encode())


def hand_in_notebook(folder: Path, blank: Path, answers: Mapping[str, str]) -> None:
    """`answers` may hold written ones too."""
    notebook = json.loads(blank.read_bytes())
    for cell in notebook["cells"]:
        grade_id = cell["metadata"].get("nbgrader", {}).get("grade_id")
        cell["source"] = answers.get(grade_id, cell["source"])
    write_atomically(folder / blank.name, json.dumps(notebook, indent=1).encode())

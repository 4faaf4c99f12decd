"""Made-up submissions from an assignment's banks, for the demo and the benchmark."""

import json
import random
from collections.abc import Mapping
from pathlib import Path

from autograder.course.bank import Bank, read_bank
from autograder.course.settings import Assignment
from autograder.storage import write_atomically


def right_answer(bank: Bank, turn: int) -> str:
    """Each style in its turn."""
    styles = [bank.solution, *(each.source for each in bank.right_answers)]
    return styles[turn % len(styles)]


def draw_mistakes(bank: Bank, chance: random.Random, count: int) -> list[int]:
    """Places in the bank. A few mistakes are far commoner than the rest, as in a real class."""
    places = range(len(bank.mistakes))
    return chance.choices(places, weights=[1 / (1 + place) for place in places], k=count)


def draw_answers(assignment: Assignment, number: int, wrong: int) -> dict[str, str]:
    """Right answers, but for `wrong` exercises with a known mistake."""
    chance = random.Random(number)
    mistaken = chance.sample(assignment.exercises, min(wrong, len(assignment.exercises)))
    answers = {}
    for place, exercise in enumerate(assignment.exercises):
        bank = read_bank(assignment, exercise)
        if exercise in mistaken and bank.mistakes:
            (mistake,) = draw_mistakes(bank, chance, 1)
            source = bank.mistakes[mistake].source
        else:
            source = right_answer(bank, number + place)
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

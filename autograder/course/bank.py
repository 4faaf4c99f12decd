"""Reads an exercise's bank: its known mistakes and its other right answers."""

import re
from dataclasses import dataclass

from autograder.course.parameters import bank_text, read_source
from autograder.course.settings import Assignment, Exercise
from autograder.errors import KitError
from gnnkit.answers.cells import read_block

_HEADER = re.compile(r"^# %%(.*)\n", re.MULTILINE)
_TITLE = r"\s*(mistake|right): *([\w-]+)(?: +cost=([01](?:\.\d+)?))?\s*"
_DOCSTRING = re.compile(r'^ *""".*?"""\n', re.MULTILINE | re.DOTALL)
_EDIT = re.compile(r"^# - (.*)\n# \+ ?(.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Sample:
    id: str
    source: str  # a whole module
    hint: str = ""
    cost: float | None = None  # the share of the exercise's points that a mistake loses


@dataclass(frozen=True)
class Bank:
    solution: str
    mistakes: list[Sample]  # an id recurs where a mistake takes several forms
    right_answers: list[Sample]


def read_bank(assignment: Assignment, exercise: Exercise) -> Bank:
    """The format is in docs/authors.md."""
    solution_file = assignment.solutions / f"{exercise.id}.py"
    if not solution_file.exists():
        raise KitError(f"{solution_file} is missing: every exercise needs a solution.")
    bank = Bank(read_source(assignment, solution_file), [], [])
    file = assignment.hidden_tests / f"{exercise.id}_bank.py"
    shared, *parts = _HEADER.split(bank_text(assignment, exercise))
    hints: dict[str, str] = {}
    for header, body in zip(parts[::2], parts[1::2], strict=True):
        if not (title := re.fullmatch(_TITLE, header)):
            raise KitError(f"{file}: write `# %% mistake: ID` or `# %% right: ID`, not{header}")
        kind, id, cost = title.groups()
        base = _DOCSTRING.sub("", bank.solution)
        for old, new in _EDIT.findall(body):
            if base.count(old) != 1:
                found = f"{base.count(old)} times"
                raise KitError(f"{file}, {id}: `{old}` must be in the solution once, not {found}.")
            base = base.replace(old, new)
        lines = _EDIT.sub("", body).splitlines()
        code_starts = next((n for n, line in enumerate(lines) if line[:1] != "#"), len(lines))
        code = "\n".join(lines[code_starts:]).strip("\n")
        defined = {name for each in read_block(code).statements for name in each.binds}
        pieces = [shared, code] if defined >= set(exercise.defines) else [base, shared, code]
        source = "\n\n\n".join(filter(None, (piece.strip("\n") for piece in pieces))) + "\n"
        if kind == "right":
            bank.right_answers.append(Sample(id, source))
            continue
        hint = hints.setdefault(id, " ".join(line[1:].strip() for line in lines[:code_starts]))
        if not hint:
            raise KitError(f"{file}, {id}: add a comment that tells the student what went wrong.")
        bank.mistakes.append(Sample(id, source, hint, float(cost) if cost else None))
    return bank

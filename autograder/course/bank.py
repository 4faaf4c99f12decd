"""Reads an exercise's bank: its known mistakes and its other right answers."""

import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from autograder.course.parameters import bank_text, read_source
from autograder.course.settings import Assignment, Exercise
from autograder.errors import KitError
from gnnkit.answers.statements import read_block

_HEADER = re.compile(r"^# %%(.*)\n", re.MULTILINE)
_TITLE = r"\s*(mistake|right): *([\w-]+)(?: +cost *= *(\S+))?\s*"
_COST = r"0?\.\d+|0|1(\.0*)?"
_DOCSTRING = re.compile(r'^ *""".*?"""\n', re.MULTILINE | re.DOTALL)
_EDIT = re.compile(r"^# - (.*)((?:\n# \+.*)+)$", re.MULTILINE)


@dataclass(frozen=True)
class Edit:
    old: str
    new: tuple[str, ...]  # lines

    def applied_to(self, code: str) -> str | None:
        """None unless `old` is there exactly once."""
        if code.count(self.old) != 1:
            return None
        line = code[code.rfind("\n", 0, code.index(self.old)) + 1 :]
        indent = line[: len(line) - len(line.lstrip(" "))]
        return code.replace(self.old, f"\n{indent}".join(self.new))


@dataclass(frozen=True)
class Sample:
    id: str
    source: str  # a whole module
    hint: str = ""
    cost: float | None = None  # the share of the exercise's points that a mistake loses
    edits: tuple[Edit, ...] = ()
    helpers: str = ""  # the code that follows the edits
    redefines: bool = False  # that code replaces some of the solution's, and so others' edits


@dataclass(frozen=True)
class Bank:
    solution: str
    mistakes: list[Sample]  # an id recurs where a mistake takes several forms
    right_answers: list[Sample]
    shared: str = ""

    def source_of(self, mix: tuple[int, ...]) -> str | None:
        """The solution with all of these mistakes, or None if they do not compose."""
        samples = [self.mistakes[index] for index in mix]
        if len(samples) == 1:
            return samples[0].source
        has_repeats = len({sample.id for sample in samples}) < len(samples)
        if has_repeats or any(sample.redefines for sample in samples):
            return None
        base = _DOCSTRING.sub("", self.solution)
        for order in itertools.permutations(samples):
            edits = dict.fromkeys(edit for sample in order for edit in sample.edits)
            if code := _edited(base, edits):
                return _joined(code, self.shared, *(sample.helpers for sample in samples))
        return None


def _edited(code: str, edits: Iterable[Edit]) -> str | None:
    for edit in edits:
        if (changed := edit.applied_to(code)) is None:
            return None
        code = changed
    return code


def _joined(*pieces: str) -> str:
    return "\n\n\n".join(filter(None, (piece.strip("\n") for piece in pieces))) + "\n"


def _defined_in(code: str) -> set[str]:
    statements = read_block(code).statements
    return {name for each in statements for name in each.binds}


def bank_file(assignment: Assignment, exercise: Exercise) -> Path:
    return assignment.hidden_tests / f"{exercise.id}_bank.py"


def read_bank(assignment: Assignment, exercise: Exercise) -> Bank:
    """The format is in docs/mistakes.md. Where tests alone set the score, no mistake has a cost."""
    solution_file = assignment.solutions / f"{exercise.id}.py"
    if not solution_file.exists():
        raise KitError(f"{solution_file} is missing: every exercise needs a solution.")
    file = bank_file(assignment, exercise)
    shared, *parts = _HEADER.split(bank_text(assignment, exercise))
    bank = Bank(read_source(assignment, solution_file), [], [], shared)
    solution_statements = read_block(bank.solution).statements
    own_names = {name for each in solution_statements if each.is_definition for name in each.binds}
    first_forms: dict[str, tuple[str, float | None]] = {}
    for header, body in zip(parts[::2], parts[1::2], strict=True):
        if not (title := re.fullmatch(_TITLE, header)):
            raise KitError(
                f"{file}: write `# %% mistake: ID cost=0.25` or `# %% right: ID`, not{header}"
            )
        kind, id, cost_text = title.groups()
        edits, comment, code = _read_section(body)
        base = _DOCSTRING.sub("", bank.solution)
        for edit in edits:
            if (changed := edit.applied_to(base)) is None:
                found = f"{base.count(edit.old)} times"
                raise KitError(
                    f"{file}, {id}: `{edit.old}` must be in the solution once, not {found}."
                )
            base = changed
        defined = _defined_in(code)
        is_whole = defined >= set(exercise.defines)
        source = _joined(shared, code) if is_whole else _joined(base, shared, code)
        if kind == "right":
            bank.right_answers.append(Sample(id, source))
            continue
        if cost_text and not re.fullmatch(_COST, cost_text):
            raise KitError(f"{file}, {id}: a cost is a share from 0 to 1, such as cost=0.25.")
        hint, cost = first_forms.setdefault(id, (comment, float(cost_text) if cost_text else None))
        if not hint:
            raise KitError(f"{file}, {id}: add a comment that tells the student what went wrong.")
        if cost_text and float(cost_text) != cost:
            raise KitError(f"{file}, {id}: give the cost on the mistake's first form only.")
        if assignment.settings.scoring == "tests":
            cost = None
        redefines = bool(defined & (own_names | set(exercise.defines)))
        bank.mistakes.append(Sample(id, source, hint, cost, edits, code, redefines))
    return bank


def _read_section(body: str) -> tuple[tuple[Edit, ...], str, str]:
    """Its edits, its opening comment and its code."""
    edits = tuple(
        Edit(old, tuple(line[3:].removeprefix(" ") for line in new.split("\n")[1:]))
        for old, new in _EDIT.findall(body)
    )
    lines = _EDIT.sub("", body).splitlines()
    code_starts = next((n for n, line in enumerate(lines) if line[:1] != "#"), len(lines))
    comment = " ".join(line[1:].strip() for line in lines[:code_starts])
    return edits, comment, "\n".join(lines[code_starts:]).strip("\n")

"""Reads what is compared of a submission: for each exercise, the code that its student wrote."""

import ast
import warnings
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from autograder.course.parameters import PUBLIC_VERSION
from autograder.course.settings import Assignment
from autograder.records.groups import read_groups
from autograder.records.results import load_result
from autograder.staff.similarity.shapes import shapes_of
from autograder.submission.digests import is_same_work
from autograder.submission.work import read_work
from gnnkit.answers import jupyter
from gnnkit.answers.answer import Answer, Step
from gnnkit.answers.cells import read_text
from gnnkit.answers.files import Files
from gnnkit.answers.finding import find_answers
from gnnkit.answers.given import read_given
from gnnkit.answers.statements import read_block
from gnnkit.answers.submission import Submission


@dataclass
class Code:
    """One student's for one exercise, with its helpers and its drafts."""

    steps: list[Step]
    shapes: np.ndarray  # without the handout's
    mistakes: dict[str, str] = field(default_factory=dict)  # what to call it, by its id

    @property
    def as_written(self) -> str:
        return "\n".join(map(_as_written, self.steps)).strip("\n")


@dataclass
class Entry:
    """One piece of work. A group's is entered once, under its first member."""

    student: str
    code: dict[str, Code]  # by exercise
    group: str = ""
    teammates: list[str] = field(default_factory=list)  # who handed in the same


class CodeReader:
    def __init__(self, assignment: Assignment) -> None:
        self._names = {each.id: each.defines for each in assignment.exercises}
        self._given = read_given(assignment.handout)
        cells = jupyter.read_cells(assignment.handout_notebook.read_bytes())
        texts = [read_block(cell.text).text for cell in cells if cell.kind == "code"]
        self._handouts_shapes = {shape for text in texts for shape in shapes_of(text)}
        self._shapes = lru_cache(maxsize=4096)(self._own_shapes)

    def read(self, files: Files) -> dict[str, Code]:
        submission = Submission(files, self._names, self._given)
        found = {}
        for id, names in self._names.items():
            others = submission.answer_names - set(names)
            answers = find_answers(submission, id).answers
            slices = [each for each in answers if not each.is_whole]
            drafts = [self._own_steps(each, others) for each in slices or answers]
            texts = {"\n".join(step.statement.meaning for step in each) for each in drafts}
            steps = {step.statement.meaning: step for each in drafts for step in each}
            shapes = np.unique(np.concatenate([self._shapes(text) for text in texts or {""}]))
            found[id] = Code(list(steps.values()), shapes)
        return found

    def _own_steps(self, answer: Answer, other_answers: set[str]) -> list[Step]:
        """Without the lesson's code, other exercises' answers, and statements that only print."""
        steps = []
        for name, content in answer.files.items():
            if name.endswith(".py"):
                block = read_block(read_text(content))
                steps += [Step(name, block.text, each, "support") for each in block.statements]
        kept = []
        for step in steps + answer.steps:
            it = step.statement
            is_own = self._given.is_own(it) and it.binds.isdisjoint(other_answers)
            is_usable = it.index is not None or step.role == "answer"
            if it.is_import or (is_own and is_usable and (it.binds or it.changes)):
                kept.append(step)
        return kept

    def _own_shapes(self, code: str) -> np.ndarray:
        return np.fromiter(shapes_of(code).keys() - self._handouts_shapes, np.int64)


def read_entries(assignment: Assignment, reader: CodeReader) -> list[Entry]:
    groups = read_groups(assignment)
    entries: dict[object, Entry] = {}
    for student in assignment.students():
        files = read_work(assignment.submitted(student))
        entry = Entry(student, reader.read(files))
        key: object = student
        if student in groups:
            entry.group = groups[student].name
            key = entry.group, *(each.shapes.tobytes() for each in entry.code.values())
        if key in entries:
            entries[key].teammates.append(student)
        else:
            _add_mistakes(assignment, entry, files)
            entries[key] = entry
    return list(entries.values())


def _add_mistakes(assignment: Assignment, entry: Entry, files: Files) -> None:
    result = load_result(assignment, entry.student)
    if result is None:
        return
    wrong = {id: each for id, each in result.exercises.items() if each.mistakes or each.behaviour}
    if not (wrong and is_same_work(result.work_digest, files)):
        return
    for id in wrong.keys() & entry.code.keys():
        mistakes = {each: each for each in wrong[id].mistakes if each != PUBLIC_VERSION}
        if wrong[id].behaviour:
            mistakes[wrong[id].behaviour] = "the same wrong behaviour"
        entry.code[id].mistakes = mistakes


def _as_written(step: Step) -> str:
    """The statement, with the comments above it and in it."""
    index = step.statement.index
    if index is not None:
        with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
            body = ast.parse(step.text).body
            start = body[index - 1].end_lineno if index else 0
            if lines := step.text.split("\n")[start : body[index].end_lineno]:
                return "\n".join(lines)
    return step.statement.meaning

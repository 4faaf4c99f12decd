"""The benchmark's classes. Their answers come from the banks, and no two are the same code."""

import ast
import random
import sys
import tempfile
from pathlib import Path

from measure import measure

from autograder.authoring import sample_class
from autograder.authoring.new_course import new_course
from autograder.course.bank import Bank, read_bank
from autograder.course.settings import Exercise, load_assignment
from autograder.submission.work import Work, read_work

Answers = dict[str, str]  # by exercise


class Course:
    """A new course with one assignment."""

    def __init__(self, scratch: Path, name: str) -> None:
        self.root, self.name = Path(tempfile.mkdtemp(dir=scratch)), name
        new_course(self.root, only=[name])
        self.assignment = load_assignment(self.root, name)
        self.exercises = self.assignment.exercises
        self.banks = {each.id: read_bank(self.assignment, each) for each in self.exercises}

    def answers_of(self, number: int) -> Answers:
        """Every third submission has two wrong answers. In every sixth, one has two faults."""
        chance = random.Random(number)
        faults: dict[str, int] = {}
        if number % 3 == 2:
            shuffled = chance.sample(list(self.banks), len(self.banks))
            if number % 6 == 5:
                shuffled.sort(key=lambda id: with_two_faults(self.banks[id], chance) is None)
            faults = dict(zip(shuffled, [2 if number % 6 == 5 else 1, 1], strict=False))
        answers = {}
        for place, exercise in enumerate(self.exercises):
            bank = self.banks[exercise.id]
            if exercise.id in faults:
                source = wrong_answer(bank, chance, faults[exercise.id])
            else:
                source = sample_class.right_answer(bank, number + place)
            answers[exercise.id] = _made_distinct(source, exercise, number)
        return answers

    def draw_class(self, size: int, shared: float = 0) -> list[Answers]:
        """A `shared` part of the answers are an earlier student's, under another comment."""
        chance, submissions = random.Random(0), [self.answers_of(n) for n in range(size)]
        later = [(number, id) for number in range(1, size) for id in self.banks]
        copies = chance.sample(later, min(len(later), round(shared * size * len(self.banks))))
        for number, id in sorted(copies):
            submissions[number][id] = f"# Also {number}\n{chance.choice(submissions[:number])[id]}"
        return submissions

    def download(self, submissions: list[Answers]) -> None:
        """Writes download/. Half are notebooks, and so are half of each kind of wrong work."""
        for number, answers in enumerate(submissions):
            folder = self.root / "download" / f"made-up-{number}"
            if number // 6 % 2:
                sample_class.hand_in_notebook(folder, self.assignment.handout_notebook, answers)
            else:
                sample_class.hand_in_modules(folder, answers)

    def collect(self, submissions: list[Answers]) -> None:
        self.download(submissions)
        measure("autograder", "collect", self.name, "download", cwd=self.root)

    def share_of_copies(self) -> float:
        """How many of the answers the kit takes for an earlier one."""
        fingerprints = []
        for student in self.assignment.students():
            work = Work.of(self.assignment, student, read_work(self.assignment.submitted(student)))
            fingerprints += [(id, answers[0].fingerprint) for id, answers in work.answers.items()]
        return 1 - len(set(fingerprints)) / len(fingerprints)


def distinct_class(scratch: Path, name: str, size: int) -> tuple[Course, list[Answers]]:
    course = Course(scratch, name)
    course.collect(submissions := course.draw_class(size))
    if course.share_of_copies():
        sys.exit("Some answers are the same code, so the kit would run fewer than its peer.")
    return course, submissions


def wrong_answer(bank: Bank, chance: random.Random, faults: int) -> str:
    """With one fault, if no two of the bank's mistakes go together."""
    if faults == 2 and (source := with_two_faults(bank, chance)):
        return source
    (mistake,) = sample_class.draw_mistakes(bank, chance, 1)
    return bank.mistakes[mistake].source


def with_two_faults(bank: Bank, chance: random.Random) -> str | None:
    for _ in range(200):
        first, second = sample_class.draw_mistakes(bank, chance, 2)
        source = bank.source_of((first, second))
        # Nobody has checked that such a pair's loop ends, and the peer has no limit per call.
        may_not_end = source and any(type(n) is ast.While for n in ast.walk(ast.parse(source)))
        if source and not may_not_end and bank.mistakes[first].id != bank.mistakes[second].id:
            return source
    return None


def _made_distinct(source: str, exercise: Exercise, number: int) -> str:
    """Puts the submission's number into the code itself, where it changes no result."""
    module = ast.parse(source)
    for statement in module.body:
        match statement:
            case ast.FunctionDef(name) | ast.ClassDef(name) if name in exercise.defines:
                has_docstring = ast.get_docstring(statement) is not None
                statement.body.insert(int(has_docstring), ast.parse(f"made_up = {number}").body[0])
            case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value):
                pair = ast.Tuple([value, ast.Constant(number)], ast.Load())
                statement.value = ast.Subscript(pair, ast.Constant(0), ast.Load())
    return f"{ast.unparse(module)}\n"

"""The solution and the known mistakes, each run at most once per case for a whole class."""

from typing import Any

from autograder.course.bank import Bank
from autograder.course.settings import Exercise
from gnnkit.answers.finding import verbatim
from gnnkit.checking.diagnosis import Case, Mistake, Raised, raised
from gnnkit.result import Failure
from gnnkit.running import Trusted


class SuiteFault(Exception):
    """The solution, not the student's answer, is what failed."""


class LiveReference:
    def __init__(self, exercise: Exercise, bank: Bank) -> None:
        self._exercise, self._bank = exercise, bank
        self.solution = self._load(bank.solution)
        self.mistakes = [Mistake(each.id, each.hint) for each in bank.mistakes]
        self._loaded: dict[int, Trusted | Raised] = {}
        self._symptoms: dict[tuple[int, str], Any] = {}
        self.values: dict[str, Any] = {}

    def _load(self, source: str) -> Trusted:
        return Trusted(verbatim(f"{self._exercise.id}.py", source), self._exercise.defines)

    def expected(self, case: Case) -> Any:
        if case.key not in self.values:
            try:
                self.values[case.key] = case.observe(self.solution)
            except Exception as error:
                raise SuiteFault(f"the solution fails: {error}") from error
        return self.values[case.key]

    def symptom(self, mistake: int, case: Case) -> Any:
        if (mistake, case.key) not in self._symptoms:
            subject = self._mistaken(mistake)
            outcome = subject if isinstance(subject, Raised) else case.outcome(subject)
            is_right = case.agree(outcome, self.expected(case))
            self._symptoms[mistake, case.key] = None if is_right else outcome
        return self._symptoms[mistake, case.key]

    def _mistaken(self, mistake: int) -> Trusted | Raised:
        if mistake not in self._loaded:
            try:
                self._loaded[mistake] = self._load(self._bank.mistakes[mistake].source)
            except Failure as failure:
                self._loaded[mistake] = raised(failure)
        return self._loaded[mistake]

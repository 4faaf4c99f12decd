"""The solution, the known mistakes and their mixes, each run at most once per case for a class."""

import itertools
import sys
from contextlib import nullcontext
from functools import cache
from typing import Any

from autograder.course.bank import Bank
from autograder.course.settings import Exercise
from autograder.judge.bounds import TooLong, bounded
from gnnkit.answers.answer import verbatim
from gnnkit.checking import signature
from gnnkit.checking.case import UNKNOWN, Case, Mistake, Mix, Symptom
from gnnkit.compare import close
from gnnkit.plain import Fault
from gnnkit.running import Trusted

_ENDLESS = signature.Signature(form=-2)  # no answer's outcome is like it


class SuiteFault(Exception):
    """The solution or the test, not the student's answer, is what failed."""


class LiveReference:
    def __init__(self, exercise: Exercise, bank: Bank) -> None:
        self._exercise, self.bank = exercise, bank
        self._file_name = f"{exercise.id}.py"
        self.solution = self._load(bank.solution)
        self.mistakes = [Mistake(each.id, each.hint, each.cost) for each in bank.mistakes]
        self.values: dict[tuple[str, int], Any] = {}  # by a case's key and arguments
        self._public_arguments: dict[str, int] = {}
        self._symptoms: dict[tuple[Mix, str, int], Symptom] = {}
        self._load_single = cache(self._load)
        self._latest_mix: tuple[str, Trusted] | None = None  # of the many, only it stays loaded
        self._mix_modules: list[str] = []

    def _load(self, source: str) -> Trusted:
        return Trusted(verbatim(self._file_name, source), self._exercise.defines)

    def _load_mix(self, source: str) -> Trusted:
        if self._latest_mix is None or self._latest_mix[0] != source:
            self._latest_mix = None
            while self._mix_modules:
                del sys.modules[self._mix_modules.pop()]
            count = len(sys.modules)
            try:
                self._latest_mix = source, self._load(source)
            finally:
                newest = itertools.islice(reversed(sys.modules), len(sys.modules) - count)
                self._mix_modules = [name for name in newest if name.startswith("answer_")]
        return self._latest_mix[1]

    def expected(self, case: Case) -> Any:
        is_public = "/public/" in case.key
        if (
            is_public
            and self._public_arguments.setdefault(case.key, case.arguments) != case.arguments
        ):
            raise SuiteFault("the arguments of a public `expect` must be the same in every run")
        if (case.key, case.arguments) not in self.values:
            try:
                value = case.observe(self.solution)
            except Exception as error:
                raise SuiteFault(f"the solution fails: {error}") from error
            facts = value.values() if isinstance(value, dict) else [value]
            if fault := next((each for each in facts if isinstance(each, Fault)), None):
                raise SuiteFault(f"the solution fails: {fault}")
            self.values[case.key, case.arguments] = value
        return self.values[case.key, case.arguments]

    def symptom(self, mix: Mix, case: Case) -> Symptom:
        key = mix, case.key, case.arguments
        if key not in self._symptoms:
            source = self.bank.source_of(mix)
            self._symptoms[key] = self._run(source, len(mix) > 1, case) if source else UNKNOWN
        return self._symptoms[key]

    def _run(self, source: str, is_mix: bool, case: Case) -> Symptom:
        expected = self.expected(case)
        load = self._load_mix if is_mix else self._load_single
        try:
            with bounded(source, self._file_name) if is_mix else nullcontext():
                value = case.observe(load(source))
        except TooLong:
            return _ENDLESS
        except Exception as error:
            return signature.of_error(error)
        if close(value, expected, case.atol, case.rtol):
            return None
        return signature.of_value(value, case.atol, case.rtol)

"""The pytest plugin behind tests/hidden/conftest.py: the solution stands in for the student."""

import sys
from pathlib import Path

import pytest

from autograder.course.bank import read_bank
from autograder.course.settings import load_assignment
from autograder.judge.reference import LiveReference
from autograder.judge.suites import HiddenFixtures
from gnnkit.checking.trial import Test, Trial


class OnTheSolution(HiddenFixtures):
    @staticmethod
    def make_importable(suites: Path) -> None:
        for folder in map(str, [suites, suites.parents[2] / "source" / suites.name]):
            if folder not in sys.path:
                sys.path.append(folder)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Function) -> None:
        if item.path.parent.parent.name != "hidden":
            return
        assignment = load_assignment(item.path.parents[3], item.path.parent.name)
        if item.path in assignment.dropped_suites:
            pytest.skip("assignment.toml drops this exercise")
        test = Test.of(item, public=False)
        exercise = next(each for each in assignment.exercises if each.id == test.exercise)
        reference = LiveReference(exercise, read_bank(assignment, exercise))
        self.trial = Trial(reference.solution, reference)
        self.trial.begin(test)

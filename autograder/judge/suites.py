"""Collects an assignment's tests once, and runs them as often as there are answers.

pytest has no public way to run a test twice. Every use of its private parts is in `Suites.run`.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import chdir
from dataclasses import replace
from typing import Any

import pytest

from autograder.course.settings import Assignment
from autograder.errors import KitError
from gnnkit.checking.trial import Fixtures, Test, Trial
from gnnkit.running import Subject

# Nothing of the course's or the machine's own pytest set-up may change a grade.
_OPTIONS = "-c /dev/null --disable-plugin-autoload --import-mode=importlib --assert=plain"
_UNUSED_PLUGINS = """
    terminal cacheprovider stepwise capture logging faulthandler warnings unraisableexception
    threadexception doctest junitxml pastebin unittest
"""


class HiddenFixtures(Fixtures):
    @pytest.fixture
    def solution(self) -> Subject:
        solution: Subject = vars(self.trial.reference)["solution"]
        return solution


class Suites(HiddenFixtures):
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self.tests: dict[str, list[Test]] = defaultdict(list)  # by exercise, in running order
        self.scales: dict[str, float] = {}  # from a test's share to its points, by exercise
        self._items: dict[str, Any] = {}
        self._faults: list[str] = []

    def open(self, job: Callable[[], None]) -> None:
        """Collects the tests, then does `job` while pytest's session lasts."""
        self._job = job
        folders = [self._assignment.public_tests, self._assignment.hidden_tests]
        options = [*_OPTIONS.split(), *(f"-pno:{name}" for name in _UNUSED_PLUGINS.split())]
        options += [f"--rootdir={self._assignment.root}", f"--confcutdir={folders[1]}"]
        options += [f"--ignore={suite}" for suite in self._assignment.dropped_suites]
        sys.path.append(str(folders[1]))  # for the helpers that hidden suites share
        self._outcome: Exception | None = KitError(
            f"pytest could not collect the tests in {folders[0]} and {folders[1]}."
        )
        root = self._assignment.root
        with chdir(root):  # pytest refuses a path with `[`, which the course's own may have
            pytest.main([*options, *(str(f.relative_to(root)) for f in folders)], plugins=[self])
        if self._outcome:
            raise self._outcome

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            cause = str(report.longrepr).strip().splitlines()[-1].removeprefix("E ").strip()
            self._faults.append(f"{report.nodeid} cannot be collected: {cause}")

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        try:
            self._index([item for item in session.items if isinstance(item, pytest.Function)])
            self._job()
            self._outcome = None
        except Exception as error:
            self._outcome = error
        return True

    def _index(self, items: list[pytest.Function]) -> None:
        cases = Counter((item.path, item.originalname) for item in items)
        for item in items:
            is_public = item.path.is_relative_to(self._assignment.public_tests)
            test = Test.of(item, is_public, cases[item.path, item.originalname])
            self._items[test.key] = item
            self.tests[test.exercise].append(test)
            for mark in filter(item.get_closest_marker, ("skip", "skipif", "xfail")):
                self._faults.append(
                    f"{item.nodeid} is marked `{mark}`, but every test counts for every student; "
                    "delete the mark or the test"
                )
        for unknown in self.tests.keys() - {each.id for each in self._assignment.exercises}:
            self._faults.append(f"test_{unknown}.py matches no exercise in assignment.toml")
        for exercise in self._assignment.exercises:
            tests = self.tests[exercise.id]
            tests.sort(key=lambda test: test.counterexample)
            if not (shares := sum(test.points for test in tests)):
                self._faults.append(f"no test of {exercise.id} has points; give one `@points(1)`")
                continue
            scale = self.scales[exercise.id] = round(exercise.points / shares, 12)
            tests[:] = [replace(test, points=test.points * scale) for test in tests]
        if self._faults:
            raise KitError(f"{self._assignment.name}: {self._faults[0]}.")

    def run(self, test: Test, trial: Trial) -> BaseException | None:
        """What the test raised, if anything."""
        item, self.trial = self._items[test.key], trial
        trial.begin(test)
        given = item.callspec.params if hasattr(item, "callspec") else {}
        given = given | {"expect": trial.expect, "student": trial.student}
        try:
            if given.keys() >= set(item.fixturenames):  # pytest's set-up costs more than most tests
                item.obj(**{name: given[name] for name in item._fixtureinfo.argnames})
            else:
                item._initrequest()
                item.session._setupstate.setup(item)
                item.runtest()
        except (Exception, pytest.skip.Exception, pytest.fail.Exception) as error:
            return error
        finally:
            item.session._setupstate.teardown_exact(item.session)
        return None

"""The pytest plugin that runs a handout's public tests and prints the table."""

import os
import tempfile
import textwrap
from collections import Counter, defaultdict
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest
from _pytest.runner import runtestprotocol

from gnnkit.answers.answer import Answer
from gnnkit.answers.choice import best_of
from gnnkit.answers.files import read_files
from gnnkit.answers.finding import find_answers
from gnnkit.answers.given import read_given
from gnnkit.answers.needs import foresee
from gnnkit.answers.submission import Submission
from gnnkit.checking.feedback import VERDICTS, as_text
from gnnkit.checking.local import Local
from gnnkit.checking.manifest import read_manifest
from gnnkit.checking.stored import StoredReference
from gnnkit.checking.trial import Fixtures, Test, Trial, as_failure
from gnnkit.result import ExerciseResult


class PublicTests(Fixtures):
    """Tests the answers that are saved in `handout`, or else the given `answers`."""

    def __init__(self, handout: Path, answers: dict[str, list[Answer]] | None = None) -> None:
        self._handout, self._manifest = handout, read_manifest(handout)
        self._answers = answers or {}
        self._remarks: list[str] = []
        self._reports: dict[int, list[pytest.TestReport]] = {}  # by the id of their result
        self._tried: dict[int, tuple[Answer, Local]] = {}
        self.results: dict[str, ExerciseResult] = {}
        self.was_interrupted = False
        if answers is None:
            os.environ.setdefault("MPLBACKEND", "agg")  # a plot must not wait to be closed
            self._find_saved_answers()

    def _find_saved_answers(self) -> None:
        exercises = self._manifest.defines
        submission = Submission(read_files(self._handout), exercises, read_given(self._handout))
        self._remarks = [f"{name} was not read: {why}." for name, why in submission.unread.items()]
        for id, names in exercises.items():
            found = find_answers(submission, id)
            self._answers[id] = found.answers
            if found.misnamed:
                self._remarks.append(f"{found.misnamed} has code, but no answer named {names[0]}.")

    def counted(self, exercise: str) -> tuple[Answer, Local]:
        """The answer whose result counts, and where it is loaded."""
        return self._tried[id(self.results[exercise])]

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Function]) -> None:
        self._cases = Counter((item.path, item.originalname) for item in items)

    def pytest_runtestloop(self, session: pytest.Session) -> bool | None:
        """Every answer that the rule tries is tested, and pytest hears of the one that counts."""
        if session.testsfailed or session.config.option.collectonly:
            return None
        suites: dict[str, list[Any]] = defaultdict(list)
        for item in session.items:
            suites[_exercise(item)].append(item)
        for exercise in [each for each in self._answers if each in suites]:
            self._test_exercise(exercise, suites.pop(exercise))
            if session.shouldfail:
                raise session.Failed(session.shouldfail)
        for item in (item for items in suites.values() for item in items):  # the student's own
            item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        return True

    def _test_exercise(self, exercise: str, items: list[pytest.Function]) -> None:
        if not (answers := self._answers[exercise]):
            self.results[exercise] = ExerciseResult(0, 0, "unanswered")
            return
        reference = StoredReference(self._handout, exercise)
        result = best_of(answers, lambda answer: self._try(answer, exercise, items, reference))
        self.results[exercise] = result
        major, minor = self._manifest.python
        needs = foresee(self.counted(exercise)[0], (major, minor), self._manifest.packages)
        result.doubt = " ".join(needs)
        result.notes += needs
        for report in self._reports[id(result)]:
            items[0].ihook.pytest_runtest_logreport(report=report)

    def _try(
        self,
        answer: Answer,
        exercise: str,
        items: list[pytest.Function],
        reference: StoredReference,
    ) -> ExerciseResult:
        config = items[0].config
        shows_output = config.getoption("capture", "") == "no" or config.getoption("usepdb", False)
        reports = []
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            student = Local(answer, exercise, self._manifest, Path(scratch), shows_output)
            self.trial = Trial(student, reference)
            for item in items:
                cases = self._cases[item.path, item.originalname]
                self._test = Test.of(item, public=True, cases=cases, scale=reference.scale)
                if not self._test.counterexample or self.trial.count("failed"):
                    self.trial.begin(self._test)
                    reports += runtestprotocol(item, log=False, nextitem=None)
        result = self.trial.result()
        result.output = student.printed.kept
        self._reports[id(result)], self._tried[id(result)] = reports, (answer, student)
        return result

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Function, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        if call.when != "call" or _exercise(item) not in self._answers:
            return (yield)
        failure = as_failure(call.excinfo.value) if call.excinfo else None
        self.trial.record(self._test, failure)
        item.repr_failure = lambda *_, **__: str(failure)  # type: ignore[method-assign]
        report = yield
        is_advice = self._test.law and not self._test.points
        if failure and (failure.status == "unanswered" or is_advice):
            report.outcome, report.longrepr = "skipped", (str(item.path), 0, str(failure))
        return report

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self, report: pytest.TestReport) -> tuple[str, str, str] | None:
        return ("", "", "") if report.skipped else None  # the table says it more calmly

    def pytest_keyboard_interrupt(self) -> None:
        self.was_interrupted = True

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if not all(map(will_pass, self.results.values())):
            session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED

    @pytest.hookimpl(optionalhook=True)
    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        write = terminalreporter.write_line
        for exercise, result in self.results.items():
            if details := as_text(result):
                write(f"\n{exercise} ({result.origin})", bold=True)
                write(textwrap.indent(details, "  "))
        terminalreporter.write_sep("=", "public tests")
        width = max(map(len, self._answers))
        for exercise, result in self.results.items():
            line = f"{exercise:<{width}}  {verdict(result):<16}"
            if result.status != "unanswered":
                outcomes = [c.status == "passed" for c in result.checks if not c.advisory]
                line += f"  {sum(outcomes)} of {len(outcomes)} passed  ({result.origin})"
            write(line.rstrip(), green=will_pass(result))
        for remark in self._remarks:
            write(remark, yellow=True)
        write("These are the public tests. Your grade also depends on hidden ones.")


def will_pass(result: ExerciseResult) -> bool:
    return result.status == "passed" and not result.doubt


def verdict(result: ExerciseResult) -> str:
    if result.status != "passed":
        return VERDICTS[result.status]
    if result.doubt:
        return "runs here, but will not on the grader"
    return VERDICTS["passed"] if result.max_score else "form is fine"


def _exercise(item: pytest.Item) -> str:
    return item.path.stem.removeprefix("test_")

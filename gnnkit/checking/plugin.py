"""The pytest plugin that runs a handout's public tests and prints the table."""

import textwrap
from collections import Counter
from collections.abc import Generator
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

from gnnkit.answers.files import read_files
from gnnkit.answers.finding import Answer, Submission
from gnnkit.checking.feedback import VERDICTS, as_text
from gnnkit.checking.local import Local
from gnnkit.checking.stored import StoredReference, read_manifest
from gnnkit.checking.trial import Fixtures, Test, Trial, as_failure
from gnnkit.result import ExerciseResult, Failure, best


class PublicTests(Fixtures):
    """Tests the answers that are saved in `handout`, or else those in a running `notebook`."""

    def __init__(
        self, handout: Path, notebook: ModuleType | None = None, modules_only: bool = False
    ) -> None:
        self._handout, self._manifest = handout, read_manifest(handout)
        self._answers: dict[str, dict[str, Answer | ModuleType]] = {}
        self._problems: list[str] = []
        self.trials: dict[str, dict[str, Trial]] = {}  # by exercise, then by origin
        self._printed: dict[Trial, str] = {}
        names = {id: each["defines"] for id, each in self._manifest["exercises"].items()}
        if notebook:
            self._answers = {id: {"this notebook": notebook} for id in names}
            return
        files = read_files(handout)
        if modules_only:
            files.contents = {n: c for n, c in files.contents.items() if not n.endswith(".ipynb")}
        submission = Submission(files, names)
        self._problems = submission.problems
        for id in names:
            self._answers[id] = {a.origin: a for a in reversed(submission.answers(id))}

    @pytest.fixture(autouse=True)
    def answer_origin(self, request: pytest.FixtureRequest) -> None:
        """Parametrised where an exercise is answered in more than one place."""

    @pytest.hookimpl(trylast=True)
    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        origins = sorted(self._answers.get(_exercise(metafunc.definition), []))
        if len(origins) > 1:
            metafunc.parametrize("answer_origin", origins, indirect=True)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Function]) -> None:
        order = {id: place for place, id in enumerate(self._answers)}
        items.sort(key=lambda item: order.get(_exercise(item), len(order)))
        self._cases = Counter((item.path, item.originalname) for item in items)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Function) -> None:
        exercise = _exercise(item)
        if exercise not in self._answers:
            return  # a test of the student's own
        trials, answers = self.trials.setdefault(exercise, {}), self._answers[exercise]
        if not answers:
            pytest.skip("not answered yet")
        chosen = getattr(item, "callspec", None) and item.callspec.params.get("answer_origin")
        origin = str(chosen or next(iter(answers)))
        if origin not in trials:
            student = Local(answers[origin], exercise, self._manifest, self._handout)
            trials[origin] = Trial(student, StoredReference(self._handout, exercise))
        self.trial = trials[origin]
        cases = self._cases[item.path, item.originalname] // len(answers)
        self._test = Test.of(item, public=True, cases=cases)
        if self._test.counterexample and not self.trial.count("failed"):
            pytest.skip("there is no wrong result to find a smaller graph for")
        self.trial.begin(self._test)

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
        self._printed[self.trial] = self._printed.get(self.trial) or report.capstdout[:600]
        if failure and self._is_no_fault(failure):
            report.outcome, report.longrepr = "skipped", (str(item.path), 0, str(failure))
        return report

    def _is_no_fault(self, failure: Failure) -> bool:
        return failure.status == "unanswered" or self._test.law and not self._test.points

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self, report: pytest.TestReport) -> tuple[str, str, str] | None:
        return ("", "", "") if report.skipped else None  # the table says it more calmly

    def _all_results(self, exercise: str) -> list[ExerciseResult]:
        results = []
        for origin, trial in self.trials.get(exercise, {}).items():
            results.append(trial.result())
            results[-1].origin, results[-1].output = origin, self._printed.get(trial, "")
        return results

    def result(self, exercise: str) -> ExerciseResult:
        return best(self._all_results(exercise) or [ExerciseResult(0, 0, "unanswered")])

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        self._results = {exercise: self.result(exercise) for exercise in self.trials}
        if any(result.status != "passed" for result in self._results.values()):
            session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED

    @pytest.hookimpl(optionalhook=True)
    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        write = terminalreporter.write_line
        for exercise, counted in self._results.items():
            for result in self._all_results(exercise):
                if result.score < counted.score:
                    result.notes.append(f"The answer in {counted.origin} does better, and counts.")
                if details := as_text(result):
                    write(f"\n{exercise} ({result.origin})", bold=True)
                    write(textwrap.indent(details, "  "))
        terminalreporter.write_sep("=", "public tests")
        width = max(map(len, self._answers))
        for exercise, result in self._results.items():
            line = f"{exercise:<{width}}  {verdict(result):<16}"
            if result.status != "unanswered":
                outcomes = [c.status == "passed" for c in result.checks if not c.advisory]
                line += f"  {sum(outcomes)} of {len(outcomes)} passed  ({result.origin})"
            write(line.rstrip(), green=result.status == "passed")
        for problem in self._problems:
            write(problem, yellow=True)
        write("These are the public tests. Your grade also depends on hidden ones.")


def verdict(result: ExerciseResult) -> str:
    is_form_only = result.status == "passed" and not result.max_score
    return "form is fine" if is_form_only else VERDICTS[result.status]


def _exercise(item: pytest.Function) -> str:
    return item.path.stem.removeprefix("test_")

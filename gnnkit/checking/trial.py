"""One answer going through its exercise's tests: the fixtures, the points and the verdict."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pytest

from gnnkit.checking.diagnosis import Case, Reference, diagnose, raised
from gnnkit.compare import ATOL, RTOL, as_numbers, close, difference
from gnnkit.graphs import Graph
from gnnkit.result import Check, Example, ExerciseResult, Failure, Status
from gnnkit.running import Subject

MAX_NODES_SHOWN = 8
MAX_NODES_DIAGNOSED = 100  # every known mistake may have to run on these cases


@dataclass(frozen=True)
class Test:
    """What a collected test says about itself."""

    key: str
    exercise: str
    title: str
    public: bool
    points: float
    law: bool
    seconds: float | None
    counterexample: bool

    @classmethod
    def of(cls, item: pytest.Function, public: bool, cases: int = 1) -> "Test":
        """A parametrised test shares its points among its `cases`."""
        exercise = item.path.stem.removeprefix("test_")
        mark = item.get_closest_marker("points") or pytest.mark.points(0).mark
        title = item.originalname.removeprefix("test_").replace("_", " ")
        if hasattr(item, "callspec"):
            # The handout adds the answer's origin to the id, which must not change the key.
            origin = item.callspec.params.get("answer_origin")
            case = item.callspec.id.removesuffix(ascii(origin)[1:-1] if origin else "")
            case = case.removesuffix("-") if origin else case
            title += f" ({case})" if case else ""
        return cls(
            f"{exercise}/{'public' if public else 'hidden'}/{title}",
            exercise,
            title,
            public,
            mark.args[0] / cases,
            mark.kwargs.get("law", False),
            mark.kwargs.get("seconds"),
            item.get_closest_marker("counterexample") is not None,
        )


class Trial:
    def __init__(self, student: Subject, reference: Reference) -> None:
        self.student, self.reference = student, reference
        self.checks: list[tuple[Test, Check]] = []
        self.right: list[Case] = []
        self.wrong: list[tuple[Case, Any]] = []
        self._examples: list[Example] = []

    def begin(self, test: Test) -> None:
        self._test, self._comparisons = test, 0
        self.student.seconds = test.seconds
        self.student.seed = zlib.crc32(test.key.encode())

    def expect(
        self,
        probe: str | Callable[..., Any],
        *args: Any,
        on: Graph | None = None,
        given: dict[str, Any] | None = None,
        what: str = "",
        reveal: bool = True,
        atol: float = ATOL,
        rtol: float = RTOL,
    ) -> None:
        """Fails unless the answer gives what the solution gives. See docs/authors.md."""

        def observe(subject: Subject) -> Any:
            if isinstance(probe, str):
                return getattr(subject, probe)(*args)
            return probe(subject, *args)

        self._comparisons += 1
        case = Case(f"{self._test.key}/{self._comparisons}", observe, atol, rtol)
        is_evidence = not self._test.counterexample and (
            on is None or on.num_nodes <= MAX_NODES_DIAGNOSED
        )
        expected, actual = self.reference.expected(case), None
        try:
            actual = case.observe(self.student)
            if case.agree(actual, expected):
                self.right += [case] * is_evidence
                return
            outcome = actual
            cause = difference(actual, expected, atol, rtol) if reveal else "this is not the value."
            failure = Failure(f"{what}: {cause}" if what else cause)
        except Failure as error:
            outcome, failure = raised(error), error
        if failure.status == "failed":
            self.wrong += [(case, outcome)] * is_evidence
            if reveal and on is not None and on.num_nodes <= MAX_NODES_SHOWN:
                failure.example = _example(on, given or {}, expected, actual, case)
                failure.example.context = what
        failure.is_confirmed = True
        raise failure

    def record(self, test: Test, failure: Failure | None) -> None:
        if failure and failure.example:
            self._examples.append(failure.example)
        is_advisory = not test.points and (test.law or test.counterexample)
        check = Check(test.title, test.public, test.points, advisory=is_advisory)
        if failure:
            check.status, check.doubt = failure.status, failure.doubt
            check.message = str(failure)[:2000].encode(errors="replace").decode()
        if failure or not test.counterexample:
            self.checks.append((test, check))

    def count(self, *statuses: Status) -> int:
        return sum(check.status in statuses for _, check in self.checks if not check.advisory)

    def cannot_count(self, law: Test, tests: list[Test]) -> bool:
        """Whether it is a law, and all of the tests of values have failed."""
        failed = [test for test, check in self.checks if check.status == "failed"]
        return law.law and all(test in failed for test in tests if test.points and not test.law)

    def result(self) -> ExerciseResult:
        passed = [(test, check) for test, check in self.checks if check.status == "passed"]
        values = [test for test, _ in passed if test.points and not test.law]
        for test, check in passed:
            # Returning the input obeys most laws, so they count only beside a right value.
            if not test.law or any(value.public or not test.public for value in values):
                check.score = test.points
        checks = [check for _, check in self.checks]
        status = self._status([check.status for check in checks if not check.advisory])
        is_wrong = status not in ("passed", "unanswered", "error")
        mistakes = diagnose(self.right, self.wrong, self.reference) if is_wrong else []
        # Where every call raises, no graph is to blame.
        examples = [each for each in self._examples if self.right or "yours" in each.header]
        return ExerciseResult(
            round(sum(check.score for check in checks), 2),
            round(sum(check.max_score for check in checks), 2),
            status,
            [mistake.id for mistake in mistakes],
            [mistake.hint for mistake in mistakes],
            checks,
            min(examples, key=lambda each: each.size, default=None) if is_wrong else None,
        )

    @staticmethod
    def _status(statuses: list[Status]) -> Status:
        for status in ("error", "timeout", "crashed"):
            if status in statuses:
                return status
        if set(statuses) == {"unanswered"}:
            return "unanswered"
        return "passed" if set(statuses) <= {"passed"} else "failed"


def as_failure(error: BaseException) -> Failure:
    """For an exception in a test that the solution passes."""
    if isinstance(error, Failure):
        return error
    if isinstance(error, AssertionError):
        return Failure(str(error)[:600] or "This does not hold.")
    return Failure("The result does not have the form that the docstring asks for.")


def _example(
    graph: Graph, given: dict[str, Any], expected: Any, actual: Any, case: Case
) -> Example:
    n = graph.num_nodes
    columns = {}
    for title, value in {**given, "expected": expected, "yours": actual}.items():
        numbers = as_numbers(value)
        if numbers is not None and numbers.ndim and numbers.size and len(numbers) == n:
            columns[title] = numbers.reshape(n, -1)
    rows = [
        [str(node), *(" ".join(f"{x + 0:.4g}" for x in v[node, :8]) for v in columns.values())]
        for node in range(n)
    ]
    compared = range(n) if {"expected", "yours"} <= columns.keys() else []
    wrong = [i for i in compared if not close(actual[i], expected[i], case.atol, case.rtol)]
    return Example(graph.edges, ["node", *columns], rows, wrong)


class Fixtures:
    """The base of the pytest plugins: each sets `trial` before a test runs."""

    trial: Trial

    def pytest_configure(self, config: pytest.Config) -> None:
        config.addinivalue_line("markers", "points(n, law=False, seconds=None): a test's worth")
        config.addinivalue_line("markers", "counterexample: looks for the smallest failing graph")

    @pytest.fixture
    def student(self) -> Subject:
        return self.trial.student

    @pytest.fixture
    def expect(self) -> Callable[..., None]:
        return self.trial.expect

"""One answer going through its exercise's tests: the fixtures, the points and the verdict."""

import hashlib
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pytest

from gnnkit.checking import signature
from gnnkit.checking.case import Case, Reference, digest_of
from gnnkit.checking.credit import score_tests
from gnnkit.checking.diagnosis import Diagnosis, Evidence
from gnnkit.checking.example import MAX_NODES_SHOWN, make_example
from gnnkit.checking.signature import Signature
from gnnkit.compare import ATOL, RTOL, close, difference
from gnnkit.graphs import Graph
from gnnkit.result import Check, Example, ExerciseResult, Failure, Status
from gnnkit.running import Subject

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
    core: bool = False

    @property
    def is_advisory(self) -> bool:
        return not self.points and (self.law or self.counterexample)

    @classmethod
    def of(cls, item: pytest.Function, public: bool, cases: int = 1, scale: float = 1) -> "Test":
        """Its share, times `scale`, is its points. A parametrised test has several `cases`."""
        exercise = item.path.stem.removeprefix("test_")
        mark = item.get_closest_marker("points") or pytest.mark.points(0).mark
        title = item.originalname.removeprefix("test_").replace("_", " ")
        if hasattr(item, "callspec"):
            title += f" ({item.callspec.id})"
        return cls(
            f"{exercise}/{'public' if public else 'hidden'}/{title}",
            exercise,
            title,
            public,
            mark.args[0] * scale / cases,
            mark.kwargs.get("law", False),
            mark.kwargs.get("seconds"),
            item.get_closest_marker("counterexample") is not None,
            mark.kwargs.get("core", False),
        )


@dataclass(frozen=True)
class Miss:
    """How a test failed."""

    status: Status
    outcome: Signature | None  # of the `expect` that failed, if one did
    is_evidence: bool = False

    def is_like(self, other: "Miss | None") -> bool:
        if other is None or self.status != other.status:
            return False
        return self.outcome.matches(other.outcome) if self.outcome else other.outcome is None


class Trial:
    def __init__(self, student: Subject, reference: Reference) -> None:
        self.student, self.reference = student, reference
        self.checks: list[tuple[Test, Check]] = []
        self.evidence = Evidence(reference)
        self.misses: dict[Test, Miss] = {}  # of the tests that count
        self._diagnosis: Diagnosis | None = None
        self._latest: tuple[Failure, Miss] | None = None  # the last `expect` that failed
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
        case = Case(f"{self._test.key}/{self._comparisons}", observe, atol, rtol, digest_of(args))
        is_small = on is None or on.num_nodes <= MAX_NODES_DIAGNOSED
        is_evidence = is_small and not (self._test.counterexample or self._test.is_advisory)
        expected, actual = self.reference.expected(case), None
        self._diagnosis = None
        try:
            actual = case.observe(self.student)
            if close(actual, expected, atol, rtol):
                if is_evidence:
                    self.evidence.right.append(case)
                return
            outcome = signature.of_value(actual, atol, rtol)
            cause = difference(actual, expected, atol, rtol) if reveal else "this is not the value."
            failure = Failure(f"{what}: {cause}" if what else cause)
        except Failure as error:
            outcome, failure = signature.of_error(error), error
        is_evidence = is_evidence and failure.status == "failed"
        if is_evidence:
            self.evidence.wrong.append((case, outcome))
        can_be_drawn = on is not None and on.num_nodes <= MAX_NODES_SHOWN
        if on is not None and can_be_drawn and reveal and failure.status == "failed":
            failure.example = make_example(on, given or {}, expected, actual, case)
            failure.example.context = what
        failure.is_confirmed = True
        self._latest = failure, Miss(failure.status, outcome, is_evidence)
        raise failure

    def record(self, test: Test, failure: Failure | None) -> None:
        if failure and failure.example:
            self._examples.append(failure.example)
        check = Check(test.title, test.public, test.points, advisory=test.is_advisory)
        if failure:
            check.status, check.doubt = failure.status, failure.doubt
            check.message = str(failure)[:2000].encode(errors="replace").decode()
        if failure and not test.is_advisory:
            self.misses[test] = Miss(failure.status, None)
            if self._latest and self._latest[0] is failure:
                self.misses[test] = self._latest[1]
        self._latest = None
        if failure or not test.counterexample:
            self.checks.append((test, check))

    def count(self, *statuses: Status) -> int:
        return sum(check.status in statuses for _, check in self.checks if not check.advisory)

    def cannot_count(self, law: Test, tests: list[Test]) -> bool:
        """Whether it is a law, and all of the tests of values have failed."""
        failed = [test for test, check in self.checks if check.status == "failed"]
        return law.law and all(test in failed for test in tests if test.points and not test.law)

    @property
    def diagnosis(self) -> Diagnosis:
        if self._diagnosis is None:
            self._diagnosis = self.evidence.diagnose()
        return self._diagnosis

    def behaviour(self) -> str:
        """A key that answers share if they fail the same tests in the same way."""
        lines = [
            f"{test.key} {miss.status} {miss.outcome.rounded() if miss.outcome else ''}"
            for test, miss in self.misses.items()
        ]
        return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:12]

    def result(self) -> ExerciseResult:
        """With the score that the tests give."""
        score_tests(self.checks)
        checks = [check for _, check in self.checks]
        result = ExerciseResult(
            round(sum(check.score for check in checks), 2),
            round(sum(check.max_score for check in checks), 2),
            self._status([check.status for check in checks if not check.advisory]),
            checks=checks,
        )
        if result.status in ("passed", "unanswered", "error"):
            return result
        named = self.diagnosis.named
        result.mistakes = [mistake.id for mistake in named]
        result.hints = [mistake.hint for mistake in named]
        costs = [mistake.cost for mistake in named if mistake.cost is not None]
        if len(costs) == len(named):
            result.costs = costs
        is_explained = self.diagnosis.fits and len(self.diagnosis.fits[0]) == len(named)
        if not is_explained or self.evidence.gives_no_value:
            result.behaviour = self.behaviour()
        # Where every call raises, no graph is to blame.
        examples = [e for e in self._examples if self.evidence.right or "yours" in e.header]
        result.example = min(examples, key=lambda each: each.size, default=None)
        return result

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


class Fixtures:
    """The base of the pytest plugins: each sets `trial` before a test runs."""

    trial: Trial

    def pytest_configure(self, config: pytest.Config) -> None:
        config.addinivalue_line("markers", "points(n, law, core, seconds): a test's share")
        config.addinivalue_line("markers", "counterexample: looks for the smallest failing graph")

    @pytest.fixture
    def student(self) -> Subject:
        return self.trial.student

    @pytest.fixture
    def expect(self) -> Callable[..., None]:
        return self.trial.expect

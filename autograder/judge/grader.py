"""The one way from answers to results. Every command, nbgrader and Gradescope come through here."""

import os
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, Self

from autograder.course.bundled import bundled_course
from autograder.course.settings import Assignment, Exercise
from autograder.errors import KitError
from autograder.judge.client import ServiceClient
from autograder.judge.protocol import (
    WHERE_TO_GRADE,
    Grade,
    ListTests,
    PublicOutputs,
    Reply,
    Request,
)
from autograder.judge.runs import Runs
from gnnkit.answers.answer import Answer
from gnnkit.answers.choice import best_of
from gnnkit.result import ExerciseResult

Answers = Mapping[str, list[Answer]]  # by exercise


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class _JudgeDied(KitError):
    """Twice, on the same request."""


class Grader:
    """Starts warming up at once, in other processes, unless `runs` may hold every result.

    `trusted` lets grading go on where code cannot be confined. `secrets` are further files and
    folders that workers must be shown unable to read. With `runs`, an answer that it holds is not
    run again.
    """

    def __init__(
        self,
        assignment: Assignment,
        jobs: int | None = None,
        trusted: bool = False,
        secrets: Iterable[Path] = (),
        runs: Runs | None = None,
    ) -> None:
        if not hasattr(os, "fork"):
            raise KitError(f"Windows cannot run the grader itself. {WHERE_TO_GRADE}")
        self.assignment, self._jobs = assignment, jobs or available_cores()
        bundled = [bundled_course() / part for part in ("solutions", "source", "tests/hidden")]
        hidden = [assignment.root, *bundled, *(path.resolve() for path in secrets)]
        self._arguments = assignment, self._jobs, trusted, hidden
        self._runs, self._services = runs, list[ServiceClient]()
        # More threads than judges, so that a judge's next answer is ready when it finishes one.
        self._threads = ThreadPoolExecutor(2 * self._jobs)
        self._judges = threading.Semaphore(self._jobs)
        self._lock, self._is_closed = threading.Lock(), False
        if runs is None or runs.expects_runs:
            self._service()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._is_closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        for service in self._services:
            service.close()
        self._threads.shutdown()
        if self._runs:
            self._runs.drop_outdated()  # a suite may have been edited meanwhile

    def submit(
        self, answers: Answers, public_only: bool = False
    ) -> Future[dict[str, ExerciseResult]]:
        """Grades the exercises that `answers` has a key for."""
        return self._threads.submit(self._grade, answers, public_only)

    def grade_all(self, submissions: Iterable[Answers]) -> Iterator[dict[str, ExerciseResult]]:
        """In order. Reads only so far ahead that memory does not grow with the class."""
        waiting: deque[Future[dict[str, ExerciseResult]]] = deque()
        for answers in submissions:
            waiting.append(self.submit(answers))
            while waiting and (waiting[0].done() or len(waiting) > 32 * self._jobs):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()

    def _grade(self, answers: Answers, public_only: bool) -> dict[str, ExerciseResult]:
        return {
            exercise.id: self._grade_exercise(exercise, answers[exercise.id], public_only)
            for exercise in self.assignment.exercises
            if exercise.id in answers
        }

    def _grade_exercise(
        self, exercise: Exercise, answers: list[Answer], public_only: bool
    ) -> ExerciseResult:
        if answers:
            return best_of(answers, partial(self._grade_answer, exercise, public_only))
        points = exercise.points
        if public_only:
            own = [test for test in self.tests() if test["exercise"] == exercise.id]
            points = sum(test["points"] for test in own if test["public"])
        return ExerciseResult(0, round(points, 2), "unanswered")

    def _grade_answer(
        self, exercise: Exercise, public_only: bool, answer: Answer
    ) -> ExerciseResult:
        def run() -> ExerciseResult:
            try:
                return self._ask(Grade(exercise, answer, public_only))
            except _JudgeDied:
                note = "The grader stopped while on this exercise."
                advice = "Staff must grade it again, or by hand."
                return ExerciseResult(0, exercise.points, "error", notes=[f"{note} {advice}"])

        if self._runs is None or public_only:
            return run()
        return self._runs.result(exercise, answer, run)

    def _ask(self, request: Request[Reply]) -> Reply:
        with self._judges:
            for _ in range(2):  # a judge may die of something other than this request
                service = self._service()
                try:
                    return service.ask(request)
                except (EOFError, OSError):
                    service.is_broken = True
        raise _JudgeDied("The grader stopped; the cause is printed above.")

    def _service(self) -> ServiceClient:
        """A broken one is kept for a while, so that its other judges can finish their answers."""
        with self._lock:
            if self._is_closed:
                raise KitError("Grading was stopped.")
            if not self._services or self._services[-1].is_broken:
                for stale in self._services[:-1]:
                    stale.close()
                self._services = [*self._services[-1:], ServiceClient(*self._arguments)]
            return self._services[-1]

    def tests(self) -> list[dict[str, Any]]:
        """The fields of every gnnkit.checking.trial.Test."""
        return self._ask(ListTests())

    def public_outputs(self, exercise: Exercise) -> bytes:
        return self._ask(PublicOutputs(exercise))

"""The one way from answers to results. Every command, nbgrader and Gradescope come through here."""

import os
import queue
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Any, Self

from autograder.course.bundled import bundled_course
from autograder.course.settings import Assignment, Exercise
from autograder.errors import KitError
from autograder.judge.protocol import Grade, ListTests, PublicOutputs, Reply, Request, Setup
from gnnkit.answers.choice import best_of
from gnnkit.answers.finding import Answer
from gnnkit.result import ExerciseResult

Answers = Mapping[str, list[Answer]]  # by exercise

_INHERITED = ["PATH", "PYTHONPATH", "PYTHONUSERBASE", "LD_LIBRARY_PATH"]
_INHERITED += ["OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"]  # some processors need them
_ENVIRONMENT = {
    # A child hangs if its parent has used several threads. torch.set_num_threads would do too,
    # but makes an answer's own threads fail at random.
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
    "CUDA_VISIBLE_DEVICES": "",
    "TORCHDYNAMO_DISABLE": "1",  # torch.compile would need a compiler, and a minute
    "THP_MEM_ALLOC_ENABLE": "1",  # torch then asks for huge pages, and a dense Cora fills faster
}


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class _Service:
    """A running autograder.judge.service, and a line to each of its judges."""

    def __init__(self, assignment: Assignment, jobs: int, trusted: bool, secrets: list[Path]):
        ours, theirs = zip(*(Pipe() for _ in range(1 + jobs)), strict=True)
        handles = [end.fileno() for end in theirs]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "autograder.judge.service", *map(str, handles)],
            env={name: os.environ[name] for name in _INHERITED if name in os.environ}
            | _ENVIRONMENT,
            cwd="/",
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            pass_fds=handles,
            start_new_session=True,  # so that it lives to clean up after Ctrl-C or a kill
        )
        for end in theirs:
            end.close()
        self._control, *self._lines = ours
        self._idle: queue.SimpleQueue[Connection] = queue.SimpleQueue()
        for line in self._lines:
            self._idle.put(line)
        settings = assignment.settings
        memory_mb = settings.limits.memory_mb
        self._control.send(Setup(assignment.support, settings.preload, memory_mb, trusted, secrets))
        self._control.send(assignment)
        self._is_starting, self._lock = True, threading.Lock()
        self._refusal: KitError | None = None

    def _wait_for_start(self) -> None:
        with self._lock:
            if self._is_starting:
                try:
                    self._refusal = self._control.recv()
                except (EOFError, OSError):
                    cause = "The grader could not start; the cause is printed above."
                    self._refusal = KitError(cause)
                self._is_starting = False
        if self._refusal:
            raise KitError(str(self._refusal))

    def ask(self, request: Request[Reply]) -> Reply:
        """Raises EOFError or OSError if the judge dies."""
        self._wait_for_start()
        line = self._idle.get()
        try:
            line.send(request)
            reply: Reply | KitError = line.recv()
        finally:
            self._idle.put(line)
        if isinstance(reply, KitError):
            raise reply
        return reply

    def close(self) -> None:
        self._control.close()
        self._process.wait()


class Grader:
    """Starts warming up at once, in other processes.

    `trusted` lets grading go on where code cannot be confined. `secrets` are further files and
    folders that workers must be shown unable to read.
    """

    def __init__(
        self,
        assignment: Assignment,
        jobs: int | None = None,
        trusted: bool = False,
        secrets: Iterable[Path] = (),
    ) -> None:
        if not hasattr(os, "fork"):
            raise KitError("Grading needs Linux or macOS. On Windows, use WSL2.")
        self.assignment, self._jobs = assignment, jobs or available_cores()
        bundled = [bundled_course() / part for part in ("solutions", "source", "tests/hidden")]
        hidden = [assignment.root, *bundled, *(path.resolve() for path in secrets)]
        self._arguments = assignment, self._jobs, trusted, hidden
        self._services = [_Service(*self._arguments)]
        self._threads = ThreadPoolExecutor(self._jobs)
        self._lock, self._is_closed = threading.Lock(), False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._is_closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        for service in self._services:
            service.close()
        self._threads.shutdown()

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
            return best_of(answers, lambda each: self._run(Grade(exercise, each, public_only)))
        points = exercise.points
        if public_only:
            own = [test for test in self.tests() if test["exercise"] == exercise.id]
            points = sum(test["points"] for test in own if test["public"])
        return ExerciseResult(0, round(points, 2), "unanswered")

    def _run(self, request: Grade) -> ExerciseResult:
        for _ in range(2):  # a judge may die of something other than this answer
            service = self._services[-1]
            try:
                return service.ask(request)
            except (EOFError, OSError):
                self._replace(service)
        return _judge_died(request.exercise)

    def _replace(self, broken: _Service) -> None:
        """The broken one is kept a while, so that its other judges can finish their answers."""
        with self._lock:
            if self._is_closed:
                raise KitError("Grading was stopped.")
            if broken is self._services[-1]:
                for stale in self._services[:-1]:
                    stale.close()
                self._services = [broken, _Service(*self._arguments)]

    def tests(self) -> list[dict[str, Any]]:
        """The fields of every gnnkit.checking.trial.Test."""
        return self._services[-1].ask(ListTests())

    def public_outputs(self, exercise: Exercise) -> bytes:
        return self._services[-1].ask(PublicOutputs(exercise))


def _judge_died(exercise: Exercise) -> ExerciseResult:
    note = "The grader stopped while on this exercise. Staff must grade it again, or by hand."
    return ExerciseResult(0, exercise.points, "error", notes=[note])

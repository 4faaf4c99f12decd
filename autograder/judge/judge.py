"""Puts answers through their tests, with the student's code always on the far side of a worker."""

import traceback
from contextlib import closing
from functools import partial
from typing import Any

from autograder.course.bank import read_bank
from autograder.course.settings import Assignment, Exercise
from autograder.errors import KitError
from autograder.judge.costs import priced_fits, score_by_costs
from autograder.judge.outputs import outputs_for_handout
from autograder.judge.reference import LiveReference, SuiteFault
from autograder.judge.suites import Suites
from autograder.sandbox.fork_server import ForkServer
from autograder.sandbox.remote import Remote
from gnnkit.answers.answer import Answer, verbatim
from gnnkit.checking.case import Mix
from gnnkit.checking.stored import outputs_file
from gnnkit.checking.trial import Miss, Test, Trial, as_failure
from gnnkit.result import ExerciseResult, Failure

MAX_STOPS = 2  # time-outs and crashes, after which the rest of an exercise is not run


class Judge:
    def __init__(self, assignment: Assignment, suites: Suites) -> None:
        self._limits, self._suites = assignment.settings.limits, suites
        self._handout = assignment.handout
        self._references: dict[str, LiveReference] = {}
        self._faults: dict[str, BaseException | None] = {}
        self._misses_of_mixes: dict[tuple[Mix, Test], Miss | None] = {}
        for exercise in assignment.exercises:
            try:
                bank = read_bank(assignment, exercise)
                self._references[exercise.id] = LiveReference(exercise, bank)
            except Failure as failure:
                raise KitError(f"The solution of {exercise.id} does not load: {failure}") from None

    def grade(
        self, server: ForkServer, exercise: Exercise, answer: Answer, public_only: bool
    ) -> ExerciseResult:
        tests = [t for t in self._suites.tests[exercise.id] if t.public or not public_only]
        with closing(Remote(server, answer, exercise, self._limits)) as student:
            trial = self._try(student, exercise, tests)
        result = trial.result()
        result.output, result.time_share = student.printed, student.time_share
        # What the public tests alone show could be the least of an answer's mistakes.
        if not public_only and result.status not in ("passed", "unanswered", "error"):
            fails_alike = partial(self._fails_alike, server, exercise, answer, trial)
            score_by_costs(result, trial, fails_alike)
        return result

    def _try(self, student: Remote, exercise: Exercise, tests: list[Test]) -> Trial:
        trial = Trial(student, self._references[exercise.id])
        for test in tests:
            is_stopped = trial.count("timeout", "crashed") >= MAX_STOPS and not student.load_failure
            is_needless = test.counterexample and not trial.count("failed")
            if is_needless or (is_stopped and not test.points):
                continue
            if is_stopped:
                trial.record(test, Failure("Not run, because earlier tests had to be stopped."))
            elif test.seconds and trial.cannot_count(test, tests) and not priced_fits(trial):
                trial.record(test, Failure(""))
            else:
                error = self._suites.run(test, trial)
                trial.record(test, self._assign_blame(test, error) if error else None)
        return trial

    def _fails_alike(
        self, server: ForkServer, exercise: Exercise, answer: Answer, trial: Trial, mix: Mix
    ) -> bool:
        """Tries `mix` where diagnosis does not look: in a worker, as the tests may be large."""
        reference = self._references[exercise.id]
        beyond = {test: miss for test, miss in trial.misses.items() if not miss.is_evidence}
        if not (source := reference.bank.source_of(mix)):
            return not beyond
        if all(step.text == source for step in answer.steps):  # as in `verify`
            return True
        mixed = verbatim(f"{exercise.id}.py", source)
        with closing(Remote(server, mixed, exercise, self._limits)) as mistaken:
            again = Trial(mistaken, reference)
            for test, miss in beyond.items():
                if (mix, test) not in self._misses_of_mixes:
                    error = self._suites.run(test, again)
                    again.record(test, as_failure(error) if error else None)
                    self._misses_of_mixes[mix, test] = again.misses.get(test)
                if not miss.is_like(self._misses_of_mixes[mix, test]):
                    return False
        return True

    def _assign_blame(self, test: Test, error: BaseException) -> Failure:
        """A test that the solution cannot pass says nothing about the student."""
        if isinstance(error, Failure) and error.is_confirmed:
            return error
        fault = error if isinstance(error, SuiteFault | OSError) else self._fault_of(test)
        if fault is None:
            return as_failure(error)
        # Students may read this, so it has the place of the fault but none of its code.
        frames = traceback.extract_tb(fault.__traceback__)
        lines = [f", line {f.lineno}" for f in frames if f.name.startswith("test_")]
        kind = "The solution fails" if isinstance(fault, SuiteFault) else type(fault).__name__
        suite = f"the {'public' if test.public else 'hidden'} test_{test.exercise}.py"
        return Failure(f"{kind} in {suite}{''.join(lines[-1:])}. Staff must mend it.", "error")

    def _fault_of(self, test: Test) -> BaseException | None:
        if test.key not in self._faults:
            reference = self._references[test.exercise]
            self._faults[test.key] = self._suites.run(test, Trial(reference.solution, reference))
        return self._faults[test.key]

    def public_outputs(self, exercise: Exercise) -> dict[str, Any]:
        """What the solution and the mistakes give on the public cases, for the handout to store."""
        reference = self._references[exercise.id]
        for _ in range(2):  # the second time, an `expect` whose arguments vary is refused
            trial = Trial(reference.solution, reference)
            for test in self._suites.tests[exercise.id]:
                if test.public and (error := self._suites.run(test, trial)):
                    raise KitError(f"The solution fails the test {test.key}: {error!r}")
        expected = {key: value for (key, _), value in reference.values.items() if "/public/" in key}
        return outputs_for_handout(
            reference,
            dict(sorted(expected.items())),
            trial.evidence.right,
            self._suites.scales[exercise.id],
            outputs_file(self._handout, exercise.id),
        )

"""Grades a class into its records. It can be killed at any moment and run again."""

import statistics
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any

from tqdm import tqdm

from autograder.book.notebook import question_points, write_graded_notebook
from autograder.book.records import Records, locked, open_records
from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.judge.grader import Answers, Grader, available_cores
from autograder.records.results import load_result, rubric_digest, save_result
from autograder.submission.result import Result
from autograder.submission.work import Work, digest, read_work
from gnnkit.checking.feedback import printable

SECONDS_PER_COMMIT = 2


@dataclass
class Run:
    """What a run did. It holds no results, so that memory does not grow with the class."""

    scores: dict[str, float] = field(default_factory=dict)  # automatic, for every student
    graded: int = 0  # the others were unchanged
    moved: dict[str, tuple[float, float]] = field(default_factory=dict)
    flags: dict[str, list[str]] = field(default_factory=dict)
    errors: dict[str, list[str]] = field(default_factory=dict)

    def note(self, result: Result) -> None:
        self.scores[result.student] = result.score
        if result.flags:
            self.flags[result.student] = result.flags
        for id, exercise in result.exercises.items():
            causes = [c.message for c in exercise.checks if c.status == "error"]
            if exercise.status == "error" and (result.is_complete or causes):
                cause = f"{id}: {(causes or exercise.notes)[0]}"
                self.errors.setdefault(cause, []).append(result.student)

    def summary(self) -> list[str]:
        unchanged, median = len(self.scores) - self.graded, statistics.median(self.scores.values())
        lines = [
            f"{self.graded} graded, {unchanged} unchanged. Median automatic score: {median:g}."
        ]
        for student, (before, now) in self.moved.items():
            lines.append(f"moved    {student}: {before:g} -> {now:g} ({round(now - before, 2):+g})")
        lines += [f"flagged  {student}: {' '.join(flags)}" for student, flags in self.flags.items()]
        for cause, students in self.errors.items():
            more = f" and {len(students) - 3} more" * (len(students) > 3)
            lines.append(f"error    {', '.join(students[:3])}{more}: {cause}")
        return [printable(line) for line in lines]


def grade_class(
    assignment: Assignment,
    students: list[str],
    jobs: int | None = None,
    force: bool = False,
    trusted: bool = False,
    config: Any = None,
) -> Run:
    if not students:
        raise KitError(
            f"There is no submitted/<student>/{assignment.name}/ to grade. "
            f"Run `autograder collect {assignment.name} PATH` first."
        )
    question_points(assignment)  # refuses an outdated handout before any work is done
    run = Run()
    with locked(assignment), ExitStack() as stack:
        rubric, unchanged = rubric_digest(assignment), {}
        for student in [] if force else students:
            result = load_result(assignment, student)
            is_current = result and result.rubric_digest == rubric and not result.has_error
            folder = assignment.submitted(student)
            if result and is_current and result.work_digest == digest(read_work(folder)):
                run.note(result)
                write_graded_notebook(assignment, result, only_if_missing=True)
                unchanged[student] = result.automatic_scores()
        if pending := [student for student in students if student not in unchanged]:
            jobs = min(jobs or available_cores(), len(pending))
            secrets = [assignment.root / "submitted"]
            grader = stack.enter_context(Grader(assignment, jobs, trusted, secrets))
        records = stack.enter_context(open_records(assignment, config))
        _restore(assignment, records, unchanged)
        if pending:
            _grade(grader, records, pending, rubric, run)
        records.settle()
    return run


def _restore(assignment: Assignment, records: Records, scores: dict[str, Any]) -> None:
    """Enters stored results that the gradebook lacks, as after it was restored from a backup."""
    grades = records.book.grades()
    for student, stored in scores.items():
        entered = {id: grade.auto_score for id, grade in grades[student].items()}
        if entered != stored and (result := load_result(assignment, student)):
            records.book.record([(result, None)])


def _grade(grader: Grader, records: Records, students: list[str], rubric: str, run: Run) -> None:
    assignment = grader.assignment
    underway: deque[Work] = deque()
    batch: list[tuple[Result, Result | None]] = []

    def read_all() -> Iterator[Answers]:
        for student in students:
            underway.append(Work.of(assignment, student, read_work(assignment.submitted(student))))
            yield underway[-1].answers

    def commit() -> None:
        # The stored result comes last: it is what tells the next run that all this is done.
        for result, _ in batch:
            write_graded_notebook(assignment, result, only_if_missing=False)
        records.book.record(batch)
        for result, _ in batch:
            save_result(assignment, result)
        batch.clear()

    committed = time.monotonic()
    graded = grader.grade_all(read_all())
    for exercises in tqdm(graded, "grading", len(students), leave=False, disable=None):
        result = underway.popleft().result(exercises, rubric)
        before = load_result(assignment, result.student)
        batch.append((result, before))
        run.note(result)
        run.graded += 1
        if before and before.score != result.score:
            run.moved[result.student] = before.score, result.score
        if time.monotonic() - committed > SECONDS_PER_COMMIT:
            commit()
            committed = time.monotonic()
    commit()

"""Grades a class into its records. It can be killed at any moment and run again."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

from autograder.book.notebook import question_points, write_graded_notebook
from autograder.book.records import open_records
from autograder.book.run import Run
from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.judge.grader import Answers, Grader, available_cores
from autograder.judge.runs import Runs
from autograder.records.lock import locked
from autograder.records.marks import Entry, Sight
from autograder.records.results import load_result, rubric_digest, save_result
from autograder.records.sharing import take_in
from autograder.records.standings import is_entered
from autograder.records.upgrade import unchanged_answers
from autograder.submission.digests import digest
from autograder.submission.result import Result
from autograder.submission.work import Work, read_work

if TYPE_CHECKING:
    from autograder.book.gradebook import Gradebook

SECONDS_PER_COMMIT = 2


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
        students = sorted({*students, *take_in(assignment)})
        rubric = rubric_digest(assignment)
        pending = [each for each in students if force or not _stands(assignment, each, rubric)]
        if pending:
            runs, secrets = Runs(assignment, force), [assignment.root / "submitted"]
            jobs = min(jobs or available_cores(), len(pending))
            grader = stack.enter_context(Grader(assignment, jobs, trusted, secrets, runs=runs))
        # This imports nbgrader, which takes as long as the grader does to warm up.
        records = stack.enter_context(open_records(assignment, config))
        penalties = {each: row.penalty or 0.0 for each, row in records.book.submissions().items()}
        recorder = _Recorder(assignment, records.book, run)
        for student in sorted(set(students) - set(pending)):
            recorder.keep(student)
        if pending:
            for work, result in _grade(grader, assignment, pending, rubric):
                recorder.add(work, result)
                run.graded += 1
            run.answers_run, run.answers_reused = runs.made, runs.reused
        recorder.commit()
        run.changes = records.book.changes
        for standing in records.update_views():
            if standing.student in run.scores and standing.state != "ungraded":
                run.note_standing(standing, penalties.get(standing.student))
    return run


def _stands(assignment: Assignment, student: str, rubric: str) -> bool:
    """Whether grading again would give the stored result."""
    result = load_result(assignment, student)
    if not result or result.rubric_digest != rubric:
        return False
    may_be_mended = result.has_error or any(each.doubt for each in result.exercises.values())
    files = read_work(assignment.submitted(student))
    return not may_be_mended and result.work_digest == digest(files)


def _read(assignment: Assignment, student: str) -> Work:
    return Work.of(assignment, student, read_work(assignment.submitted(student)))


def _grade(
    grader: Grader, assignment: Assignment, students: list[str], rubric: str
) -> Iterator[tuple[Work, Result]]:
    underway: deque[Work] = deque()

    def read_all() -> Iterator[Answers]:
        for student in students:
            underway.append(_read(assignment, student))
            yield underway[-1].answers

    graded = grader.grade_all(read_all())
    for exercises in tqdm(graded, "grading", len(students), leave=False, disable=None):
        work = underway.popleft()
        yield work, work.result(exercises, rubric)


@dataclass
class _Graded:
    result: Result
    sights: dict[str, Sight]
    unchanged: set[str]  # the answers whose marks from the first release still count

    def entered(self, id: str, entry: Entry, automatic: float | None) -> Entry:
        if entry.provenance.shown is None and id in self.unchanged:
            entry = entry.with_provenance(shown=self.sights[id])
        entry = replace(entry.showing(self.sights[id]), automatic=automatic)
        if not entry.has_mark:
            return replace(entry, is_flagged=automatic is None or id in self.result.holds)
        return entry


class _Recorder:
    """Enters results in batches, in an order that leaves nothing wrong wherever it is killed."""

    def __init__(self, assignment: Assignment, book: "Gradebook", run: Run) -> None:
        self._assignment, self._book, self._run = assignment, book, run
        self._entries = book.ledger().entries
        self._batch: list[_Graded] = []
        self._committed = time.monotonic()

    def keep(self, student: str) -> None:
        """A stored result that stands. The gradebook may lack it, if it came from a backup."""
        if not (result := load_result(self._assignment, student)):
            return
        if is_entered(result, self._entries.get(student, {})):
            self._run.note(result)
            write_graded_notebook(self._assignment, result, only_if_missing=True)
        else:
            self.add(_read(self._assignment, student), result)

    def add(self, work: Work, result: Result) -> None:
        student, entries = result.student, self._entries.get(result.student, {})
        before = load_result(self._assignment, student)
        self._run.note(result)
        earlier = [entries[id].automatic or 0 for id in result.exercises if id in entries]
        score_before = before.score if before else round(sum(earlier), 2)
        if (before or earlier) and score_before != result.score:
            self._run.moved[student] = score_before, result.score
        unchanged = set()
        if any(entry.has_mark and not entry.provenance.shown for entry in entries.values()):
            unchanged = unchanged_answers(self._assignment, before, work, result)
        sights = {id: Sight.of(work, result, id) for id in result.automatic_scores()}
        self._batch.append(_Graded(result, sights, unchanged))
        if time.monotonic() - self._committed > SECONDS_PER_COMMIT:
            self.commit()

    def commit(self) -> None:
        assignment, results = self._assignment, [each.result for each in self._batch]
        # The formgrader must never show other work than the gradebook says that it shows.
        for result in results:
            folder = assignment.root / "autograded" / result.student / assignment.name
            (folder / assignment.handout_notebook.name).unlink(missing_ok=True)
        self._enter([result.student for result in results])
        # The stored result comes last: it is what tells the next run that all this is done.
        for result in results:
            write_graded_notebook(assignment, result, only_if_missing=False)
            save_result(assignment, result)
        self._batch.clear()
        self._committed = time.monotonic()

    def _enter(self, students: list[str]) -> None:
        self._book.add_missing_rows(students)
        with self._book.editing(students) as ledger:
            changes, outdated = {}, set()
            for graded in self._batch:
                student = graded.result.student
                for id, automatic in graded.result.automatic_scores().items():
                    entry = ledger.entries[student][id]
                    changes[student, id] = graded.entered(id, entry, automatic)
                    if not graded.sights[id].is_same_as(entry.provenance.shown):
                        outdated.add((student, id))
            self._book.write(changes, outdated)

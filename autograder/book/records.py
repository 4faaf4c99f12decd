"""Opens an assignment's records, and derives from them where each student stands."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Any

from filelock import FileLock, Timeout

from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.lms.layouts import parse_time
from autograder.records.results import has_other_tests, load_result, rubric_digest
from autograder.records.roster import read_people
from autograder.records.standing import Standing
from autograder.submission.work import digest, read_receipt, read_work

if TYPE_CHECKING:
    from autograder.book.gradebook import Gradebook


@contextmanager
def locked(assignment: Assignment) -> Iterator[None]:
    """One command at a time changes a course's records. The lock dies with its process."""
    lock = FileLock(assignment.root / "results" / ".lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        print("Waiting for another command on this course to finish.", file=sys.stderr)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


class Records:
    def __init__(self, assignment: Assignment, book: "Gradebook", late_plugin: Any) -> None:
        self._assignment, self.book, self._late_plugin = assignment, book, late_plugin

    def settle(self) -> dict[str, Standing]:
        """Derives each recorded student's penalty from their raw score, and stores it."""
        root, deadline = self._assignment.root, self._assignment.settings.deadline
        people, strangers = {}, []
        if deadline:
            self.book.entry.duedate = _naive(deadline.due_for())
        if deadline and deadline.extensions:
            people = read_people(root)
            known = [*people, *self._assignment.students()]
            known += [id for person in people.values() for id in person.ids]
            strangers = sorted(deadline.extensions.keys() - map(str.casefold, known))
        due, grades, standings = self.book.entry.duedate, self.book.grades(), {}
        for student, row in self.book.submissions().items():
            standing = standings[student] = self._standing(student, grades[student])
            extension, penalty = row.extension, 0.0
            if deadline:
                ids = people[student].ids if student in people else []
                extension = (_naive(deadline.due_for(student, *ids)) - due) or None
            own_due = due and due + (extension or timedelta())
            timestamp = self._time_handed_in(standing, own_due)
            if timestamp and own_due and (late_by := timestamp - own_due) > timedelta():
                standing.notes.append(f"late by {timedelta(seconds=int(late_by.total_seconds()))}")
                penalty = self._penalty(standing, late_by)
            if penalty and strangers:
                doubt = f"the extension for {strangers[0]!r} matches no student"
                # Without a roster, it may be for someone who has yet to hand in.
                if (root / "roster.csv").exists():
                    standing.hold("waiting", f"{doubt}: mend it in assignment.toml")
                else:
                    standing.notes.append(f"{doubt} so far")
            standing.penalty = round(min(max(penalty, 0), standing.raw_score), 2)
            self.book.set_lateness(row, timestamp, extension, standing.penalty)
        self.book.commit()
        return standings

    def _penalty(self, standing: Standing, late_by: timedelta) -> float:
        if deadline := self._assignment.settings.deadline:
            return standing.raw_score * deadline.share_lost(late_by)
        lateness = standing.student, standing.raw_score, late_by.total_seconds()
        return self._late_plugin.late_submission_penalty(*lateness) or 0.0

    def _standing(self, student: str, grades: dict[str, Any]) -> Standing:
        standing = self._blank(student)
        exercises = {each.id for each in self._assignment.exercises}
        for id in standing.scores:
            if not (grade := grades.get(id)):
                standing.hold("ungraded", f"{id} is new: run `autograder grade`")
                continue
            score = grade.auto_score if grade.manual_score is None else grade.manual_score
            if score is not None:
                standing.scores[id] = score + (grade.extra_credit or 0)
                if round(score, 2) > (most := self.book.points[id]):
                    standing.hold("waiting", f"{id} has {score:g} points, of at most {most:g}")
                elif grade.needs_manual_grade:
                    standing.hold("waiting", f"{id} changed after it was graded by hand")
            elif id in exercises:
                standing.hold("error", f"{id} could not be graded")
            else:
                standing.hold("waiting", f"{id} needs a manual grade")
        return standing

    def _blank(self, student: str) -> Standing:
        points = self.book.points
        return Standing(student, "graded", sum(points.values()), dict.fromkeys(points))

    def _time_handed_in(self, standing: Standing, due: datetime) -> datetime | None:
        """In UTC. Holds the grade where a penalty depends on a time that is in doubt."""
        from nbgrader.utils import parse_utc

        folder = self._assignment.submitted(standing.student)
        receipt = read_receipt(folder, "timestamp.txt")
        if receipt is None and not (folder / "late.txt").exists():
            return None
        text = (receipt or b"").decode("utf-8-sig", errors="replace").strip()
        if not (deadline := self._assignment.settings.deadline):
            with suppress(ValueError, OverflowError):
                return parse_utc(text)
            return None
        if time := parse_time(text):
            local = parse_time(f"{text} {deadline.timezone}") or time  # where it names no zone
            if len({deadline.share_lost(_naive(each) - due) for each in (time, local)}) == 1:
                return _naive(time)
        if deadline.has_penalties:
            mend = f"write it in timestamp.txt, as in 2027-02-01 23:59 {deadline.timezone}"
            standing.hold("waiting", f"handed in at an unknown time: {mend}")
        return None

    def standings(self) -> list[Standing]:
        """For everyone the course knows, checked against what is in submitted/ now."""
        assignment, recorded, comments = self._assignment, self.settle(), self.book.comments()
        handed_in, rubric = set(assignment.students()), rubric_digest(assignment)
        standings = []
        for student in sorted(handed_in | recorded.keys() | read_people(assignment.root).keys()):
            standing = recorded.get(student) or self._blank(student)
            result = load_result(assignment, student) if student in recorded else None
            if student not in handed_in:
                if student not in recorded:
                    standing.hold("missing", "nothing was handed in")
            elif not result or result.work_digest != digest(
                read_work(assignment.submitted(student))
            ):
                standing.hold("ungraded", "new or changed work: run `autograder grade`")
            elif has_other_tests(result.rubric_digest, rubric):
                standing.hold("ungraded", "the tests have changed: run `autograder grade`")
            standing.notes += result.flags if result else []
            rows = comments.get(student, {}).items()
            standing.comments = {id: row.manual_comment for id, row in rows if row.manual_comment}
            standings.append(standing)
        return standings


def _naive(time: datetime) -> datetime:
    return time.astimezone(UTC).replace(tzinfo=None)


@contextmanager
def open_records(assignment: Assignment, config: Any = None) -> Iterator[Records]:
    """Hold `locked` around this. `config` is nbgrader's; by default, the course's file."""
    # nbgrader takes two seconds to import, which callers spend warming the grader up.
    from nbgrader.coursedir import CourseDirectory
    from nbgrader.preprocessors import AssignLatePenalties
    from sqlalchemy.exc import DatabaseError
    from traitlets.config import Config, PyFileConfigLoader

    from autograder.book.gradebook import Gradebook

    if config is None:
        file = assignment.root / "nbgrader_config.py"
        config = PyFileConfigLoader(str(file)).load_config() if file.exists() else Config()
    db_url = CourseDirectory(config=config, root=str(assignment.root)).db_url
    late_plugin = AssignLatePenalties(config=config).plugin_class(config=config)
    try:
        with closing(Gradebook(assignment, db_url, config)) as book:
            yield Records(assignment, book, late_plugin)
    except DatabaseError as error:
        raise KitError(f"The gradebook, {db_url}, cannot be used: {error.orig}.") from None

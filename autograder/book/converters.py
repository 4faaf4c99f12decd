"""Makes nbgrader's own commands, and the formgrader's buttons, go through the kit.

nbgrader has no setting that chooses a converter, so `configure` puts these subclasses in place by
name. This is the only file that relies on where nbgrader keeps them. An assignment without an
assignment.toml is left to nbgrader.
"""

import csv
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from nbgrader import converters
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.apps import api, autogradeapp, generateassignmentapp, generatefeedbackapp
from nbgrader.exchange.default import ExchangeCollect
from nbgrader.plugins import CsvExportPlugin

from autograder.book.grading import grade_class
from autograder.book.records import locked, open_records
from autograder.course.settings import Assignment, load_assignment
from autograder.errors import KitError
from autograder.judge.grader import Grader
from autograder.lms.export import as_text
from autograder.lms.lateness import hold_late


def configure(config: Any, root: Path) -> None:
    """For a course's nbgrader_config.py."""
    config.CourseDirectory.root = str(root)
    config.CourseDirectory.release_directory = "assignments"
    config.CourseDirectory.ignore.extend([".venv", ".pytest_cache"])
    config.ExchangeFactory.collect = CollectWithoutFollowingLinks
    config.ExportApp.plugin_class = ExportFinalGrades
    for module, subclass in SEAMS:
        setattr(module, subclass.__name__, subclass)


def _ours(coursedir: Any) -> list[str]:
    settings = Path(coursedir.root).glob("source/*/assignment.toml")
    names = sorted(file.parent.name for file in settings)
    return [name for name in names if fnmatchcase(name, coursedir.assignment_id or "*")]


def _assignments(coursedir: Any) -> list[Assignment]:
    return [load_assignment(Path(coursedir.root), name) for name in _ours(coursedir)]


@contextmanager
def _reported(converter: Any) -> Iterator[None]:
    try:
        yield
    except KitError as error:
        converter.log.error("%s", error)
        raise converters.NbGraderException(str(error)) from None


class Autograde(converters.Autograde):
    def start(self) -> None:
        if not _ours(self.coursedir):
            return super().start()
        with _reported(self):
            for assignment in _assignments(self.coursedir):
                students = self._students(assignment)
                run = grade_class(assignment, students, force=self.force, config=self.config)
                for line in run.summary():
                    self.log.info("%s", line)
                if run.errors:
                    raise KitError("Some exercises could not be graded; see above.")

    def _students(self, assignment: Assignment) -> list[str]:
        wanted, excluded = self.coursedir.student_id, self.coursedir.student_id_exclude.split(",")
        students = [each for each in assignment.students() if each not in excluded]
        students = (
            [wanted] if wanted in students else [s for s in students if fnmatchcase(s, wanted)]
        )
        if not self.create_student:
            with Gradebook(self.coursedir.db_url, self.coursedir.course_id) as book:
                if unknown := set(students) - {student.id for student in book.students}:
                    raise KitError(f"No student with ID {min(unknown)!r} is in the gradebook.")
        return students


class GenerateAssignment(converters.GenerateAssignment):
    def start(self) -> None:
        if not _ours(self.coursedir):
            return super().start()
        from autograder.authoring.handout import build

        with _reported(self):
            for assignment in _assignments(self.coursedir):
                with Grader(assignment, jobs=1, trusted=True) as grader:
                    changed = build(assignment, grader)
                self.log.info("%s: %d files changed", assignment.handout, len(changed))
                if not self.no_database:
                    with locked(assignment), open_records(assignment, self.config) as records:
                        records.settle()


class GenerateFeedback(converters.GenerateFeedback):
    def start(self) -> None:
        with _reported(self):
            for assignment in _assignments(self.coursedir):
                with locked(assignment), open_records(assignment, self.config) as records:
                    records.settle()  # a manual score may have changed a late penalty
        super().start()


SEAMS = [
    (autogradeapp, Autograde),
    (generateassignmentapp, GenerateAssignment),
    (generatefeedbackapp, GenerateFeedback),
    *((api, subclass) for subclass in (Autograde, GenerateAssignment, GenerateFeedback)),
]


class CollectWithoutFollowingLinks(ExchangeCollect):
    """nbgrader would follow a student's link with the instructor's rights, into solutions/."""

    def do_copy(self, src: str, dest: str, log: Any = None) -> None:
        def links(folder: str, names: list[str]) -> list[str]:
            return [name for name in names if os.path.islink(os.path.join(folder, name))]

        if os.path.islink(src):
            self.log.warning("%s is a link, and was not collected", src)
        elif any(links(folder, [*below, *files]) for folder, below, files in os.walk(src)):
            self.log.warning("The links in %s were left out", src)
            shutil.copytree(src, dest, ignore=links)
        else:
            super().do_copy(src, dest, log)


class ExportFinalGrades(CsvExportPlugin):
    """nbgrader's columns, but quoted, and blank where a grade is not final."""

    def export(self, gradebook: Gradebook) -> None:
        held: dict[tuple[str, str], list[str]] = {}
        try:
            for assignment in _assignments(self.parent.coursedir):
                if assignment.name in {each.name for each in gradebook.assignments}:
                    with locked(assignment), open_records(assignment, self.config) as records:
                        hold_late(assignment, standings := records.standings(), {})
                    unfinished = [each for each in standings if each.total is None]
                    held |= {(assignment.name, each.student): each.notes for each in unfinished}
        except KitError as error:
            sys.exit(str(error))
        gradebook.db.expire_all()
        with open(self.to or "grades.csv", "w", newline="", encoding="utf-8") as file:
            header = "assignment duedate timestamp student_id last_name first_name email"
            header += " raw_score late_submission_penalty score max_score"
            csv.writer(file).writerows([header.split(), *self._rows(gradebook, held)])

    def _rows(self, book: Gradebook, held: dict[tuple[str, str], list[str]]) -> Iterator[list[Any]]:
        students = [s for s in book.students if s.id in map(str, self.student or [s.id])]
        for entry in book.assignments:
            for student in students if entry.name in (self.assignment or [entry.name]) else []:
                timestamp = None
                scores: list[float | None] = [None] * 3
                try:
                    submission = book.find_submission(entry.name, student.id)
                    timestamp, notes = submission.timestamp, held.get((entry.name, student.id))
                except MissingEntry:
                    notes = ["nothing was handed in"]
                if notes:
                    self.log.warning("%s, %s: blank (%s)", entry.name, student.id, "; ".join(notes))
                else:
                    raw, penalty = round(submission.score, 2), submission.late_submission_penalty
                    scores = [raw, penalty, round(max(0.0, raw - penalty), 2)]
                person = [student.id, student.last_name, student.first_name, student.email]
                texts = [as_text(text or "") for text in person]
                yield [entry.name, entry.duedate, timestamp, *texts, *scores, entry.max_score]

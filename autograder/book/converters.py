"""Makes nbgrader's own commands, and the formgrader's buttons, go through the kit.

nbgrader has no setting that chooses a converter, so `configure` puts these subclasses in place by
name. This is the only file that relies on where nbgrader keeps them. An assignment without an
assignment.toml is left to nbgrader.
"""

import csv
import glob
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
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange.default import ExchangeCollect, ExchangeReleaseFeedback
from nbgrader.plugins import CsvExportPlugin

from autograder.book.configuration import default_db_url
from autograder.book.grading import grade_class
from autograder.book.notebook import copy_receipts
from autograder.book.records import open_records, read_standings
from autograder.course.settings import Assignment, load_assignment
from autograder.errors import KitError
from autograder.judge.grader import Grader
from autograder.records.standing import Standing
from autograder.records.table import as_text
from autograder.storage import write_atomically
from autograder.submission.work import read_receipt
from gnnkit.checking.feedback import printable


def configure(config: Any, root: Path) -> None:
    """For a course's nbgrader_config.py."""
    config.CourseDirectory.root = str(root)
    config.CourseDirectory.release_directory = "assignments"
    config.CourseDirectory.ignore.extend([".venv", ".pytest_cache"])
    config.ExchangeFactory.collect = CollectWithoutFollowingLinks
    config.ExchangeFactory.release_feedback = ReleaseCurrentFeedback
    config.ExportApp.plugin_class = ExportFinalGrades
    config.HTMLExporter.preprocessors = ["autograder.staff.formgrader.AddWhatStaffSee"]
    CourseDirectory._db_url_default = default_db_url  # a default, so that any setting wins
    for module, subclass in SEAMS:
        setattr(module, subclass.__name__, subclass)


def _ours(coursedir: Any) -> list[str]:
    settings = Path(coursedir.root).glob("source/*/assignment.toml")
    names = sorted(file.parent.name for file in settings)
    return [name for name in names if fnmatchcase(name, coursedir.assignment_id or "*")]


def _assignments(coursedir: Any) -> list[Assignment]:
    return [load_assignment(Path(coursedir.root), name) for name in _ours(coursedir)]


def _chosen_students(coursedir: Any, assignment: Assignment) -> list[str]:
    wanted, excluded = coursedir.student_id, coursedir.student_id_exclude.split(",")
    students = [each for each in assignment.students() if each not in excluded]
    return [wanted] if wanted in students else [s for s in students if fnmatchcase(s, wanted)]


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
        students = _chosen_students(self.coursedir, assignment)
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
                    with open_records(assignment, self.config) as records:
                        records.update_views()


class GenerateFeedback(converters.GenerateFeedback):
    """Writes the kit's page. nbgrader's own gives 0 for what is unmarked, under a final total."""

    def start(self) -> None:
        if not _ours(self.coursedir):
            return super().start()
        with _reported(self):
            for assignment in _assignments(self.coursedir):
                with open_records(assignment, self.config) as records:
                    standings = records.update_views()
                self._write_pages(assignment, standings)

    def _write_pages(self, assignment: Assignment, standings: list[Standing]) -> None:
        from autograder.staff.feedback import FeedbackPages

        pages, chosen = FeedbackPages(assignment), _chosen_students(self.coursedir, assignment)
        if not chosen:
            raise KitError(
                f"No submission of {assignment.name} matches {self.coursedir.student_id}."
            )
        for standing in standings:
            student = standing.student
            if student not in chosen:
                continue
            if not (standing.is_current and (page := pages.page(standing))):
                self.log.warning("%s needs autograding: no feedback was written", student)
                continue
            folder = Path(self._format_dest(assignment.name, student))
            write_atomically(folder / f"{assignment.name}.html", page)
            copy_receipts(assignment, student, folder)
            self.set_permissions(assignment.name, student)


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


class ReleaseCurrentFeedback(ExchangeReleaseFeedback):
    """Leaves out feedback on replaced work, and on work that did not come through the exchange."""

    def copy_files(self) -> None:
        if not _ours(self.coursedir):
            return super().copy_files()
        wanted = self.coursedir.student_id or "*"
        try:
            for assignment in _assignments(self.coursedir):
                for each in read_standings(assignment, self.config):
                    if each.student == wanted or fnmatchcase(each.student, wanted):
                        self._release(assignment, each)
        except KitError as error:
            self.fail(str(error))

    def _release(self, assignment: Assignment, standing: Standing) -> None:
        student, step = standing.student, self.coursedir.feedback_directory
        folder = Path(self.coursedir.format_path(step, student, assignment.name))
        if not folder.is_dir():
            return
        secret = read_receipt(assignment.submitted(student), "submission_secret.txt")
        is_for_this_work = read_receipt(folder, "submission_secret.txt") == secret
        if secret is None:
            self.log.warning("%s did not hand in through the exchange: not released", student)
        elif not (standing.is_current and is_for_this_work):
            self.log.warning("%s needs autograding and new feedback: not released", student)
        else:
            self.src_path = glob.escape(str(folder))
            super().copy_files()


class ExportFinalGrades(CsvExportPlugin):
    """nbgrader's columns, but quoted, and blank where a grade is not final."""

    def export(self, gradebook: Gradebook) -> None:
        try:
            standings = {
                assignment.name: {s.student: s for s in read_standings(assignment, self.config)}
                for assignment in _assignments(self.parent.coursedir)
                if assignment.name in {each.name for each in gradebook.assignments}
            }
        except KitError as error:
            sys.exit(str(error))
        header = "assignment duedate timestamp student_id last_name first_name email"
        header += " raw_score late_submission_penalty score max_score"
        rows = [header.split()]
        students = [s for s in gradebook.students if s.id in map(str, self.student or [s.id])]
        for entry in gradebook.assignments:
            if not self.assignment or entry.name in self.assignment:
                ours = standings.get(entry.name, {})
                rows += [self._row(gradebook, entry, each, ours.get(each.id)) for each in students]
        with open(self.to or "grades.csv", "w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)

    def _row(
        self, book: Gradebook, entry: Any, student: Any, standing: Standing | None
    ) -> list[Any]:
        try:
            submission = book.find_submission(entry.name, student.id)
        except MissingEntry:
            submission = None
        timestamp, most = submission and submission.timestamp, entry.max_score
        scores: list[float | None] = [None, None, None]
        if standing and standing.total is not None:
            scores = [standing.raw_score + standing.bonus, standing.penalty, standing.total]
        elif standing is None and submission:  # an assignment that is left to nbgrader
            raw, penalty = round(submission.score, 2), submission.late_submission_penalty
            scores = [raw, penalty, round(max(0.0, raw - penalty), 2)]
        else:
            why = "; ".join(standing.reasons or [standing.state]) if standing else "missing"
            self.log.warning("%s, %s: blank (%s)", entry.name, student.id, printable(why))
        if standing:
            most = standing.max_score
            timestamp = standing.handed_in.replace(tzinfo=None) if standing.handed_in else timestamp
        person = [student.id, student.last_name, student.first_name, student.email]
        texts = [as_text(text or "") for text in person]
        return [entry.name, entry.duedate, timestamp, *texts, *scores, most]

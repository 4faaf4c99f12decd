"""The kit's plugins for nbgrader's `collect`, `release_feedback` and `export`."""

import csv
import glob
import os
import shutil
import sys
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.exchange.default import ExchangeCollect, ExchangeReleaseFeedback
from nbgrader.plugins import CsvExportPlugin

from autograder.book.commands import our_assignments, our_names
from autograder.book.records import read_standings
from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.records.standing import Standing
from autograder.records.table import as_text
from autograder.submission.work import read_receipt
from gnnkit.checking.feedback import printable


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
        if not our_names(self.coursedir):
            return super().copy_files()
        wanted = self.coursedir.student_id or "*"
        try:
            for assignment in our_assignments(self.coursedir):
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
                for assignment in our_assignments(self.parent.coursedir)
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

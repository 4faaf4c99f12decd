"""nbgrader's commands that the kit replaces.

nbgrader has no setting that chooses a converter, so these subclasses are put in place by name.
This is the only file that relies on where nbgrader keeps them. An assignment without an
assignment.toml is left to nbgrader.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from nbgrader import converters
from nbgrader.api import Gradebook
from nbgrader.apps import api, autogradeapp, generateassignmentapp, generatefeedbackapp
from nbgrader.coursedir import CourseDirectory

from autograder.book.configuration import default_db_url
from autograder.book.grading import grade_class
from autograder.book.notebook import copy_receipts
from autograder.book.records import open_records, read_standings
from autograder.course.settings import Assignment, load_assignment
from autograder.errors import KitError
from autograder.judge.grader import Grader
from autograder.records.standing import Standing
from autograder.storage import write_atomically


def our_names(coursedir: Any) -> list[str]:
    settings = Path(coursedir.root).glob("source/*/assignment.toml")
    names = sorted(file.parent.name for file in settings)
    return [name for name in names if fnmatchcase(name, coursedir.assignment_id or "*")]


def our_assignments(coursedir: Any) -> list[Assignment]:
    return [load_assignment(Path(coursedir.root), name) for name in our_names(coursedir)]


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
        if not our_names(self.coursedir):
            return super().start()
        with _reported(self):
            for assignment in our_assignments(self.coursedir):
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
        if not our_names(self.coursedir):
            return super().start()
        from autograder.authoring.handout import build

        with _reported(self):
            for assignment in our_assignments(self.coursedir):
                with Grader(assignment, jobs=1, trusted=True) as grader:
                    changed = build(assignment, grader)
                self.log.info("%s: %d files changed", assignment.handout, len(changed))
                if not self.no_database:
                    with open_records(assignment, self.config) as records:
                        records.update_views()


class GenerateFeedback(converters.GenerateFeedback):
    """Writes the kit's page. nbgrader's own gives 0 for what is unmarked, under a final total."""

    def start(self) -> None:
        if not our_names(self.coursedir):
            return super().start()
        with _reported(self):
            for assignment in our_assignments(self.coursedir):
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


def _autograded_students(self: api.NbGraderAPI, name: str) -> set[str]:
    """nbgrader tells new work by its timestamp, which a download from an LMS may not have."""
    students: set[str] = _BY_TIMESTAMP(self, name)
    root = Path(self.coursedir.root)
    if not (root / "source" / name / "assignment.toml").exists():
        return students
    with suppress(KitError):  # the formgrader's list has no place for it; autograding reports it
        standings = read_standings(load_assignment(root, name), self.config)
        return students & {each.student for each in standings if each.is_current}
    return set()


_BY_TIMESTAMP = api.NbGraderAPI.get_autograded_students


def take_nbgraders_place() -> None:
    for module, subclass in SEAMS:
        setattr(module, subclass.__name__, subclass)
    api.NbGraderAPI.get_autograded_students = _autograded_students
    # A default, so that any setting wins.
    CourseDirectory._db_url_default = lambda course: default_db_url(Path(course.root))

"""A feedback page for each student, and a class page for staff."""

import re
import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from autograder.course.settings import Assignment
from autograder.records.standing import Standing
from autograder.staff.feedback import FeedbackPages
from autograder.staff.pages import TEMPLATES, read_names, title
from autograder.staff.similarity.comparison import class_page_section
from autograder.storage import write_atomically
from autograder.submission.result import Result
from gnnkit.result import ExerciseResult

_ERROR = re.compile(r"^(\w*(?:Error|Exception))\b", flags=re.MULTILINE)
_STATE_LABELS = {
    "graded": "final",
    "waiting": "waiting for staff",
    "error": "with a grader's error",
    "ungraded": "not graded yet",
    "missing": "with nothing handed in",
    "excused": "excused",
}


@dataclass
class Group:
    """Students who have one thing in common."""

    id: str  # of the exercise, if it is about one
    cause: str
    example: str = ""
    students: list[str] = field(default_factory=list)

    @property
    def size(self) -> int:
        return len(self.students)


Groups = dict[tuple[str, str], Group]


class Summary:
    """All that the class page says of the class."""

    def __init__(self, assignment: Assignment) -> None:
        self.most = sum(each.points for each in assignment.exercises)
        self.scores: dict[str, float] = {}  # automatic
        self.states: Counter[str] = Counter()
        self.statuses: dict[str, Counter[str]] = defaultdict(Counter)
        # A reason, by student.
        self.missing: dict[str, str] = {}
        self.ungraded: dict[str, str] = {}
        self.flagged: dict[str, str] = {}
        self.broken: dict[str, str] = {}
        self.waiting: Groups = {}
        self.mistakes: Groups = {}
        self.unexplained: Groups = {}

    @property
    def median(self) -> float | None:
        return statistics.median(self.scores.values()) if self.scores else None

    @property
    def histogram(self) -> list[int]:
        tenths = Counter(min(int(10 * score / self.most), 9) for score in self.scores.values())
        return [tenths[tenth] for tenth in range(10)]

    def add_standing(self, standing: Standing) -> None:
        student, notes = standing.student, "; ".join(standing.notes)
        self.states[standing.state] += 1
        if standing.state == "missing":
            self.missing[student] = notes
        elif standing.state == "ungraded":
            self.ungraded[student] = notes
        elif standing.state in ("waiting", "error"):
            for cause in standing.reasons:
                self.waiting.setdefault(("", cause), Group("", cause)).students.append(student)

    def add_result(self, result: Result) -> None:
        student = result.student
        self.scores[student] = result.score
        if result.flags:
            self.flagged[student] = " ".join(result.flags)
        stops = []
        for id, exercise in result.exercises.items():
            self.statuses[id][exercise.status] += 1
            for hint in exercise.hints:
                self.mistakes.setdefault((id, hint), Group(id, hint)).students.append(student)
            if exercise.behaviour:
                group = Group(id, _first_complaint(exercise), exercise.code)
                group = self.unexplained.setdefault((id, exercise.behaviour), group)
                group.students.append(student)
            if stop := _how_it_stopped(exercise):
                stops.append(f"{id}: {stop}")
        if stops:
            self.broken[student] = ", ".join(stops)


def _first_complaint(exercise: ExerciseResult) -> str:
    messages = (each.message for each in exercise.checks if each.message and not each.advisory)
    return next(messages, exercise.status).partition("\n")[0]


def _how_it_stopped(exercise: ExerciseResult) -> str:
    if exercise.status in ("timeout", "crashed"):
        return exercise.status
    messages = "\n".join(each.message for each in exercise.checks if each.status == "failed")
    error = _ERROR.search(messages)
    return error[1] if error else ""


def write_reports(assignment: Assignment, standings: list[Standing]) -> Path:
    """Returns the class page."""
    folder = assignment.root / "reports" / assignment.name
    pages, summary, students = FeedbackPages(assignment), Summary(assignment), []
    for standing in standings:
        summary.add_standing(standing)
        file = folder / "students" / f"{standing.student}.html"
        if result := pages.result_of(standing):
            summary.add_result(result)
            body = pages.body(standing, result)
            students.append((standing, result.account, body))
            write_atomically(file, pages.whole_page(body))
        else:
            file.unlink(missing_ok=True)
    page = TEMPLATES.get_template("class.html").render(
        title=title(assignment),
        names=read_names(assignment),
        state_labels=_STATE_LABELS,
        standings=standings,
        summary=summary,
        students=students,
        similar=class_page_section(assignment),
    )
    write_atomically(folder / "index.html", page.encode(errors="replace"))
    return folder / "index.html"

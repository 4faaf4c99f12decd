"""Which assignment in Canvas a homework is, and which grades were posted to it."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from msgspec import Struct

from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.lms.canvas_api import CanvasAssignment, CanvasCourse
from autograder.records.roster import load, save
from autograder.records.sheet import best_titled

_ADDRESS = re.compile(
    r"(?P<site>https://[a-z0-9.-]+(:\d+)?|http://(127\.0\.0\.1|localhost)(:\d+)?)"
    r"/courses/(?P<course>\d+)(/assignments/(?P<assignment>\d+))?([/?#].*)?"
)


class Links(Struct):
    format: Literal[1] = 1
    course: str = ""  # the address that was given last
    assignments: dict[str, str] = {}  # each homework's address
    # By an assignment's address and a user's id: the scores that may be there from a push.
    posted: dict[str, dict[int, list[float]]] = {}


@dataclass
class Link:
    assignment: Assignment
    address: str
    canvas: CanvasAssignment
    is_new: bool

    def remember(self) -> None:
        links = self._read()
        links.course = self.address.partition("/assignments/")[0]
        links.assignments[self.assignment.name] = self.address
        save(_file(self.assignment), links)

    @cached_property
    def posted(self) -> dict[int, list[float]]:
        """Read it under the course's lock."""
        return self._read().posted.get(self.address, {})

    def note_posted(self, scores: dict[int, list[float]]) -> None:
        links = self._read()
        self.posted.update(scores)
        links.posted[self.address] = self.posted
        save(_file(self.assignment), links)

    def _read(self) -> Links:
        return load(_file(self.assignment), Links)


def _file(assignment: Assignment) -> Path:
    return assignment.root / "collected" / "canvas.json"


def connect(assignment: Assignment, url: str | None) -> Link:
    links = load(_file(assignment), Links)
    remembered = links.assignments.get(assignment.name)
    given = (url or remembered or links.course).strip().lower().replace(":443/", "/")
    if not (match := _ADDRESS.fullmatch(given)):
        raise KitError(
            "Give the assignment's address in Canvas, as in "
            "`--url https://canvas.example.edu/courses/12/assignments/345`. It is remembered."
        )
    course = CanvasCourse(match["site"], int(match["course"]))
    id = match["assignment"] or _find(assignment, course.titles())
    address = f"{match['site']}/courses/{match['course']}/assignments/{id}"
    for homework, taken in links.assignments.items():
        if taken == address and homework != assignment.name:
            raise KitError(f"{address} is {homework}'s; give {assignment.name}'s own with --url.")
    canvas = CanvasAssignment(course, int(id))
    if canvas.details.anonymize_students or canvas.details.moderated_grading:
        raise KitError(f"{address} is graded anonymously or is moderated; turn that off in Canvas.")
    return Link(assignment, address, canvas, is_new=address != remembered)


def _find(assignment: Assignment, titles: dict[str, str]) -> str:
    found = best_titled(titles, assignment.name, assignment.settings.title)
    if len(found) != 1:
        raise KitError(
            f"{len(found)} assignments in Canvas are named like {assignment.name}; "
            "give the address of the right one with --url."
        )
    return found[0]

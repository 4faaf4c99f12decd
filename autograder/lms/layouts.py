"""Which system made a download. Where that is in doubt, the instructor is asked."""

import re
from dataclasses import dataclass, replace

from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.lms import canvas, folders, gradescope, moodle
from autograder.lms.download import Entry
from autograder.lms.hand_in import HandIn, Source
from autograder.records.people import Person

NAMES: dict[Source, str] = {
    "canvas": "a Canvas download",
    "moodle": "a Moodle download",
    "gradescope": "a Gradescope export",
    "folder": "a folder of students",
}
# Read as a folder of students, each of these would give a student per attempt.
UNREAD_SYSTEMS = {
    "Blackboard": re.compile(r".+_attempt_\d{4}(-\d\d){5}[_.].*"),
    "Brightspace": re.compile(r"\d+-\d+ - .+ - .*\d{4}.*"),
}


@dataclass
class Sorted:
    source: Source
    hand_ins: list[HandIn]
    strays: list[Entry]  # the files that belong to nobody


def sort_out(
    assignment: Assignment, entries: list[Entry], people: dict[str, Person], stated: Source | None
) -> Sorted:
    escaping = [entry for entry in entries if re.match(r"/|\.\.?/|[A-Za-z]:/", entry.path)]
    outside = {"", *(entry.path for entry in escaping)}
    entries = [entry for entry in entries if entry.path not in outside]
    while _is_wrapped(assignment, entries, people):
        entries = _inside(entries)
    source = stated or _recognise(assignment, entries, people)
    match source:
        case "canvas":
            hand_ins = canvas.read(entries, people)
        case "moodle":
            hand_ins = moodle.read(assignment, entries, people)
        case "gradescope":
            hand_ins = gradescope.read(entries)
        case "folder":
            hand_ins = folders.read(assignment, entries)
    owned = {entry.path for each in hand_ins for _, entry in each.files} | {gradescope.METADATA}
    unowned = [entry for entry in entries if entry.path not in owned and not entry.is_folder]
    return Sorted(source, hand_ins, escaping + unowned)


def _recognise(assignment: Assignment, entries: list[Entry], people: dict[str, Person]) -> Source:
    tops = _tops(entries)
    if tops & _answer_files(assignment):
        raise KitError("This is one student's work; put it in a folder named after their id.")
    if any(map(canvas.ANONYMOUS.match, tops)):
        raise KitError("This Canvas download hides who is who; turn off anonymous grading.")
    if gradescope.METADATA in tops:
        return "gradescope"
    if any(moodle.PATH.fullmatch(entry.path) for entry in entries):
        return "moodle"
    for system, pattern in UNREAD_SYSTEMS.items():
        if any(map(pattern.fullmatch, tops)):
            raise KitError(
                f"This is a {system} download, which the kit does not read. Put each student's "
                "last attempt in a folder named after their id, and collect those folders."
            )
    if not any(canvas.PATH.fullmatch(entry.path) for entry in entries if "/" not in entry.path):
        return "folder"
    if doubt := canvas.doubt_about(assignment, entries, people):
        raise KitError(
            f"This may be a Canvas download or a folder of students: {doubt}. Nothing was changed. "
            "Say which, with `--from canvas` or `--from folder`."
        )
    return "canvas"


def _is_wrapped(assignment: Assignment, entries: list[Entry], people: dict[str, Person]) -> bool:
    """Whether all is in one folder that holds the class, and is not a single student's."""
    tops, inside = _tops(entries), _inside(entries)
    if len(tops) != 1 or not inside or moodle.PATH.fullmatch(entries[-1].path):
        return False
    known_ids = {id.casefold() for person in people.values() for id in person.ids}
    children, of_one_student = _tops(inside), {assignment.name, "timestamp.txt"}
    if tops.pop().casefold() in known_ids or children & (
        _answer_files(assignment) | of_one_student
    ):
        return False
    return len(children) > 1 or any(_is_from_lms(entry.path) for entry in inside)


def _is_from_lms(path: str) -> bool:
    return any(
        canvas.PATH.match(part) or moodle.PATH.match(f"{part}/") or part == gradescope.METADATA
        for part in path.split("/")
    )


def _answer_files(assignment: Assignment) -> set[str]:
    return {f"{assignment.name}.ipynb", *(f"{each.id}.py" for each in assignment.exercises)}


def _tops(entries: list[Entry]) -> set[str]:
    return {entry.path.partition("/")[0] for entry in entries}


def _inside(entries: list[Entry]) -> list[Entry]:
    inside = (replace(entry, path=entry.path.partition("/")[2]) for entry in entries)
    return [entry for entry in inside if entry.path]

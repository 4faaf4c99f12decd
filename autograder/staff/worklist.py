"""What there is to mark by hand, sorted into piles."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from autograder.course.settings import Assignment
from autograder.records.results import load_result
from autograder.records.standing import Part, Standing
from autograder.staff.piles import Attachment, Member, Pile
from autograder.staff.tickets import Ticket
from autograder.submission.result import Result
from autograder.submission.work import Work, read_work
from gnnkit.answers import jupyter
from gnnkit.answers.cells import read_text
from gnnkit.answers.files import Files
from gnnkit.result import ExerciseResult


class Share(NamedTuple):
    """One marker's part of the piles: the `number`th of `markers`, from 1."""

    number: int = 1
    markers: int = 1

    def holds(self, likeness: str) -> bool:
        # By content, so that pages which are made on different days divide the work alike.
        return int(likeness, 16) % self.markers == self.number - 1


@dataclass
class Worklist:
    piles: dict[str, list[Pile]]  # by question or exercise

    @property
    def all_piles(self) -> list[Pile]:
        return [pile for piles in self.piles.values() for pile in piles]


def make_worklist(
    assignment: Assignment, standings: list[Standing], share: Share, include_settled: bool
) -> Worklist:
    found: dict[str, dict[str, Pile]] = {}
    for standing in _one_of_each_group(standings):
        if not (result := load_result(assignment, standing.student)):
            continue
        submission = _Submission(assignment, result)
        for id, part in standing.parts.items():
            alike = found.setdefault(id, {})
            if not (include_settled or _deserves_a_look(part, result.exercises.get(id))):
                continue
            pile = submission.pile(id, part)
            likeness = pile.likeness()
            if likeness in alike:
                alike[likeness].members += pile.members
            elif share.holds(likeness):
                alike[likeness] = pile
    exercises = {each.id for each in assignment.exercises}
    written_first = sorted(found, key=lambda id: id in exercises)
    piles = {id: sorted(found[id].values(), key=_order) for id in written_first if found[id]}
    return Worklist(piles)


def _one_of_each_group(standings: list[Standing]) -> list[Standing]:
    """One mark counts for all of a group that handed in together."""
    chosen: dict[object, Standing] = {}
    for each in standings:
        if each.is_current and each.state != "excused":
            work = tuple(part.seen for part in each.parts.values())
            chosen.setdefault((each.group, work) if each.group else each.student, each)
    return list(chosen.values())


def _deserves_a_look(part: Part, exercise: ExerciseResult | None) -> bool:
    is_unexplained = part.state == "automatic" and bool(exercise and exercise.behaviour)
    return part.is_waiting or is_unexplained


class _Submission:
    """A result has no pictures and clips long text, so the files are read again where needed."""

    def __init__(self, assignment: Assignment, result: Result) -> None:
        self._assignment, self._result = assignment, result

    @cached_property
    def _files(self) -> Files:
        return read_work(self._assignment.submitted(self._result.student))

    @cached_property
    def _work(self) -> Work:
        return Work.of(self._assignment, self._result.student, self._files)

    @cached_property
    def _documents(self) -> list[Attachment]:
        return [Attachment.of(name, content) for name, content in self._work.documents.items()]

    @cached_property
    def _all_code(self) -> Attachment:
        graded = [item.name for item in self._result.account if item.kind == "graded"]
        texts = [_own_code(name, self._files.contents.get(name, b"")) for name in graded]
        return Attachment.of("code.py", "\n\n".join(texts).encode(errors="replace"))

    def pile(self, id: str, part: Part) -> Pile:
        result = self._result
        exercise = result.exercises.get(id)
        text = exercise.code if exercise else self._work.written.get(id, "")
        ticket = Ticket.of(self._assignment.name, result.student, id, part)
        cause = "" if part.state == "unmarked" else part.cause
        pile = Pile([Member(result.student, ticket, text)], part, cause, exercise)
        is_held = id in result.holds
        if is_held or not exercise:  # the answer may be anywhere in the submission
            pile.other_text, pile.documents = self._work.other_text, self._documents
            pile.unread = [item for item in result.account if item.kind == "unread"]
        if is_held and exercise and not exercise.doubt:
            pile.all_code = self._all_code
        return pile


def _own_code(name: str, content: bytes) -> str:
    if not jupyter.is_notebook(name, content):
        return read_text(content)
    try:
        cells = jupyter.read_cells(content)
    except ValueError:
        return ""
    return "\n\n".join(cell.text for cell in cells if cell.kind == "code" and not cell.is_lessons)


def _order(pile: Pile) -> tuple[bool, int, str]:
    """What waits comes first, then the largest. The rest of the order gives no name away."""
    return not pile.part.is_waiting, -len(pile.members), pile.key

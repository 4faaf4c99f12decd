"""What there is to mark by hand, sorted into piles. A pile is marked once for all its students."""

import hashlib
from dataclasses import dataclass, field
from typing import NamedTuple

from autograder.course.settings import Assignment
from autograder.records.results import load_result
from autograder.records.standing import Part, Standing
from autograder.staff.tickets import Ticket, short_digest, staff_score
from autograder.submission.result import Item, Result
from autograder.submission.work import Work, read_work
from gnnkit.result import ExerciseResult


class Share(NamedTuple):
    """One marker's part of the piles: the `number`th of `markers`, from 1."""

    number: int = 1
    markers: int = 1

    def holds(self, likeness: str) -> bool:
        # By content, so that pages which are made on different days divide the work alike.
        return int(likeness, 16) % self.markers == self.number - 1


class Member(NamedTuple):
    student: str
    ticket: Ticket
    text: str  # their Markdown, or their code


@dataclass
class Pile:
    """Equal answers, or wrong code that behaves alike. Members share all but their text."""

    members: list[Member]
    part: Part
    cause: str  # why it waits, unless it is simply a written answer
    exercise: ExerciseResult | None
    other_text: str = ""
    documents: dict[str, str] = field(default_factory=dict)  # the digest of each, by name
    account: list[Item] = field(default_factory=list)

    @property
    def key(self) -> str:
        """Changes with any member's work or mark."""
        return short_digest([member.ticket for member in self.members])

    @property
    def texts(self) -> list[str]:
        return list(dict.fromkeys(member.text for member in self.members))

    @property
    def proposed(self) -> float | None:
        """The score that a marker can accept as it is."""
        earlier = staff_score(self.part)
        if earlier is not None and earlier <= self.part.points:
            return earlier
        return self.part.automatic

    def likeness(self) -> str:
        """Equal for two piles that can be one."""
        text = self.members[0].text
        if not self.exercise:
            answer = " ".join(text.split())
        elif self.part.is_waiting:
            answer = text
        else:
            answer = self.exercise.behaviour or text
        unread = [item for item in self.account if item.kind == "unread"]
        context = self.cause, self.other_text, sorted(self.documents.values()), unread
        marks = self.part.automatic, staff_score(self.part), self.part.comment
        return short_digest(answer, context, marks)


@dataclass
class Worklist:
    piles: dict[str, list[Pile]]  # by question or exercise
    documents: dict[str, tuple[str, bytes]]  # a name and the content, by digest

    @property
    def all_piles(self) -> list[Pile]:
        return [pile for piles in self.piles.values() for pile in piles]


def make_worklist(
    assignment: Assignment, standings: list[Standing], share: Share, include_settled: bool
) -> Worklist:
    found: dict[str, dict[str, Pile]] = {}
    documents: dict[str, tuple[str, bytes]] = {}
    for standing in _one_of_each_group(standings):
        if not (result := load_result(assignment, standing.student)):
            continue
        files = _read_documents(assignment, result)
        digests = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
        for id, part in standing.parts.items():
            alike = found.setdefault(id, {})
            if not (include_settled or _deserves_a_look(part, result.exercises.get(id))):
                continue
            pile = _pile_of_one(assignment, id, part, result, digests)
            likeness = pile.likeness()
            if likeness in alike:
                alike[likeness].members += pile.members
            elif share.holds(likeness):
                alike[likeness] = pile
                documents |= {digests[name]: (name, files[name]) for name in pile.documents}
    exercises = {each.id for each in assignment.exercises}
    written_first = sorted(found, key=lambda id: id in exercises)
    piles = {id: sorted(found[id].values(), key=_order) for id in written_first if found[id]}
    return Worklist(piles, documents)


def _one_of_each_group(standings: list[Standing]) -> list[Standing]:
    """One mark counts for all of a group that handed in together."""
    chosen: dict[object, Standing] = {}
    for each in standings:
        if each.is_current and each.state != "excused":
            work = tuple(part.seen for part in each.parts.values())
            chosen.setdefault((each.group, work) if each.group else each.student, each)
    return list(chosen.values())


def _read_documents(assignment: Assignment, result: Result) -> dict[str, bytes]:
    files = read_work(assignment.submitted(result.student))
    return Work.of(assignment, result.student, files).documents


def _deserves_a_look(part: Part, exercise: ExerciseResult | None) -> bool:
    is_unexplained = part.state == "automatic" and bool(exercise and exercise.behaviour)
    return part.is_waiting or is_unexplained


def _pile_of_one(
    assignment: Assignment, id: str, part: Part, result: Result, documents: dict[str, str]
) -> Pile:
    exercise = result.exercises.get(id)
    text = exercise.code if exercise else result.written.get(id, "")
    member = Member(result.student, Ticket.of(assignment.name, result.student, id, part), text)
    cause = result.holds.get(id, "") if part.state == "unmarked" else part.cause
    pile = Pile([member], part, cause, exercise)
    is_held = id in result.holds or part.state == "error"
    if is_held or not exercise:  # the answer may be anywhere in the submission
        pile.other_text, pile.documents = result.other_text, documents
    if is_held:
        pile.account = result.account
    return pile


def _order(pile: Pile) -> tuple[bool, int, str]:
    """What waits comes first, then the largest. The rest of the order gives no name away."""
    return not pile.part.is_waiting, -len(pile.members), pile.key

"""A pile is an answer with the students who gave it. It is marked once for all of them."""

import hashlib
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from autograder.records.standing import Part
from autograder.staff.tickets import Ticket, short_digest, staff_score
from autograder.submission.result import Item
from gnnkit.result import ExerciseResult


class Member(NamedTuple):
    student: str
    ticket: Ticket
    text: str  # their Markdown, or their code


class Attachment(NamedTuple):
    name: str
    content: bytes
    digest: str

    @classmethod
    def of(cls, name: str, content: bytes) -> "Attachment":
        # With the suffix, which decides how it is shown.
        digest = hashlib.sha256(PurePosixPath(name).suffix.encode() + content).hexdigest()
        return cls(name, content, digest)


@dataclass
class Pile:
    """Equal answers, or wrong code that behaves alike. Members share all but their text."""

    members: list[Member]
    part: Part
    cause: str  # why it waits, unless it is simply a written answer
    exercise: ExerciseResult | None
    other_text: str = ""
    documents: list[Attachment] = field(default_factory=list)
    unread: list[Item] = field(default_factory=list)
    all_code: Attachment | None = None  # where the graded code may not be the whole answer

    @property
    def key(self) -> str:
        """Changes with any member's work or mark."""
        return short_digest([member.ticket for member in self.members])

    @property
    def texts(self) -> list[str]:
        return list(dict.fromkeys(member.text for member in self.members))

    @property
    def attachments(self) -> list[Attachment]:
        return [*self.documents, self.all_code] if self.all_code else self.documents

    @property
    def nameless_cause(self) -> str:
        """A file's name often says whose it is."""
        cause = self.cause
        for number, document in enumerate(self.documents, start=1):
            cause = cause.replace(document.name, f"document {number}")
        return cause

    @property
    def is_held_whole(self) -> bool:
        """Held for something in the submission, all of which is shown, and not for this code."""
        return self.part.state == "held" and self.part.mark is None and self.all_code is not None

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
        digests = [each.digest for each in self.attachments]
        context = self.nameless_cause, self.other_text, digests, self.unread
        marks = self.part.automatic, staff_score(self.part), self.part.comment
        return short_digest(answer, context, marks)

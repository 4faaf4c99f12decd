"""The `work` cell, which ties a row of marks to what the marker was shown."""

import hashlib
import re
from typing import NamedTuple

from autograder.records.standing import Part

TICKET = re.compile(r"v1-(\w{12})-(\w{12})-(\w{12})")


def short_digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:12]


def staff_score(part: Part) -> float | None:
    """What staff have entered or accepted, even for work that has changed since."""
    return part.score if part.state == "accepted" else part.mark


class Ticket(NamedTuple):
    """Three digests. A spreadsheet leaves them alone, though it may rewrite a student's id."""

    subject: str  # the assignment, the student and the question
    seen: str  # the work
    mark: str  # the score and the comment that it had then, and whether those still counted

    @classmethod
    def of(cls, assignment: str, student: str, id: str, part: Part) -> "Ticket":
        return cls(
            short_digest(assignment, student, id),
            short_digest(part.seen),
            short_digest(staff_score(part), part.comment, part.state == "stale"),
        )

    @classmethod
    def parse(cls, cell: str) -> "Ticket | None":
        match = TICKET.fullmatch(cell.lower())
        return cls(*match.groups()) if match else None

    def __str__(self) -> str:
        return "-".join(["v1", *self])

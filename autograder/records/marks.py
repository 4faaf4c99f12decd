"""Marks, and what ties each to the work that it was given for.

The formgrader stores a score and nothing else. So the kit keeps, beside each score in the
gradebook, what the formgrader shows for it. A mark whose `needs_manual_grade` flag is clear was
given for that. When grading changes what is shown, it sets the flag and remembers what the mark
was for; a TA who saves the score again clears the flag.
"""

import hashlib
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Literal

from msgspec import Struct, structs

from autograder.submission.result import Result
from autograder.submission.work import Work


@dataclass(frozen=True)
class Mark:
    """What staff say of one answer. None leaves the score or the comment as it is."""

    student: str
    id: str  # of the exercise or question
    score: float | None
    comment: str | None
    seen: str  # `Part.seen`, as it was when the work was shown


class Sight(Struct, frozen=True):
    """Digests of what staff are shown for one answer, and of the whole submission."""

    answer: str
    work: str

    @classmethod
    def of(cls, work: Work, result: Result, id: str) -> "Sight":
        is_error = id in result.exercises and result.exercises[id].status == "error"
        if id in result.holds or is_error:  # staff must search all the files for this answer
            return cls(work.digest, work.digest)
        return cls(work.seen(id), work.digest)

    def is_same_as(self, other: "Sight | None") -> bool:
        """A new kit or lesson may read the same files otherwise, which makes no mark stale."""
        return other is not None and (self.answer == other.answer or self.work == other.work)


class Acceptance(Struct, frozen=True):
    sight: Sight
    score: float


class Rescaling(Struct, frozen=True):
    given: float
    out_of: float
    now: float


class Provenance(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """What the kit keeps beside one score in the gradebook."""

    format: Literal[1]
    shown: Sight | None = None  # None until this kit has graded the work
    marked: Sight | None = None  # what a stale mark was given for
    accepted: Acceptance | None = None
    rescaled: Rescaling | None = None


@dataclass(frozen=True)
class Entry:
    """What the gradebook holds for one student's exercise or question."""

    automatic: float | None = None
    score: float | None = None  # nbgrader's manual score, out of the gradebook's points
    extra_credit: float | None = None
    comment: str = ""
    is_flagged: bool = False  # nbgrader's `needs_manual_grade`
    provenance: Provenance = Provenance(format=1)

    @property
    def has_mark(self) -> bool:
        return self.score is not None or bool(self.extra_credit)

    @property
    def is_stale(self) -> bool:
        return self.has_mark and self.is_flagged

    @property
    def rescaling(self) -> Rescaling | None:
        """None again once staff have given another score."""
        rescaled = self.provenance.rescaled
        return rescaled if rescaled and rescaled.now == self.score else None

    def with_provenance(self, **changes: object) -> "Entry":
        return replace(self, provenance=structs.replace(self.provenance, **changes))

    def showing(self, sight: Sight) -> "Entry":
        """After grading. A stale mark counts again if the work that it was for comes back."""
        if not self.has_mark:
            return self.with_provenance(shown=sight, marked=None)
        marked = self.provenance.marked if self.is_flagged else self.provenance.shown
        if sight.is_same_as(marked):
            return replace(self, is_flagged=False).with_provenance(shown=sight, marked=None)
        return replace(self, is_flagged=True).with_provenance(shown=sight, marked=marked)

    def reweighted(self, old_points: float, points: float) -> "Entry":
        """A mark keeps its share of the points."""
        if self.score is None:
            return self
        first = self.rescaling or Rescaling(self.score, old_points, self.score)
        if not first.out_of:  # it is no share of anything, so staff must give it again
            return replace(self, is_flagged=True).with_provenance(marked=None)
        score = round(first.given * points / first.out_of, 6)
        rescaled = None if points == first.out_of else structs.replace(first, now=score)
        return replace(self, score=score).with_provenance(rescaled=rescaled)

    def accepts(self, score: float | None) -> bool:
        accepted = self.provenance.accepted
        if accepted is None:
            return False
        return accepted.score == score and accepted.sight.is_same_as(self.provenance.shown)


@dataclass
class Ledger:
    """All that the gradebook holds of one assignment, as plain values."""

    points: dict[str, float] = field(default_factory=dict)
    entries: dict[str, dict[str, Entry]] = field(default_factory=dict)  # by student, then id
    due: datetime | None = None
    extensions: dict[str, timedelta] = field(default_factory=dict)

    def graded_work(self, student: str) -> str:
        """Its digest. Empty where the student has never been graded."""
        entry = next(iter(self.entries.get(student, {}).values()), None)
        if entry is None:
            return ""
        return entry.provenance.shown.work if entry.provenance.shown else "unknown"


def seen_digest(entry: Entry, result: Result, points: float) -> str:
    """Begins with a letter, so that no spreadsheet takes it for a number."""
    shown = entry.provenance.shown
    subject = f"{shown.answer if shown else result.work_digest} {points:g}"
    return "w" + hashlib.sha256(subject.encode()).hexdigest()[:24]

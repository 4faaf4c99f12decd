"""Where one student stands on an assignment: what every report and export shows."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, get_args

State = Literal[
    "graded",  # the total is final
    "excused",  # there is no total, and the term's leaves this assignment out
    "missing",  # nothing was handed in
    "ungraded",  # the work, the tests or the points have changed since `autograder grade` ran
    "error",  # a fault of the kit or a suite: staff must grade by hand or regrade
    "waiting",  # for staff: the reasons say why
]
PartState = Literal[
    "automatic",  # the automatic score is final
    "marked",  # staff gave the score
    "accepted",  # it was held, and staff accepted the automatic score
    "unmarked",  # a written answer without a mark
    "held",  # staff must look before the score is final
    "stale",  # its mark was given for other work
    "error",  # it could not be graded
    "ungraded",
]


@dataclass
class Part:
    """One exercise or written question."""

    points: float
    score: float | None = None  # what counts now, with any extra credit
    state: PartState = "ungraded"
    cause: str = ""  # why it waits
    automatic: float | None = None
    mark: float | None = None  # the score that staff gave, even if it is stale
    comment: str = ""
    seen: str = ""  # a digest of what there is to mark, which a mark must bring back

    @property
    def is_waiting(self) -> bool:
        return self.state in ("unmarked", "held", "stale", "error")


@dataclass
class Standing:
    student: str  # the folder name in submitted/, and the id in the gradebook
    state: State
    parts: dict[str, Part]  # the exercises, then the written questions
    penalty: float = 0.0
    bonus: float = 0.0  # no penalty is taken from it
    handed_in: datetime | None = None
    due: datetime | None = None  # with the student's extension
    group: str = ""
    has_work: bool = True  # of the student's own, or of their group's, in submitted/
    notes: list[str] = field(default_factory=list)  # for staff: the reasons, and remarks
    reasons: list[str] = field(default_factory=list)  # why the total is not final

    def hold(self, state: State, reason: str) -> None:
        """Keeps the total from being final. Of several states, the one listed first is shown."""
        order = get_args(State)
        self.state = state if self.state == "graded" else min(self.state, state, key=order.index)
        self.reasons.append(reason)
        self.notes.append(reason)

    @property
    def scores(self) -> dict[str, float | None]:
        return {id: part.score for id, part in self.parts.items()}

    @property
    def comments(self) -> dict[str, str]:
        return {id: part.comment for id, part in self.parts.items() if part.comment}

    @property
    def is_current(self) -> bool:
        """Whether the parts are those of the work in submitted/, under today's tests."""
        return self.has_work and all(part.state != "ungraded" for part in self.parts.values())

    @property
    def max_score(self) -> float:
        return sum(part.points for part in self.parts.values())

    @property
    def raw_score(self) -> float:
        return round(sum(part.score or 0.0 for part in self.parts.values()), 2)

    @property
    def total(self) -> float | None:
        """The grade to upload. None, never zero, unless it is final."""
        if self.state != "graded":
            return None
        return round(max(0.0, self.raw_score - self.penalty + self.bonus), 2)

"""Where one student stands on an assignment: what reports and exports show."""

from dataclasses import dataclass, field
from typing import Literal, get_args

State = Literal[
    "graded",  # the total is final
    "missing",  # nothing was handed in
    "ungraded",  # handed in, or changed, since `autograder grade` last ran
    "error",  # a fault of the kit or a suite: staff must grade by hand or regrade
    "waiting",  # for a manual grade, or for the time at which late work came in
]


@dataclass
class Standing:
    student: str  # the folder name in submitted/, and the id in the gradebook
    state: State
    max_score: float
    # Per exercise and written question, manual scores included. None until it is known.
    scores: dict[str, float | None]
    penalty: float = 0.0
    comments: dict[str, str] = field(default_factory=dict)  # from a TA, per question
    notes: list[str] = field(default_factory=list)  # why the state is as it is; flags for staff

    def hold(self, state: State, reason: str) -> None:
        """Keeps the total from being final. Of several states, the one listed first is shown."""
        order = get_args(State)
        self.state = state if self.state == "graded" else min(self.state, state, key=order.index)
        self.notes.append(reason)

    @property
    def raw_score(self) -> float:
        return round(sum(score or 0.0 for score in self.scores.values()), 2)

    @property
    def total(self) -> float | None:
        """The grade to upload. None, never zero, unless it is final."""
        return round(self.raw_score - self.penalty, 2) if self.state == "graded" else None

"""What testing one exercise finds."""

from dataclasses import dataclass, field
from typing import Literal

Status = Literal["passed", "failed", "unanswered", "timeout", "crashed", "error"]


@dataclass
class Example:
    """A small graph on which an answer is wrong, with a table that has one row per node."""

    edges: list[tuple[int, int]]
    header: list[str]
    rows: list[list[str]]
    wrong_nodes: list[int]
    context: str = ""  # such as the other arguments
    is_directed: bool = False

    @property
    def has_values(self) -> bool:
        return len(self.header) > 1

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows), len(self.edges)


@dataclass
class Check:
    """The outcome of one test."""

    title: str
    public: bool
    max_score: float
    status: Status = "passed"
    message: str = ""
    score: float = 0.0
    doubt: str = ""
    advisory: bool = False  # its outcome is shown, but changes neither score nor status


@dataclass
class ExerciseResult:
    score: float
    max_score: float
    status: Status
    mistakes: list[str] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)  # one for each mistake
    checks: list[Check] = field(default_factory=list)
    example: Example | None = None
    origin: str = ""  # the file or cell that was graded
    code: str = ""
    output: str = ""  # the start of what it printed
    notes: list[str] = field(default_factory=list)
    doubt: str = ""  # why the points that it lost may not be the student's fault
    time_share: float = field(default=0.0, compare=False)  # the most it used of a time limit
    costs: list[float] = field(default_factory=list)  # the share that each mistake loses, if known
    deductions: list[float] = field(default_factory=list)  # in points, where costs set the score
    behaviour: str = ""  # equal for wrong answers that act alike and are not fully explained


def best(results: list[ExerciseResult]) -> ExerciseResult:
    """The one that counts, of several answers to an exercise. An error is never passed over."""
    return max(results, key=lambda r: (r.status == "error", r.score, r.status != "unanswered"))


class Failure(Exception):
    """A test did not pass, for a reason that is the answer's. The message is for the student."""

    def __init__(self, message: str, status: Status = "failed", doubt: str = "") -> None:
        super().__init__(message)
        self.status = status
        self.doubt = doubt  # why the cause may be the machine, and not the answer
        self.example: Example | None = None
        self.is_confirmed = False  # the solution is known to pass where this failed

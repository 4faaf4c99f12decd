"""What one run of `grade` did, for staff to read."""

import statistics
from collections import defaultdict
from dataclasses import dataclass, field

from autograder.console import counted
from autograder.records.standing import Standing
from autograder.submission.result import Result
from gnnkit.checking.feedback import printable

NAMES_SHOWN = 10


@dataclass
class Run:
    """It holds no results, so that memory does not grow with the class."""

    scores: dict[str, float] = field(default_factory=dict)  # automatic, for every student
    graded: int = 0  # the others were unchanged
    answers_run: int = 0
    answers_reused: int = 0
    moved: dict[str, tuple[float, float]] = field(default_factory=dict)  # automatic scores
    penalties: dict[str, tuple[float, float]] = field(default_factory=dict)  # that moved
    changes: list[str] = field(default_factory=list)  # to the points, as lines
    flags: dict[str, list[str]] = field(default_factory=dict)
    # Students, by cause.
    errors: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    waiting: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def note(self, result: Result) -> None:
        self.scores[result.student] = result.score
        if result.flags:
            self.flags[result.student] = result.flags
        for id, exercise in result.exercises.items():
            if exercise.status == "error":
                causes = [c.message for c in exercise.checks if c.status == "error"]
                cause = [*causes, *exercise.notes, "it could not be graded"][0]
                self.errors[f"{id}: {cause}"].append(result.student)

    def note_standing(self, standing: Standing, earlier_penalty: float | None) -> None:
        if standing.state in ("waiting", "error", "missing"):
            for reason in standing.reasons:
                self.waiting[reason].append(standing.student)
        if (
            standing.is_current
            and earlier_penalty is not None
            and earlier_penalty != standing.penalty
        ):
            self.penalties[standing.student] = earlier_penalty, standing.penalty

    def summary(self) -> list[str]:
        unchanged, median = len(self.scores) - self.graded, statistics.median(self.scores.values())
        lines = [
            f"{self.graded} graded, {unchanged} unchanged. Median automatic score: {median:g}."
        ]
        if self.graded:
            lines.append(
                f"{counted(self.answers_run, 'answer')} run, {self.answers_reused} reused."
            )
        for student, (before, now) in self.moved.items():
            lines.append(f"moved    {student}: {before:g} -> {now:g} ({round(now - before, 2):+g})")
        for student, (before, now) in self.penalties.items():
            lines.append(f"moved    {student}: late penalty {before:g} -> {now:g}")
        lines += self.changes
        lines += [f"flagged  {student}: {' '.join(flags)}" for student, flags in self.flags.items()]
        lines += [f"waiting  {_names(students)}: {why}" for why, students in self.waiting.items()]
        lines += [f"error    {_names(students)}: {why}" for why, students in self.errors.items()]
        return [printable(line) for line in lines]


def _names(students: list[str]) -> str:
    names = ", ".join(students[:NAMES_SHOWN])
    if len(students) > NAMES_SHOWN:
        return f"{names} and {len(students) - NAMES_SHOWN} more"
    return names

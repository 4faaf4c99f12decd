"""When work was due, when it came in, and what that costs."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from autograder.course.deadline import possible_times
from autograder.course.settings import Assignment
from autograder.records.intake import Intake
from autograder.records.marks import Ledger
from autograder.records.people import Person
from autograder.records.standing import Standing


@dataclass(frozen=True)
class NbgraderTiming:
    """What nbgrader's configuration says about times."""

    zone: str = "UTC"  # of the exchange's timestamps
    # Its late plugin: the penalty for a student, a score and seconds late.
    penalty: Callable[[str, float, float], float | None] = lambda *_: None


class LatePolicy:
    """That of assignment.toml's [deadline]; without one, the gradebook's and nbgrader's plugin."""

    def __init__(
        self,
        assignment: Assignment,
        people: dict[str, Person],
        ledger: Ledger,
        nbgrader: NbgraderTiming,
    ) -> None:
        self._assignment, self._people = assignment, people
        self._ledger, self._nbgrader = ledger, nbgrader
        self._deadline = deadline = assignment.settings.deadline
        self._zones = [nbgrader.zone, "UTC"]
        self._strangers: list[str] = []  # extensions that match nobody
        self._shared: list[str] = []  # one student's Canvas id may be another's student id
        if deadline:
            self._zones.append(deadline.timezone)
            known = {id.casefold() for id in self._ids(list(people))}
            self._strangers = sorted(deadline.extensions.keys() - known)
            self._shared = [id for id in deadline.extensions if len(self._names_of(id)) > 1]

    def _names_of(self, id: str) -> set[str]:
        fits = [p for s, p in self._people.items() if id in map(str.casefold, self._ids([s]))]
        return {person.name for person in fits} - {""}

    def apply(self, standing: Standing, members: list[str], intake: Intake, vouched: bool) -> None:
        """`members` is the student's group. `vouched` is staff's word that the work was on time."""
        standing.due = due = self._due(members)
        times = possible_times(intake.timestamp or "", self._zones)
        if len(times) == 1:
            standing.handed_in = min(times)
        if due is None:
            return
        for id in sorted({each.casefold() for each in self._ids(members)} & {*self._shared}):
            mend = "in assignment.toml, name the student by another id or by their address"
            standing.hold("waiting", f"the extension for {id} fits several students: {mend}")
        # The score may yet change, so a doubtful time is judged by what it would cost full marks.
        costs = {self._penalty(standing.student, standing.max_score, due, time) for time in times}
        is_on_time = vouched or (intake.timestamp is None and intake.lateness == "on time")
        if len(costs) == 1:
            self._charge(standing, due, min(times))
        elif self._has_penalties(standing, due) and not is_on_time:
            standing.hold("waiting", self._why_untimed(intake))

    def _charge(self, standing: Standing, due: datetime, time: datetime) -> None:
        if time <= due:
            return
        standing.notes.append(f"late by {timedelta(seconds=int((time - due).total_seconds()))}")
        penalty = self._penalty(standing.student, standing.raw_score, due, time)
        standing.penalty = round(min(max(penalty, 0), standing.raw_score), 2)
        if penalty and self._strangers:
            doubt = f"the extension for {self._strangers[0]!r} matches no student"
            # Without a roster, it may be for someone who has yet to hand in.
            if (self._assignment.root / "roster.csv").exists():
                standing.hold("waiting", f"{doubt}: mend it in assignment.toml")
            else:
                standing.notes.append(f"{doubt} so far")

    def _due(self, members: list[str]) -> datetime | None:
        """A group hands in together, so one member's extension is everyone's."""
        if self._deadline:
            return self._deadline.due_for(*self._ids(members))
        if self._ledger.due is None:
            return None
        granted = [self._ledger.extensions.get(member, timedelta()) for member in members]
        return self._ledger.due + max(timedelta(), *granted)

    def _ids(self, students: list[str]) -> list[str]:
        people = [self._people[student] for student in students if student in self._people]
        return students + [id for person in people for id in person.ids]

    def _penalty(self, student: str, score: float, due: datetime, time: datetime) -> float:
        if time <= due:
            return 0.0
        if self._deadline:
            return score * self._deadline.share_lost(due, time)
        return self._nbgrader.penalty(student, score, (time - due).total_seconds()) or 0.0

    def _has_penalties(self, standing: Standing, due: datetime) -> bool:
        if self._deadline:
            return self._deadline.has_penalties
        a_year_late = due + timedelta(days=365)
        return self._penalty(standing.student, standing.max_score, due, a_year_late) > 0

    def _why_untimed(self, intake: Intake) -> str:
        zone = self._deadline.timezone if self._deadline else "UTC"
        mend = f"write the time in timestamp.txt, as in 2027-02-01 23:59 {zone}"
        if intake.timestamp is not None:
            return f"handed in at an unknown time: {mend}"
        if intake.lateness == "late":
            return f"late by an unknown time: {mend}"
        if intake.source == "moodle":
            return (
                "no Moodle worksheet says whether this work was late: "
                "save a new one as roster.csv, or write the time in timestamp.txt"
            )
        confirm = f"autograder on-time {self._assignment.name}"
        return f"nothing says when this came in: confirm it with `{confirm}`, or {mend}"

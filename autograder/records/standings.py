"""Derives every student's standing from results, marks, people, times and settings.

This is the only place where a total is decided. It writes nothing.
"""

from collections import defaultdict

from autograder.course.settings import Assignment
from autograder.records.groups import read_groups
from autograder.records.intake import Intake, read_intake
from autograder.records.lateness import LatePolicy, NbgraderTiming
from autograder.records.marks import Entry, Ledger, seen_digest
from autograder.records.parts import decide_part
from autograder.records.results import current_tests, load_result, tests_of
from autograder.records.roster import read_people
from autograder.records.rulings import Ruling, read_rulings
from autograder.records.standing import Part, Standing
from autograder.records.upgrade import is_from_first_release
from autograder.submission.digests import is_same_work
from autograder.submission.result import Result
from autograder.submission.work import read_work


def derive_standings(
    assignment: Assignment, points: dict[str, float], ledger: Ledger, timing: NbgraderTiming
) -> list[Standing]:
    """For everyone the course knows. `points` has each exercise's and question's maximum."""
    course = _Course(assignment, points, ledger, timing)
    return [course.standing(student) for student in course.students]


def is_entered(result: Result, entries: dict[str, Entry]) -> bool:
    """Whether the gradebook's marks were last checked against this result's work."""
    if entries.keys() != result.automatic_scores().keys():
        return False
    shown = [entry.provenance.shown for entry in entries.values()]
    if is_from_first_release(result):
        return not any(shown)
    return all(sight and sight.work == result.work_digest for sight in shown)


class _Course:
    """All that the standings of one assignment follow from, read once."""

    def __init__(
        self,
        assignment: Assignment,
        points: dict[str, float],
        ledger: Ledger,
        timing: NbgraderTiming,
    ) -> None:
        self._assignment, self._points, self._ledger = assignment, points, ledger
        self._handed_in, self._tests = set(assignment.students()), current_tests(assignment)
        self._groups, self._intakes = read_groups(assignment), read_intake(assignment)
        self._rulings, people = read_rulings(assignment), read_people(assignment.root)
        self._policy = LatePolicy(assignment, people, ledger, timing)
        self._have_work = {s for s in self._handed_in if not self._intakes[s].is_former_groups}
        self.students = sorted({*people, *self._handed_in, *ledger.entries, *self._groups})

    def standing(self, student: str) -> Standing:
        standing = Standing(
            student, "graded", {id: Part(most) for id, most in self._points.items()}
        )
        ruling = self._rulings.get(student, Ruling())
        intake = self._intakes.get(student, Intake())
        standing.bonus = ruling.bonus
        if student in self._groups:
            standing.group = self._groups[student].name
        standing.has_work = student in self._have_work
        if standing.has_work:
            self._with_work(standing, ruling, intake)
        else:
            self._without_work(standing, ruling)
        for reason in [] if intake.is_former_groups else intake.holds:
            standing.hold("waiting", reason)
        if ruling.bonus:
            standing.notes.append(f"a bonus of {ruling.bonus:g}")
        if ruling.is_excused or intake.is_excused:
            standing.state, standing.reasons, standing.notes = "excused", [], []
        return standing

    def _members(self, student: str) -> list[str]:
        return list(self._groups[student].members) if student in self._groups else [student]

    def _without_work(self, standing: Standing, ruling: Ruling) -> None:
        student, graded = standing.student, self._ledger.graded_work(standing.student)
        if self._have_work.intersection(self._members(student)):
            standing.hold("ungraded", "the group has handed in: run `autograder grade`")
        elif ruling.is_zero_if_missing and graded in ("", ruling.discarded):
            standing.notes.append("nothing was handed in")
            for part in standing.parts.values():
                part.score, part.state = 0.0, "accepted"
        elif student in self._handed_in:
            cause = "the work is that of someone who is no longer in the student's group"
            standing.hold("missing", f"{cause}: mend groups.csv, or collect their own work")
        elif graded:
            standing.hold("missing", "the work that was graded is no longer in submitted/")
        else:
            standing.hold("missing", "nothing was handed in")

    def _with_work(self, standing: Standing, ruling: Ruling, intake: Intake) -> None:
        student = standing.student
        files = read_work(self._assignment.submitted(student))
        result = load_result(self._assignment, student)
        if not (result and is_same_work(result.work_digest, files)):
            standing.hold("ungraded", "new or changed work: run `autograder grade`")
        elif tests_of(result) not in self._tests:
            standing.hold("ungraded", "the tests have changed: run `autograder grade`")
        elif not is_entered(result, self._ledger.entries.get(student, {})):
            standing.hold("ungraded", "the gradebook lacks this work: run `autograder grade`")
        elif self._ledger.points != self._points or result.written.keys() != self._questions():
            standing.hold("ungraded", "the questions have changed: run `autograder grade`")
        else:
            self._score(standing, result)
            is_vouched = bool(ruling.on_time) and is_same_work(ruling.on_time, files)
            self._policy.apply(standing, self._members(student), intake, is_vouched)
            standing.notes += result.flags

    def _questions(self) -> set[str]:
        return self._points.keys() - {each.id for each in self._assignment.exercises}

    def _score(self, standing: Standing, result: Result) -> None:
        student, entries = standing.student, self._ledger.entries
        others = [entries.get(each, {}) for each in self._members(student) if each != student]
        held = defaultdict(list)  # one unread file may hold up every exercise: it is said once
        for id, points in self._points.items():
            own = entries[student][id]
            shown = own.provenance.shown
            same_answer = [
                other[id]
                for other in others
                if shown and id in other and shown.is_same_as(other[id].provenance.shown)
            ]
            part = standing.parts[id] = decide_part(id, points, result, own, same_answer)
            part.seen = seen_digest(own, result, points)
            if part.state in ("held", "unmarked") and id in result.holds and part.mark is None:
                held[result.holds[id]].append(id)
            elif part.is_waiting:
                standing.hold("error" if part.state == "error" else "waiting", part.cause)
            if was := own.rescaling:
                standing.notes.append(f"{id} was rescaled from {was.given:g} of {was.out_of:g}")
        for cause, ids in held.items():
            standing.hold("waiting", f"staff must look at {', '.join(ids)}: {cause}")

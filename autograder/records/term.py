"""A student's total over the term."""

from dataclasses import dataclass

from autograder.records.standing import Part, Standing


@dataclass
class TermStanding:
    student: str
    standings: dict[str, Standing]  # by assignment

    @property
    def _counted(self) -> list[Standing]:
        return [each for each in self.standings.values() if each.state != "excused"]

    @property
    def is_excused(self) -> bool:
        """From every assignment so far."""
        return not self._counted

    @property
    def max_score(self) -> float:
        return sum(each.max_score for each in self._counted)

    @property
    def total(self) -> float | None:
        """None unless every assignment that the student is not excused from is final."""
        totals = [each.total for each in self._counted if each.total is not None]
        is_final = bool(totals) and len(totals) == len(self._counted)
        return round(sum(totals), 2) if is_final else None

    @property
    def percent(self) -> float | None:
        """What compares one who was excused from something with the others."""
        return None if self.total is None else round(100 * self.total / self.max_score, 2)


def term_standings(by_assignment: dict[str, list[Standing]]) -> list[TermStanding]:
    students = sorted({each.student for column in by_assignment.values() for each in column})
    term = {student: TermStanding(student, {}) for student in students}
    for name, column in by_assignment.items():
        known = {each.student: each for each in column}
        for student in students:
            term[student].standings[name] = known.get(student) or _missing(student, column[0])
    return list(term.values())


def _missing(student: str, classmate: Standing) -> Standing:
    parts = {id: Part(part.points) for id, part in classmate.parts.items()}
    standing = Standing(student, "graded", parts)
    standing.hold("missing", "nothing was handed in")
    return standing

"""Names known mistakes by their behaviour. A wrong name is worse than none."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from gnnkit.compare import close
from gnnkit.result import Failure
from gnnkit.running import Subject


@dataclass(frozen=True)
class Raised:
    """Stands for the outcome of a case that ended in an exception."""

    headline: str


@dataclass
class Case:
    """One comparison with the solution."""

    key: str
    probe: Callable[[Subject], Any]
    atol: float
    rtol: float

    def observe(self, subject: Subject) -> Any:
        subject.seed = zlib.crc32(self.key.encode())
        return self.probe(subject)

    def outcome(self, subject: Subject) -> Any:
        try:
            return self.observe(subject)
        except Exception as error:
            return raised(error)

    def agree(self, one: Any, other: Any) -> bool:
        if isinstance(one, Raised) or isinstance(other, Raised):
            return type(one) is type(other)  # NumPy and torch word the same fault differently
        return close(one, other, self.atol, self.rtol)


def raised(error: Exception) -> Raised:
    return Raised(str(error).partition("\n")[0] if isinstance(error, Failure) else "")


@dataclass(frozen=True)
class Mistake:
    id: str
    hint: str


class Reference(Protocol):
    """What the solution and each known mistake give on a case."""

    mistakes: list[Mistake]

    def expected(self, case: Case) -> Any: ...

    def symptom(self, mistake: int, case: Case) -> Any:
        """The outcome of mistakes[mistake], or None where that is the right one."""


def diagnose(
    right: list[Case], wrong: list[tuple[Case, Any]], reference: Reference
) -> list[Mistake]:
    """The mistakes that between them explain every wrong case, and touch no right one."""
    suspects: dict[frozenset[str], dict[Mistake, bool]] = {}
    for index, mistake in enumerate(reference.mistakes):
        if not (matches := _matches(index, right, wrong, reference)):
            continue
        errors = [pair for pair in matches.values() if isinstance(pair[0], Raised)]
        same_words = all(symptom == outcome for symptom, outcome in errors)
        # To raise on every case says little, unless the very words are the same.
        if right or same_words or len(errors) < len(matches):
            alike = suspects.setdefault(frozenset(matches), {})
            alike[mistake] = alike.get(mistake, False) or same_words
    named: list[Mistake] = []
    left = {case.key for case, _ in wrong}
    for explained in sorted(suspects, key=len, reverse=True):
        if explained <= left:
            alike = suspects[explained]
            closest = [mistake for mistake in alike if alike[mistake]] or list(alike)
            if len(closest) > 1:  # the cases cannot tell them apart
                return []
            named += closest
            left -= explained
    return [] if left else list(dict.fromkeys(named))


def _matches(
    mistake: int, right: list[Case], wrong: list[tuple[Case, Any]], reference: Reference
) -> dict[str, tuple[Any, Any]]:
    """Its symptoms beside the answer's outcomes, by case. Empty unless the answer has them all."""
    matches = {}
    for case, outcome in wrong:
        if (symptom := reference.symptom(mistake, case)) is not None:
            if not case.agree(outcome, symptom):
                return {}
            matches[case.key] = symptom, outcome
    if matches and any(reference.symptom(mistake, case) is not None for case in right):
        return {}
    return matches

"""What an answer earns: first by its tests, then by the costs of its mistakes."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

from gnnkit.checking.case import Mistake
from gnnkit.result import Check, ExerciseResult

if TYPE_CHECKING:
    from gnnkit.checking.trial import Test


def score_tests(checks: list[tuple["Test", Check]]) -> None:
    """Gives each test that passed its points."""
    passed = [(test, check) for test, check in checks if check.status == "passed"]
    values = [test for test, _ in passed if test.points and not test.law]
    has_core = all(check.status == "passed" for test, check in checks if test.core)
    for test, check in passed:
        # Returning the input obeys most laws, so they count only beside a right value.
        has_value = any(value.public or not test.public for value in values)
        if not test.law or (has_value and has_core):
            check.score = test.points


def share_kept(mistakes: Iterable[Mistake]) -> float:
    """Each mistake takes its share of what the others left, so no mix beats one of them."""
    return math.prod(1 - (mistake.cost or 0) for mistake in mistakes)


def apply_costs(result: ExerciseResult, least: float, most: float) -> None:
    """Moves the score that the tests gave to between these shares, and says what cost what."""
    points = result.max_score
    result.score = round(min(max(result.score, least * points), most * points), 2)
    left = points
    for cost in result.costs:
        before, left = left, left * (1 - cost)
        result.deductions.append(round(round(before, 2) - round(left, 2), 2))

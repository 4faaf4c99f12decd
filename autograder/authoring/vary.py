"""Gives an assignment this course's own values."""

from autograder.course.parameters import Values, drawn_values, public_values, write_values
from autograder.course.settings import Assignment
from autograder.errors import KitError


def vary(assignments: list[Assignment], seed: int | None) -> list[tuple[Assignment, Values]]:
    """Changes all that have parameters, or none. Without a seed they get the public values."""
    variable = [each for each in assignments if each.settings.parameters]
    if not variable:
        file = f"source/{assignments[0].name}/assignment.toml"
        raise KitError(f"There is nothing to vary: add a [parameters] table to {file}.")
    for assignment in variable:
        if _has_work(assignment):
            raise KitError(
                f"Work has been collected for {assignment.name}, and other values would mark it "
                "wrong. Nothing was changed. Name a homework that is not yet handed out."
            )
    varied = []
    for assignment in variable:
        values = public_values(assignment) if seed is None else drawn_values(assignment, seed)
        write_values(assignment, values)
        varied.append((assignment, values))
    return varied


def _has_work(assignment: Assignment) -> bool:
    results = assignment.root / "results" / assignment.name
    return bool(assignment.students()) or any(results.glob("*.json"))

"""Which of an exercise's answers counts. The check cell, pytest and the grader all ask here."""

from collections.abc import Callable

from gnnkit.answers.answer import Answer
from gnnkit.result import ExerciseResult, best


def best_of(answers: list[Answer], run: Callable[[Answer], ExerciseResult]) -> ExerciseResult:
    """Runs `answers`, of which there is at least one, until one passes."""
    results = []
    for answer in answers:
        result = run(answer)
        result.origin, result.code = answer.origin, answer.code
        results.append(result)
        if result.status == "passed":
            break
    result = best(results)
    if result.status != "passed":  # the one that could not run may have been the right one
        checks = (check for each in results for check in each.checks if not check.advisory)
        result.doubt = next((check.doubt for check in checks if check.doubt), "")
    chosen = answers[results.index(result)]
    if others := {a.origin for a in answers if a.meaning not in ("", chosen.meaning)}:
        result.notes.append(
            f"A different answer is in {' and '.join(sorted(others))}. "
            f"The higher score counts, which is that of {result.origin}."
        )
    return result

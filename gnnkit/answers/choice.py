"""Which of an exercise's answers counts. The check cell, pytest and the grader all ask here."""

from collections.abc import Callable

from gnnkit.answers.finding import Answer
from gnnkit.result import ExerciseResult, best


def best_of(answers: list[Answer], run: Callable[[Answer], ExerciseResult]) -> ExerciseResult:
    """Runs `answers`, of which there is at least one, until one passes."""
    results = []
    for answer in answers:
        result = run(answer)
        result.origin, result.code = answer.origin, answer.code
        result.doubt = next((check.doubt for check in result.checks if check.doubt), "")
        results.append(result)
        if result.status == "passed":
            break
    result = best(results)
    chosen = answers[results.index(result)]
    if others := {a.origin for a in answers if a.meaning not in ("", chosen.meaning)}:
        result.notes.append(
            f"A different answer is in {' and '.join(sorted(others))}. "
            f"The higher score counts, which is that of {result.origin}."
        )
    return result

"""results.json: always the same tests, a public and a hidden one for each exercise."""

import json
from collections.abc import Mapping
from typing import Any

from autograder.course.settings import Assignment
from gnnkit.checking.feedback import VERDICTS, as_text, printable
from gnnkit.result import ExerciseResult

NOT_RUN = "Not run: grading stopped before it got here."
UNFINISHED = (
    "Grading stopped before it was done, most likely for lack of time or memory. The points "
    "earned until then are kept. If your code is not the cause, tell the course staff."
)


def render(
    assignment: Assignment,
    public_points: Mapping[str, float],
    public: Mapping[str, ExerciseResult],
    full: Mapping[str, ExerciseResult],
    messages: list[str],
) -> bytes:
    """What shows at once comes from `public` alone: a run that has seen no hidden input."""
    tests = []
    for number, exercise in enumerate(assignment.exercises, start=1):
        id, first, second = exercise.id, public.get(exercise.id), full.get(exercise.id)
        shown = first.score if first else 0
        # Costs set the score of the whole, so the rest can be negative, or above its maximum.
        rest = round(second.score - shown, 2) if second else 0
        if second and second.status == "error":
            rest = max(0, rest)
        hidden_points = round(exercise.points - public_points[id], 2)
        later = assignment.settings.gradescope.hidden_visibility
        tests += [
            _test(id, "public", f"{number}.1", shown, public_points[id], first, "visible"),
            _test(id, "hidden", f"{number}.2", rest, hidden_points, second, later),
        ]
    results = {
        "score": round(sum(test["score"] for test in tests), 2),
        "output": printable("\n".join(messages)),
        "output_format": "text",  # the default would render HTML
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": tests,
    }
    return json.dumps(results, indent=1).encode()


def _test(
    id: str,
    kind: str,
    number: str,
    score: float,
    max_score: float,
    result: ExerciseResult | None,
    visibility: str,
) -> dict[str, Any]:
    output = NOT_RUN
    if result:
        origin = f" ({result.origin})" if result.origin else f": no answer in {id}.py or a notebook"
        output = f"{printable(VERDICTS[result.status] + origin)}\n{as_text(result)}".rstrip()
    return {
        "name": f"{id}: {kind} tests",
        "number": number,
        "score": score,
        "max_score": max_score,
        "status": "passed" if result and result.status == "passed" else "failed",
        "output": output,
        "output_format": "text",
        "visibility": visibility,
        "tags": [id, kind],
    }

"""What one exercise or question counts for, given its result and its marks."""

from autograder.records.marks import Entry
from autograder.records.standing import Part, PartState
from autograder.submission.result import Result


def decide_part(id: str, points: float, result: Result, own: Entry, others: list[Entry]) -> Part:
    """`others` are the entries of the group's other members, for the same answer."""
    entries, automatic = [own, *others], result.automatic_scores().get(id)
    fresh = [entry for entry in entries if entry.has_mark and not entry.is_stale]
    marked = (fresh or [entry for entry in entries if entry.has_mark] or [own])[0]
    part = Part(points, automatic=automatic, mark=marked.score)
    part.comment = next((entry.comment for entry in entries if entry.comment), "")
    score = automatic if marked.score is None else marked.score
    if score is not None:
        part.score = score + (marked.extra_credit or 0)

    state: PartState
    if score is None:
        state, cause = _without_a_score(id, result)
    elif marked.is_stale:
        state, cause = "stale", f"{id} changed after it was graded by hand"
    elif len({(entry.score, entry.extra_credit or 0) for entry in fresh}) > 1:
        state, cause = "held", f"{id} has different marks within the group"
    elif round(score, 2) > round(points, 2):
        state, cause = "held", f"{id} has {score:g} points, of at most {points:g}"
    elif marked.score is not None:
        state, cause = "marked", ""
    elif id not in result.holds:
        state, cause = "automatic", ""
    elif any(entry.accepts(automatic) for entry in entries):
        state, cause = "accepted", ""
    else:
        state, cause = "held", f"{id} is held: {result.holds[id]}"
    part.state, part.cause = state, cause
    return part


def _without_a_score(id: str, result: Result) -> tuple[PartState, str]:
    if id in result.exercises:
        return "error", f"{id} could not be graded"
    if id in result.holds:
        return "unmarked", f"{id} needs a manual grade: {result.holds[id]}"
    return "unmarked", f"{id} needs a manual grade"

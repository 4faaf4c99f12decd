"""Which marks and acceptances may go into the gradebook, and what they change there."""

from collections import defaultdict
from dataclasses import replace

from autograder.records.marks import Acceptance, Entry, Ledger, Mark
from autograder.records.standing import Part, Standing

Changes = dict[tuple[str, str], Entry]  # by student and id
Refusals = list[tuple[Mark, str]]


def apply_marks(
    marks: list[Mark], standings: list[Standing], ledger: Ledger
) -> tuple[Changes, Refusals]:
    by_student, members = {each.student: each for each in standings}, _members(standings)
    refused: Refusals = []
    by_answer: dict[tuple[str, str, str], list[Mark]] = defaultdict(list)
    for mark in marks:
        if fault := _fault(mark, by_student.get(mark.student)):
            refused.append((mark, fault))
        else:
            by_answer[members[mark.student][0].student, mark.id, mark.seen].append(mark)

    changes: Changes = {}
    for (first_member, id, seen), rows in by_answer.items():
        scores = {row.score for row in rows if row.score is not None}
        comments = {row.comment for row in rows if row.comment is not None}
        if len(scores) > 1 or len(comments) > 1:
            refused += [(row, "another mark for the same answer disagrees") for row in rows]
            continue
        for member in members[first_member]:
            if member.parts[id].seen != seen:
                continue
            entry = ledger.entries[member.student][id]  # each has it, so any of them can leave
            if scores == {member.parts[id].automatic} and _is_acceptable(member.parts[id]):
                entry = _accepted(entry, min(scores))
            elif scores:
                entry = replace(entry, score=min(scores), is_flagged=False)
                entry = entry.with_provenance(marked=None, rescaled=None)
            if comments:
                entry = replace(entry, comment=min(comments))
            changes[member.student, id] = entry
    return changes, refused


def _fault(mark: Mark, standing: Standing | None) -> str | None:
    if standing is None:
        return "there is no such student"
    if not (part := standing.parts.get(mark.id)):
        return "there is no such exercise or question"
    if not part.seen:
        return "this work is not graded as it is now: run `autograder grade`"
    if mark.seen != part.seen:
        return "the work or its points have changed since it was shown"
    if mark.score is not None and not 0 <= mark.score <= part.points:
        return f"{mark.score:g} is not between 0 and {part.points:g}"
    return None


def accept_held(standings: list[Standing], ledger: Ledger) -> Changes:
    """Accepts these students' held automatic scores, as they are."""
    changes: Changes = {}
    for standing in standings:
        for id, part in standing.parts.items():
            if _is_acceptable(part) and part.automatic is not None:
                entry = ledger.entries[standing.student][id]
                changes[standing.student, id] = _accepted(entry, part.automatic)
    return changes


def _is_acceptable(part: Part) -> bool:
    return part.state in ("held", "accepted") and part.mark is None


def _accepted(entry: Entry, score: float) -> Entry:
    """No manual score is stored: it would stay when a mended grader gives the points."""
    shown = entry.provenance.shown
    return entry.with_provenance(accepted=shown and Acceptance(shown, score))


def _members(standings: list[Standing]) -> dict[str, list[Standing]]:
    """By student, their whole group. One who works alone is a group of one."""
    groups = defaultdict(list)
    for standing in standings:
        groups[standing.group].append(standing)
    return {each.student: groups[each.group] if each.group else [each] for each in standings}

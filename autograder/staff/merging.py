"""From the rows of several markers' files to the marks that can go in. It writes nothing."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from autograder.records.marks import Mark
from autograder.records.standing import Part, Standing
from autograder.staff.marks_table import Row
from autograder.staff.tickets import Ticket, staff_score

_SCORE = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(E[+-]?\d+)?")
# What a spreadsheet makes of ids such as 00123, 123456789012345 and mar12.
_NUMBER_OR_DATE = re.compile(r"[\d.,/ +-]+(E[+-]?\d+)?|\d+-[A-Z][a-z]{2}|[A-Z][a-z]{2}-\d+")


class _Subject(NamedTuple):
    student: str
    id: str
    part: Part
    ticket: Ticket  # as it would be written now


class _Proposal(NamedTuple):
    row: Row
    score: float
    is_overtaken: bool  # the gradebook's mark has changed since the row's file was made


class _LeftOut(Exception):
    """Why a row cannot go in."""


@dataclass
class Merged:
    marks: list[Mark] = field(default_factory=list)
    left_out: list[tuple[Row, str]] = field(default_factory=list)


def merge(assignment: str, standings: list[Standing], rows: list[Row], replace: bool) -> Merged:
    """With `replace`, a row overrules a mark that was entered after its file was made."""
    subjects = {}
    for standing in standings:
        for id, part in standing.parts.items():
            now = Ticket.of(assignment, standing.student, id, part)
            subjects[now.subject] = _Subject(standing.student, id, part, now)
    students = {each.student for each in standings}
    merged, proposals = Merged(), defaultdict(list)
    for row in rows:
        ticket = Ticket.parse(row.work)
        subject = subjects.get(ticket.subject) if ticket else None
        if not row.score:
            if row.comment and ticket and subject and row.comment != subject.part.comment.strip():
                merged.left_out.append((row, "it has a comment, but no score"))
            continue
        try:
            if not (ticket and subject and _is_about(row, subject, students)):
                raise _LeftOut(
                    f"its `work` cell is not this student's and question's in {assignment}"
                )
            score = _checked_score(row, ticket, subject)
        except _LeftOut as reason:
            merged.left_out.append((row, str(reason)))
            continue
        is_overtaken = ticket.mark != subject.ticket.mark and not replace
        proposals[ticket.subject].append(_Proposal(row, score, is_overtaken))
    for key, rivals in proposals.items():
        try:
            merged.marks.append(_agreed_mark(subjects[key], rivals))
        except _LeftOut as reason:
            merged.left_out += [(each.row, str(reason)) for each in rivals]
    return merged


def _is_about(row: Row, subject: _Subject, students: set[str]) -> bool:
    """False where a column was sorted by itself, or a row was copied for another student."""
    is_same_student = row.student.casefold() == subject.student.casefold()
    was_rewritten = (
        row.student not in students
        and _NUMBER_OR_DATE.fullmatch(row.student) is not None
        and any(map(str.isdigit, subject.student))
        and _digits_agree(row.student, subject.student)
    )
    return row.question.casefold() == subject.id.casefold() and (is_same_student or was_rewritten)


def _digits_agree(cell: str, student: str) -> bool:
    """A whole number can be checked: it has only lost its leading zeros."""
    return not cell.isdigit() or cell.lstrip("0") == student.lstrip("0")


def _checked_score(row: Row, ticket: Ticket, subject: _Subject) -> float:
    if subject.part.state == "ungraded":
        raise _LeftOut(
            "the work or its tests have changed; run `autograder grade` and import again"
        )
    if ticket.seen != subject.ticket.seen:
        raise _LeftOut("the work or its points have changed since it was marked; mark it again")
    if not _SCORE.fullmatch(row.score):
        raise _LeftOut(f"the score {row.score!r} is not a number")
    score = float(row.score.replace(",", "."))
    if not 0 <= score <= subject.part.points:
        raise _LeftOut(f"the score {row.score} is not between 0 and {subject.part.points:g}")
    return score


def _agreed_mark(subject: _Subject, rivals: list[_Proposal]) -> Mark:
    scores = sorted({each.score for each in rivals})
    if len(scores) > 1:
        listed = " and ".join(f"{score:g}" for score in scores)
        raise _LeftOut(f"the rows disagree ({listed}); import only the right one")
    comments = [each.row.comment for each in rivals if each.row.comment is not None]
    if all(each.is_overtaken for each in rivals):
        entered = staff_score(subject.part)
        if entered not in (None, scores[0]):
            raise _LeftOut(
                f"it disagrees with the {entered:g} that was entered since; "
                f"to give {scores[0]:g}, import with --replace"
            )
        comments.insert(0, subject.part.comment)
    comment = _joined(comments) if comments else None
    return Mark(subject.student, subject.id, scores[0], comment, subject.part.seen)


def _joined(comments: list[str]) -> str:
    """Markers who agree on the score are all heard, but nothing is said twice."""
    distinct = list(dict.fromkeys(comments))
    repeated = {one for one in distinct for other in distinct if one != other and one in other}
    return "\n\n".join(each for each in distinct if each not in repeated)

"""What a push would change for one student in Canvas, and what it must leave alone."""

import hashlib
import re
from dataclasses import dataclass
from datetime import timedelta

from autograder.course.settings import Assignment
from autograder.lms.canvas_api import Submission
from autograder.lms.canvas_link import Link
from autograder.records.history import History, read_history
from autograder.records.standing import Standing

_PAGE_COMMENT = re.compile(r"Your feedback on \S+ is attached \(version (\w+)\)\.")
_ONE_GRADE = (
    "Canvas would give one grade to the whole group, whose members differ; "
    'tick "Assign grades to each student individually" there'
)


@dataclass
class Change:
    """What one student's submission in Canvas needs."""

    student: str
    before: Submission
    score: float
    needs_page: bool = False
    waives_late: bool = False  # so that Canvas takes no late penalty on top of the kit's
    obstacle: str = ""  # why nothing is posted

    @property
    def needs_grade(self) -> bool:
        return self.before.entered_score != self.score

    def steps(self) -> list[str]:
        steps, old = [], self.before.entered_score
        if self.needs_grade:
            steps.append(f"grade {'none' if old is None else format(old, 'g')} -> {self.score:g}")
        if self.waives_late:
            steps.append("Canvas's late status is cleared")
        if self.needs_page:
            steps.append("a page of feedback")
        return steps


def change_for(
    link: Link, now: Submission, standing: Standing, score: float, page: bytes
) -> Change:
    change = Change(standing.student, now, score)
    deadline = link.assignment.settings.deadline
    kit_takes_penalties = bool(standing.penalty or deadline and deadline.has_penalties)
    change.waives_late = kit_takes_penalties and bool(now.late or now.points_deducted)
    change.needs_page = bool(page) and _version(page) != _posted_version(now)
    is_ours = now.entered_score in [None, score, *link.posted.get(now.user_id, [])]
    history = read_history(link.assignment, standing.student)
    is_waived = now.late_policy_status == "none" and history.waived == now.submitted_at
    if now.excused:
        change.obstacle = "excused in Canvas"
    elif _has_newer_work(link.assignment, standing.student, history, now):
        change.obstacle = "Canvas has newer work: pull and grade it"
    elif _has_new_extension(history, standing, now):
        change.obstacle = "Canvas has granted more time: pull again"
    elif is_waived and not kit_takes_penalties:
        change.obstacle = "an earlier push cleared the late status; set it again in Canvas"
    elif not is_ours:
        change.obstacle = (
            f"Canvas has {now.entered_score:g}, which no push put there; "
            f"to post {score:g}, clear it in Canvas"
        )
    elif change.waives_late and now.late_policy_status == "late":
        change.obstacle = "marked late by hand in Canvas, which could penalise twice; clear it"
    return change


def check_group(changes: list[Change], members: int) -> None:
    """Where Canvas gives one member's grade to all, it must be right for all."""
    are_all_free = len(changes) == members and not any(c.obstacle for c in changes)
    is_one_grade = are_all_free and len({each.score for each in changes}) == 1
    if not is_one_grade and any(each.needs_grade or each.waives_late for each in changes):
        for each in changes:
            each.obstacle = each.obstacle or _ONE_GRADE


def _has_new_extension(history: History, standing: Standing, now: Submission) -> bool:
    due = now.due(history.waived)
    if not (standing.penalty and standing.due and due):
        return False
    return due != history.lms_due and due > standing.due + timedelta(minutes=1)


def _has_newer_work(
    assignment: Assignment, student: str, history: History, now: Submission
) -> bool:
    if not now.submitted_at:
        return False
    if history.source != "canvas" and "canvas" not in history.ranks:
        return not assignment.submitted(student).is_dir()
    owners = read_history(assignment, history.copied_from) if history.copied_from else history
    last_upload = max(history.ranks.get("canvas", 0), owners.ranks.get("canvas", 0))
    has_newer_file = any(each.id > last_upload for each in now.attachments)
    # Where a zip brought the work, any time on record is that of an earlier pull.
    is_timed = bool(history.receipts.get("timestamp.txt")) and "time" in history.ranks
    return has_newer_file or (is_timed and now.submitted_at.timestamp() > history.ranks["time"])


def page_comment(homework: str, page: bytes) -> str:
    return f"Your feedback on {homework} is attached (version {_version(page)})."


def _version(page: bytes) -> str:
    return hashlib.sha256(page).hexdigest()[:8]


def _posted_version(submission: Submission) -> str | None:
    """Of the last page that staff posted."""
    for comment in sorted(submission.submission_comments, key=lambda each: -each.id):
        match = _PAGE_COMMENT.search(comment.comment or "")
        if match and comment.author_id != submission.user_id:
            return match[1]
    return None

"""`autograder canvas push`: final grades and each student's page, to Canvas's API.

What to do is always worked out from what Canvas holds now, so a push can be killed and run again.
A comment names its page's digest, and a score is noted as the kit's own before it is sent.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from autograder.errors import KitError
from autograder.lms.canvas_api import Submission
from autograder.lms.canvas_changes import Change, change_for, check_group, page_comment
from autograder.lms.canvas_link import Link
from autograder.lms.canvas_transport import MAX_FAILURES_IN_A_ROW, CanvasError
from autograder.lms.export import without_grade
from autograder.lms.uploads import final_rows, maximum_grade
from autograder.records.history import read_history, save_history
from autograder.records.people import merge
from autograder.records.roster import read_people
from autograder.records.standing import Standing


@dataclass
class Pushed:
    changed: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    left_alone: list[str] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


class Push:
    def __init__(
        self, link: Link, standings: list[Standing], page_of: Callable[[Standing], bytes | None]
    ) -> None:
        self._link, self._canvas, self._page_of = link, link.canvas, page_of
        self._assignment, self.result = link.assignment, Pushed()
        if self._canvas.details.grading_type in ("pass_fail", "not_graded"):
            raise KitError(f"{link.address} takes no points; display its grade as points.")
        self._listed = {s.user_id: s for s in self._canvas.submissions("submission_comments")}
        self._finals = self._match(standings)
        self.result.remarks += without_grade(standings)
        for user, each in self._listed.items():
            if user not in self._finals and each.entered_score in link.posted.get(user, []):
                self.result.remarks.append(
                    f"{each.user.name} ({user}): Canvas still has the {each.entered_score:g} of "
                    "an earlier push, which no longer stands"
                )

    def _match(self, standings: list[Standing]) -> dict[int, tuple[Standing, float]]:
        """By Canvas's user id: each final standing, and its total on Canvas's scale."""
        people, remarks = read_people(self._assignment.root), self.result.remarks
        found = merge(people, [each.person() for each in self._listed.values()])
        pairs = zip(found, self._listed, strict=True)
        rows = {student: {"id": str(user)} for students, user in pairs for student in students}
        points = self._canvas.details.points_possible or 0
        maximum = maximum_grade(f"{points:.4f}", standings, remarks)
        return {
            int(row["id"]): (standing, round(share * maximum, 2))
            for standing, row, share in final_rows(self._assignment, standings, rows, remarks)
        }

    def run(self, is_confirmed: bool, tell: Callable[[str], None]) -> Pushed:
        """Without confirmation nothing is sent. `tell` hears of each student as they are done."""
        groups = [
            [u for u in group if u in self._listed] for group in self._canvas.graded_together()
        ]
        grouped = {user for group in groups for user in group}
        failures_in_a_row = 0
        for users in groups + [[user] for user in self._finals if user not in grouped]:
            changes = self._plan([self._listed[user] for user in users])
            try:
                if is_confirmed:
                    changes = self._post(users, changes)
            except CanvasError as error:
                self.result.failed += [each.student for each in changes]
                tell(f"{', '.join(each.student for each in changes)}: {error}")
                failures_in_a_row += 1
                if failures_in_a_row == MAX_FAILURES_IN_A_ROW:
                    raise KitError("Stopped, since Canvas keeps failing. Push again.") from None
            else:
                failures_in_a_row = 0
                for change in changes:
                    self._report(change, tell)
        return self.result

    def _report(self, change: Change, tell: Callable[[str], None]) -> None:
        if change.obstacle:
            self.result.left_alone.append(change.student)
            tell(f"{change.student}: left alone, {change.obstacle}")
        elif steps := change.steps():
            self.result.changed.append(change.student)
            tell(f"{change.student}: {', '.join(steps)}")
        else:
            self.result.unchanged.append(change.student)

    def _plan(self, submissions: list[Submission]) -> list[Change]:
        """For one student, or for a group to all of whom Canvas gives one grade."""
        changes = [
            change_for(self._link, each, *self._finals[each.user_id], self._page(each.user_id))
            for each in submissions
            if each.user_id in self._finals
        ]
        check_group(changes, len(submissions))
        return changes

    def _post(self, users: list[int], planned: list[Change]) -> list[Change]:
        """Gives what was done, which a change in Canvas meanwhile can make less than planned."""
        changes = planned
        if to_do := [each for each in planned if each.steps() and not each.obstacle]:
            pages = [each.before.user_id for each in to_do if each.needs_page]
            comments = {user: self._comment_for(user) for user in pages}
            changes = self._plan([self._canvas.submission(user) for user in users])
            self._send([each for each in changes if not each.obstacle], comments)
        posted = self._link.posted
        for each in changes:
            scores = posted.get(each.before.user_id, [])
            if not each.obstacle and len(scores) > 1:  # the earlier score is no longer the kit's
                self._link.note_posted(
                    {each.before.user_id: [s for s in scores if s == each.score]}
                )
        return changes

    def _send(self, changes: list[Change], comments: dict[int, dict[str, Any]]) -> None:
        posted, noted = self._link.posted, {}
        for each in changes:
            scores = posted.get(each.before.user_id, [])
            noted[each.before.user_id] = list({*scores, each.score}) if each.needs_grade else scores
            if each.waives_late:
                history = read_history(self._assignment, each.student)
                history.waived = each.before.submitted_at
                save_history(self._assignment, each.student, history)
        self._link.note_posted(noted)
        for each in changes:
            user, submission = each.before.user_id, dict[str, Any]()
            if each.needs_grade:
                submission["posted_grade"] = f"{each.score:.2f}"
            if each.waives_late:
                submission["late_policy_status"] = "none"
            fields: dict[str, Any] = {"submission": submission, "prefer_points_over_scheme": True}
            if each.needs_page and user in comments:
                fields["comment"] = comments[user]
            if each.steps():
                self._canvas.update(user, fields)

    def _comment_for(self, user: int) -> dict[str, Any]:
        name, page = self._assignment.name, self._page(user)
        file = self._canvas.upload(user, f"{name}-feedback.html", page)
        return {"text_comment": page_comment(name, page), "file_ids": [file]}

    def _page(self, user: int) -> bytes:
        standing, _ = self._finals[user]
        return self._page_of(standing) or b""

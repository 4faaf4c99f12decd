"""`autograder canvas pull`: work, exact times, groups and excusals, from Canvas's API."""

import io
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from autograder.course.settings import Assignment
from autograder.lms.canvas import add_file
from autograder.lms.canvas_api import Attachment, Attempt, CanvasAssignment, Submission
from autograder.lms.canvas_link import Link
from autograder.lms.canvas_transport import MAX_FAILURES_IN_A_ROW, CanvasError
from autograder.lms.collect import Collected, finish, identify, past_limits, place_hand_in
from autograder.lms.download import Entry
from autograder.lms.hand_in import HandIn
from autograder.lms.homework import check_homework
from autograder.lms.versions import place
from autograder.records.groups import read_groups
from autograder.records.history import Receipts, read_history, save_history
from autograder.records.lock import locked


class _Downloads:
    """Fetches each file once, though every member of a group lists it."""

    def __init__(self, canvas: CanvasAssignment, folder: Path) -> None:
        self._canvas, self._folder, self._failures_in_a_row = canvas, folder, 0

    def open(self, attachment: Attachment) -> IO[bytes]:
        path = self._folder / str(attachment.id)
        if not path.exists():
            if self._failures_in_a_row >= MAX_FAILURES_IN_A_ROW:
                raise CanvasError("Not tried, since the downloads before it failed.")
            self._failures_in_a_row += 1
            path.write_bytes(self._canvas.download(attachment))
            self._failures_in_a_row = 0
        return path.open("rb")


def pull(link: Link, anyway: bool = False) -> tuple[Collected, list[str]]:
    """Also gives the students whose files could not be fetched. Their grades wait."""
    assignment, result, failed = link.assignment, Collected("canvas"), []
    submissions = link.canvas.submissions("submission_history")
    read_groups(assignment)  # a fault in groups.csv is told before anything is written
    with TemporaryDirectory() as folder:
        downloads = _Downloads(link.canvas, Path(folder))
        attempts = {each.user_id: _attempts(each, downloads) for each in submissions}
        if link.is_new and not anyway:
            check_homework(assignment, [each[-1] for each in attempts.values() if each])
        with locked(assignment):
            link.remember()
            students = identify(assignment.root, [each.person() for each in submissions])
            for student, submission in zip(students, submissions, strict=True):
                if submission.excused:
                    result.remarks.append((student, "is excused"))
                if not _take(assignment, student, attempts[submission.user_id], result):
                    failed.append(student)
                _note(assignment, student, submission)
            finish(assignment, result)
    return result, failed


def _attempts(submission: Submission, downloads: _Downloads) -> list[HandIn]:
    """The last, after each earlier one that has a file which the later ones lack."""
    if not submission.submitted_at:
        return []
    attempts = [_hand_in(submission, submission, downloads)]
    earlier = [each for each in submission.submission_history if each.submitted_at]
    for attempt in sorted(earlier, key=lambda each: str(each.submitted_at), reverse=True):
        hand_in = _hand_in(submission, attempt, downloads)
        later_names = {name for each in attempts for name, _ in each.files}
        if any(name not in later_names for name, _ in hand_in.files):
            attempts.insert(0, hand_in)
    return attempts


def _hand_in(submission: Submission, attempt: Attempt, downloads: _Downloads) -> HandIn:
    hand_in = HandIn("canvas", submission.person(), receipts={"late.txt": None, "held.txt": None})
    hand_in.group = _group_of(submission)
    hand_in.came_in(str(attempt.submitted_at))
    for file in sorted(attempt.attachments, key=lambda each: -each.id):
        name = file.display_name.replace("/", "_")
        add_file(hand_in, name, Entry(name, file.size, False, partial(downloads.open, file)))
        hand_in.ranks.setdefault("canvas", file.id)
    for name, text in {"text.html": attempt.body, "link.html": attempt.url}.items():
        if text and not attempt.attachments:
            content = text.encode(errors="replace")
            add_file(hand_in, name, Entry(name, len(content), False, partial(io.BytesIO, content)))
    return hand_in


def _group_of(submission: Submission) -> str:
    return (submission.group.name or "") if submission.group else ""


def _note(assignment: Assignment, student: str, submission: Submission) -> None:
    history = read_history(assignment, student)
    history.is_excused = bool(submission.excused)
    history.group, history.lms_due = _group_of(submission), submission.due(history.waived)
    save_history(assignment, student, history)


def _take(assignment: Assignment, student: str, attempts: list[HandIn], result: Collected) -> bool:
    """Gives whether all of the student's files could be fetched."""
    if not attempts:
        return True
    *earlier, last = attempts
    folder, history = assignment.submitted(student), read_history(assignment, student)
    if history.group and history.group != last.group:
        earlier = []  # they are another group's
    is_whole = folder.is_dir() and not (history.copied_from or (folder / "refused.txt").exists())
    if is_whole and last.ranks.items() <= history.ranks.items():
        result.unchanged.append(student)
        return True
    try:
        for hand_in in attempts:
            for _, entry in [] if past_limits(hand_in) else hand_in.files:
                entry.open().close()
    except CanvasError as error:
        # What was collected before must not pass for the student's last word.
        refusal = f"refused: {error} Run `autograder canvas pull` again."
        receipts: Receipts = {"refused.txt": refusal, "held.txt": "Canvas has newer work than this"}
        place(assignment, student, HandIn("canvas", last.person, [], receipts), {})
        result.unplaced.append((student, refusal))
        return False
    for hand_in in earlier:
        place_hand_in(assignment, student, hand_in, Collected("canvas"))
    place_hand_in(assignment, student, last, result)
    return True

"""From a folder that was handed in to its answers, and from their grades to a result."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from autograder.course.settings import Assignment
from autograder.submission.result import Result
from autograder.submission.written import find_written
from gnnkit.answers.cells import Cell, read_cells
from gnnkit.answers.files import Files, read_files
from gnnkit.answers.finding import MAX_ANSWERS, Answer, Submission
from gnnkit.result import ExerciseResult

# Put beside the student's files by `collect`, ours or nbgrader's.
RECEIPTS = ("timestamp.txt", "late.txt", "refused.txt", "submission_secret.txt")
_TOO_MANY = "It has too many drafts to try them all."


def read_work(path: Path) -> Files:
    try:
        files = read_files(path)
    except OSError as error:
        return Files(problems=[f"The submission could not be read: {error}."], is_complete=False)
    receipts = {name: files.contents.pop(name, None) for name in RECEIPTS}
    if refusal := receipts["refused.txt"]:
        files.problems.append(refusal.decode(errors="replace").strip()[:500])
        files.is_complete = False
    return files


def read_receipt(folder: Path, name: str) -> bytes | None:
    file = folder / name
    if file.is_symlink() or not file.is_file():
        return None
    with file.open("rb") as receipt:
        return receipt.read(1000)


def digest(files: Files) -> str:
    parts = [(name, hashlib.sha1(content).hexdigest()) for name, content in files.contents.items()]
    return hashlib.sha256(repr([sorted(parts), files.problems]).encode()).hexdigest()


@dataclass
class Work:
    """What is left to keep of a submission while its answers are being graded."""

    student: str
    answers: dict[str, list[Answer]]
    cut_short: set[str]  # the exercises with more answers than are tried
    flags: list[str]
    why_blank: str
    written: dict[str, str]
    other_text: str
    is_complete: bool
    digest: str
    documents: dict[str, bytes]  # by name: the files that only a person can read

    def seen(self, id: str) -> str:
        """A digest of all that staff are shown for an exercise or a written question."""
        if id in self.answers:
            shown: object = [answer.code for answer in self.answers[id]]
        else:
            shown = [self.written[id], self.other_text, sorted(self.documents.values())]
        return hashlib.sha256(repr(shown).encode()).hexdigest()

    @classmethod
    def of(cls, assignment: Assignment, student: str, files: Files) -> "Work":
        names = {exercise.id: exercise.defines for exercise in assignment.exercises}
        submission = Submission(files, names)
        answers = {id: submission.answers(id) for id in names}
        if not files.contents:
            why_blank = "The submission is empty."
        elif any(answers.values()) or submission.problems and submission.mentions_an_exercise():
            why_blank = "No exercise is answered under the name that its stub has."
        elif submission.mentions_an_exercise():
            why_blank = "No exercise is answered: this looks like the untouched handout."
        else:
            listed = ", ".join(sorted(files.contents)[:5])
            why_blank = (
                f"No readable file defines an exercise of {assignment.name} (found {listed})."
            ) + " Is this the wrong homework?" * (not submission.problems)
        return cls(
            student,
            answers,
            submission.cut_short,
            submission.problems[:20],
            why_blank,
            *find_written(submission, _handout_cells(assignment.handout_notebook)),
            submission.is_complete,
            digest(files),
            {n: c for n, c in files.contents.items() if n.endswith((".pdf", ".png", ".jpg"))},
        )

    def result(self, exercises: dict[str, ExerciseResult], rubric_digest: str = "") -> Result:
        unanswered = [each for each in exercises.values() if each.status == "unanswered"]
        if not self.is_complete:  # the answer may be in the part that was not read
            for each in unanswered:
                each.status = "error"
                each.notes.append("Part of the submission was not read. Staff must look at it.")
        untried = [id for id in self.cut_short if exercises[id].status != "passed"]
        for id in untried:
            exercises[id].status = "error"
            exercises[id].notes.append(f"Only {MAX_ANSWERS} answers were tried. Staff must look.")
        for each in exercises.values():
            each.time_share = 0.0  # of use to authors only, and it would make results vary
        is_blank = len(unanswered) == len(exercises) and self.is_complete
        return Result(
            student=self.student,
            score=round(sum(each.score for each in exercises.values()), 2),
            max_score=round(sum(each.max_score for each in exercises.values()), 2),
            exercises=exercises,
            is_complete=self.is_complete and not untried,
            flags=self.flags + [self.why_blank] * is_blank + [_TOO_MANY] * bool(untried),
            written=self.written,
            other_text=self.other_text,
            work_digest=self.digest,
            rubric_digest=rubric_digest,
        )


def _handout_cells(notebook: Path) -> list[Cell]:
    return _cells(notebook.read_bytes()) if notebook.exists() else []


_cells = cache(read_cells)


def is_same_work(stored_digest: str, files: Files) -> bool:
    return stored_digest == digest(files)

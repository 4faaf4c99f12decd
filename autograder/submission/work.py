"""From a folder that was handed in to its answers, and from their grades to a result."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from autograder.course.parameters import PUBLIC_VERSION
from autograder.course.settings import Assignment
from autograder.submission.account import Account, take_account
from autograder.submission.digests import digest, digest_of
from autograder.submission.result import Result
from autograder.submission.written import Questions
from gnnkit.answers import jupyter, marimo
from gnnkit.answers.answer import Answer
from gnnkit.answers.cells import read_text
from gnnkit.answers.files import THE_REST, Files, read_files
from gnnkit.answers.finding import MAX_ANSWERS, Found, find_answers
from gnnkit.answers.given import Given, read_given
from gnnkit.answers.submission import Submission
from gnnkit.result import ExerciseResult

# Put beside the student's files by `collect`, ours or nbgrader's.
RECEIPTS = ("timestamp.txt", "late.txt", "refused.txt", "held.txt", "submission_secret.txt")
MAX_DRAFTS_UNREMARKED = 2  # a notebook and a module may well differ
MAX_STORED_CHARACTERS = 20_000
MAX_FLAGS = 20

_UNDEFINED = re.compile(r"NameError: name '(\w+)' is not defined")
_PICTURE = re.compile(r"data:image/[\w.+-]+;base64,[\w+/=]+")


def read_work(path: Path) -> Files:
    try:
        files = read_files(path)
    except OSError as error:
        return Files(unread={"The submission": str(error)})
    receipts = {name: files.contents.pop(name, None) for name in RECEIPTS}
    if refusal := receipts["refused.txt"]:
        files.unread[THE_REST] = read_text(refusal).strip()[:500]
    return files


def read_receipt(folder: Path, name: str) -> bytes | None:
    file = folder / name
    if file.is_symlink() or not file.is_file():
        return None
    with file.open("rb") as receipt:
        return receipt.read(1000)


@dataclass
class Work:
    """What is left to keep of a submission while its answers are being graded."""

    student: str
    names: dict[str, list[str]]  # by exercise, what it defines
    found: dict[str, Found]
    account: Account
    written: dict[str, str]
    other_text: str  # the student's own prose that belongs to no question
    own_names: set[str]  # what the student's code binds, in any file
    why_blank: str
    digest: str

    @classmethod
    def of(cls, assignment: Assignment, student: str, files: Files) -> "Work":
        names = {exercise.id: exercise.defines for exercise in assignment.exercises}
        given, questions = _read_handout(assignment)
        submission = Submission(files, names, given)
        found = {id: find_answers(submission, id) for id in names}
        account = take_account(files, submission, [a for f in found.values() for a in f.answers])
        written, other = questions.find(submission)
        other += account.texts.values()
        if account.documents or account.unread:
            other.append("(A note from the grader: other files were handed in too.)")
        other_text = "\n\n".join(dict.fromkeys(other))
        why_blank = _why_blank(assignment, submission, found, account)
        own = submission.own_names()
        return cls(
            student, names, found, account, written, other_text, own, why_blank, digest(files)
        )

    @property
    def answers(self) -> dict[str, list[Answer]]:
        return {id: each.answers for id, each in self.found.items()}

    @property
    def documents(self) -> dict[str, bytes]:
        """By name, the files that only a person can read."""
        return self.account.documents

    @property
    def flags(self) -> list[str]:
        """What is known to be amiss before any code is run."""
        flags = [f"{name} was not read: {why}." for name, why in self.account.unread.items()]
        for id, found in self.found.items():
            drafts = {answer.meaning for answer in found.answers} - {""}
            if found.is_cut_short:
                flags.append(f"{id} has more drafts than the {MAX_ANSWERS} that are tried.")
            elif len(drafts) > MAX_DRAFTS_UNREMARKED:
                flags.append(f"{id} has {len(drafts)} different answers, and the best one counts.")
        return flags[:MAX_FLAGS]

    def seen(self, id: str) -> str:
        """A digest of all that staff are shown for an exercise or a written question."""
        if id in self.written:
            unread = self.account.unread.values()
            return digest_of([self.written[id], self.other_text, *self.documents.values(), *unread])
        slices = [answer for answer in self.found[id].answers if not answer.is_whole]
        sliced = {step.statement for answer in slices for step in answer.steps}
        # Another exercise's new answer leaves this one's mark standing.
        others = {name for each in self.names.values() for name in each} - set(self.names[id])
        rest = [
            step.statement.meaning
            for answer in self.found[id].answers
            for step in answer.steps
            if not (step.statement in sliced or step.statement.is_import)
            and step.statement.binds.isdisjoint(others)
        ]
        return digest_of([*(answer.code for answer in slices), *rest])

    def result(self, exercises: dict[str, ExerciseResult], rubric_digest: str = "") -> Result:
        flags = self.flags
        holds = {id: why for id, each in exercises.items() if (why := self._hold(id, each))}
        for id, each in exercises.items():
            each.time_share = 0.0  # of use to authors only, and it would make results vary
            if each.doubt and each.doubt not in each.notes:
                each.notes.append(each.doubt)
            if self.found[id].misnamed and each.status == "unanswered":
                flags.append(f"{self._misnaming(id)}.")
            if PUBLIC_VERSION in each.mistakes:
                flags.append(f"{id} answers the public version of the exercise, not this course's.")
        if all(each.status == "unanswered" for each in exercises.values()) and self.why_blank:
            flags.append(self.why_blank)
        return Result(
            student=self.student,
            score=round(sum(each.score for each in exercises.values()), 2),
            max_score=round(sum(each.max_score for each in exercises.values()), 2),
            exercises=exercises,
            flags=flags,
            is_complete=not self.account.unread,
            written={id: _for_storing(text) for id, text in self.written.items()},
            other_text=_for_storing(self.other_text),
            account=self.account.items,
            holds=holds,
            work_digest=self.digest,
            rubric_digest=rubric_digest,
        )

    def _hold(self, id: str, result: ExerciseResult) -> str:
        """Why an exercise's score is not final without a look. Empty where it is."""
        found = self.found[id]
        if result.status == "passed":
            values = [s.statement for a in found.answers for s in a.steps if s.role == "answer"]
            guesses = {
                each.meaning for each in values if not (each.is_definition or each.is_import)
            }
            is_guessing = len(guesses) > MAX_DRAFTS_UNREMARKED * len(self.names[id])
            return f"{len(guesses)} different values were handed in" if is_guessing else ""
        if result.doubt:
            return result.doubt
        messages = "\n".join(check.message for check in result.checks if not check.advisory)
        if missed := self.own_names.intersection(_UNDEFINED.findall(messages)):
            return f"it needs {min(missed)}, which is set by code that the grader did not reach"
        if found.is_cut_short:
            return f"only {MAX_ANSWERS} of its drafts were tried"
        if found.misnamed and result.status == "unanswered":
            return self._misnaming(id)
        return self.account.could_hold([id, *self.names[id]], is_answered=bool(found.answers))

    def _misnaming(self, id: str) -> str:
        return f"{self.found[id].misnamed} has code, but does not define {self.names[id][0]}"


def _why_blank(
    assignment: Assignment, submission: Submission, found: dict[str, Found], account: Account
) -> str:
    """What to say if no exercise turns out to be answered."""
    if account.unread:
        return ""  # which has a flag of its own
    if not submission.contents:
        return "The submission is empty."
    if any(not answer.is_whole for each in found.values() for answer in each.answers):
        return "No exercise is answered: the code returns nothing, or still has the stub's `raise`."
    if any(each.answers or each.misnamed for each in found.values()):
        return "No exercise is answered under the name that its stub has."
    if any(each.binds(name) for each in submission.documents for name in submission.answer_names):
        if any(item.kind == "graded" for item in account.items):
            return "No exercise is answered: each is still a stub."
        return "No exercise is answered: this looks like the untouched handout."
    listed = ", ".join(sorted(submission.contents)[:5])
    nothing = f"No code defines an exercise of {assignment.name} (found {listed})."
    has_other_code = bool(submission.notebooks or submission.scripts)
    return f"{nothing} Is this the wrong homework?" if has_other_code else nothing


def _for_storing(text: str) -> str:
    """The submission itself keeps the whole text, and the pictures."""
    text = _PICTURE.sub("a-picture", text)
    if len(text) > MAX_STORED_CHARACTERS:
        return f"{text[:MAX_STORED_CHARACTERS]}\n[clipped]"
    return text


def _read_handout(assignment: Assignment) -> tuple[Given, Questions]:
    notebooks = assignment.handout_notebook, assignment.handout_marimo
    stamps = tuple(file.stat().st_mtime_ns if file.exists() else 0 for file in notebooks)
    return _read_once(*notebooks, stamps)


@lru_cache(maxsize=16)
def _read_once(notebook: Path, script: Path, _stamps: tuple[int, ...]) -> tuple[Given, Questions]:
    versions = [jupyter.read_cells(notebook.read_bytes())] if notebook.exists() else []
    if script.exists():
        versions.append(marimo.read_cells(read_text(script.read_bytes())))
    return read_given(notebook.parent), Questions(versions)

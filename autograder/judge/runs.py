"""The store of runs: what each answer earned, so that no answer is run twice under one rubric.

results/<assignment>.runs/<exercise>-<digests of its rubric and the kit>/ has a JSON file per run.
A run that can be shared is named by its answer's fingerprint, and any other by the exact text.
A file that is missing or torn only costs a run.
"""

import hashlib
import shutil
import threading
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from weakref import WeakValueDictionary

import msgspec

from autograder.course.settings import Assignment, Exercise
from autograder.judge.rubric import exercise_digests, kit_digest
from autograder.judge.sharing import Shared, fit, share
from gnnkit.answers.answer import Answer
from gnnkit.result import ExerciseResult


@dataclass
class _Entry:
    written_by: str  # which opening of the store
    run: Shared


class Runs:
    """One command at a time may open it. With `force`, what was stored before is not used."""

    def __init__(self, assignment: Assignment, force: bool = False) -> None:
        self._assignment, self._force, self._id = assignment, force, uuid.uuid4().hex
        self._home = assignment.root / "results" / f"{assignment.name}.runs"
        self._kit = kit_digest(assignment)
        self._folders = self.drop_outdated()
        is_rubric_new = not all(folder.is_dir() for folder in self._folders.values())
        self.expects_runs = force or is_rubric_new
        for folder in self._folders.values():
            folder.mkdir(parents=True, exist_ok=True)
        self.made = self.reused = 0  # runs, since the store was opened
        self._lock = threading.Lock()
        self._in_flight: WeakValueDictionary[Path, threading.Lock] = WeakValueDictionary()

    def drop_outdated(self) -> dict[str, Path]:
        """Removes runs that the course as it is now would not give. Returns where the rest are."""
        digests = exercise_digests(self._assignment)
        folders = {id: self._home / f"{id}-{digest}-{self._kit}" for id, digest in digests.items()}
        for outdated in set(self._home.glob("*")) - set(folders.values()):
            shutil.rmtree(outdated, ignore_errors=True)
        return folders

    def result(
        self, exercise: Exercise, answer: Answer, run: Callable[[], ExerciseResult]
    ) -> ExerciseResult:
        """The stored result, or else that of `run`. Waits while the same code is being run."""
        folder, fingerprint = self._folders[exercise.id], answer.fingerprint
        shared_file = folder / f"{fingerprint}.json"
        own_file = folder / f"{fingerprint}-{_text_digest(answer)}.json"
        with self._lock:
            turn = self._in_flight.setdefault(shared_file, threading.Lock())
        with turn:
            for file in (own_file, shared_file):
                if (stored := self._read(file)) and (result := fit(stored, answer)):
                    with self._lock:
                        self.reused += 1
                    return result
            result = run()
            with self._lock:
                self.made += 1
            self._keep(result, answer, own_file, shared_file)
            return result

    def _keep(self, result: ExerciseResult, answer: Answer, own: Path, shared: Path) -> None:
        is_shared_taken = self._read(shared) is not None  # by lines that break elsewhere
        own.unlink(missing_ok=True)
        if not is_shared_taken:
            shared.unlink(missing_ok=True)
        if _may_be_the_graders_fault(result):
            return
        if not is_shared_taken and (run := share(result, answer)):
            self._write(shared, run)
        else:
            self._write(own, Shared(result, quotes=[], size=0))

    def _read(self, file: Path) -> Shared | None:
        try:
            entry = msgspec.json.decode(file.read_bytes(), type=_Entry)
        except (FileNotFoundError, UnicodeDecodeError, msgspec.DecodeError):
            return None
        if self._force and entry.written_by != self._id:
            return None
        return entry.run

    def _write(self, file: Path, run: Shared) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(msgspec.json.encode(_Entry(self._id, run)))


def _text_digest(answer: Answer) -> str:
    texts = list(dict.fromkeys((step.origin, step.text) for step in answer.steps))
    steps = [(step.origin, step.statement.index) for step in answer.steps]
    borrowed = [_text_digest(each) for each in answer.borrowed.values()]
    return hashlib.sha256(repr([answer.origin, texts, steps, borrowed]).encode()).hexdigest()[:32]


def _may_be_the_graders_fault(result: ExerciseResult) -> bool:
    has_error = "error" in (result.status, *(check.status for check in result.checks))
    return has_error or any([result.doubt, *(check.doubt for check in result.checks)])

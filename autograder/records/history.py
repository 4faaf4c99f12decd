"""What was put in a student's folder in submitted/, and the earlier versions that it replaced.

A receipt is a small file that the kit puts beside the student's own, such as timestamp.txt.
Staff may edit or delete one, and their edit stands until the work changes.
"""

import hashlib
import shutil
from datetime import datetime
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from autograder.course.settings import Assignment
from autograder.records.roster import load, save
from autograder.storage import write_atomically

RESERVED = {"timestamp.txt", "late.txt", "held.txt", "refused.txt", "submission_secret.txt"}
CLUTTER = {"__MACOSX", ".DS_Store", ".git", ".venv", "venv", "__pycache__", ".ipynb_checkpoints"}

# By file name. None says that the source knows that the file should not be there.
Receipts = dict[str, str | None]


class History(Struct):
    format: Literal[1] = 1
    versions: list[str] = []  # fingerprints, the standing one last
    receipts: Receipts = field(default_factory=dict, name="marks")  # as the source last gave them
    ranks: dict[str, float] = {}  # what orders versions: higher is later, on the same clock
    vouched: dict[str, str] = {}  # the version that each time in a Moodle worksheet was taken for
    is_listed: bool = False  # a worksheet has given a time for the work in the latest download
    source: str = ""  # the kind of download that the standing version came in
    group: str = ""  # as the LMS names it
    copied_from: str = ""  # the member of the student's group who handed this work in
    is_excused: bool = False
    lms_maximum: str = ""  # what a Moodle worksheet counts grades out of
    waived: datetime | None = None  # the time of the work whose late status a push cleared
    lms_due: datetime | None = None  # the student's own deadline in the LMS

    @property
    def version(self) -> str:
        return "".join(self.versions[-1:])

    def add_version(self, version: str) -> None:
        self.versions = [other for other in self.versions if other != version] + [version]


def _shelf(assignment: Assignment) -> Path:
    return assignment.root / "collected" / assignment.name / "students"


def read_history(assignment: Assignment, student: str) -> History:
    return load(_shelf(assignment) / student / "record.json", History)


def read_histories(assignment: Assignment) -> dict[str, History]:
    students = sorted(path.parent.name for path in _shelf(assignment).glob("*/record.json"))
    return {student: read_history(assignment, student) for student in students}


def save_history(assignment: Assignment, student: str, history: History) -> None:
    if history != read_history(assignment, student):
        save(_shelf(assignment) / student / "record.json", history)


def swap_in(
    assignment: Assignment, student: str, files: dict[str, bytes], receipts: Receipts
) -> None:
    """Makes these the student's whole folder. The one that was there is kept."""
    folder = assignment.submitted(student)
    draft = folder.with_name(f".{folder.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    written = {name: text.encode() for name, text in receipts.items() if text is not None}
    write_files(draft, files | written)
    set_aside(assignment, student)
    draft.rename(folder)


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def set_aside(assignment: Assignment, student: str) -> None:
    """Moves the student's folder out of submitted/, to the next number under collected/."""
    folder, kept = assignment.submitted(student), _shelf(assignment) / student
    if folder.exists() or folder.is_symlink():
        kept.mkdir(parents=True, exist_ok=True)
        last = max((int(path.name) for path in kept.iterdir() if path.name.isdigit()), default=0)
        shutil.move(folder, kept / str(last + 1))


def receipts_to_change(folder: Path, history: History, said: Receipts) -> Receipts:
    """Those on which the source has changed its word, and that staff have left alone."""
    changes = {}
    for name, text in said.items():
        is_news = text != history.receipts.get(name)
        is_edited = receipt_text(folder / name) != history.receipts.get(name)
        if is_news and not is_edited:
            changes[name] = text
    return changes


def update_receipts(folder: Path, history: History, said: Receipts) -> bool:
    """Gives whether a file changed."""
    changes = receipts_to_change(folder, history, said)
    for name, text in changes.items():
        if text is None:
            (folder / name).unlink()
        else:
            write_atomically(folder / name, text.encode())
    history.receipts = history.receipts | said
    return bool(changes)


def receipts_of_copy(assignment: Assignment, owner: str, copy: History) -> Receipts:
    """What a copy of `owner`'s work should have beside it."""
    folder = assignment.submitted(owner)
    stated = {*read_history(assignment, owner).receipts, *copy.receipts}
    return {
        name: receipt_text(folder / name)
        for name in sorted(RESERVED - {"submission_secret.txt"})
        if name in stated or (folder / name).exists()
    }


def receipt_text(path: Path) -> str | None:
    if path.is_symlink() or not path.is_file():
        return None
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(10_000)


def own_files(folder: Path) -> dict[str, bytes]:
    """The student's files in a folder of submitted/, without links, clutter and receipts."""
    files = {}
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        is_own = name not in RESERVED and CLUTTER.isdisjoint(name.split("/"))
        if is_own and path.is_file() and not path.is_symlink():
            files[name] = path.read_bytes()
    return files


def fingerprint(files: dict[str, bytes]) -> str:
    digests = sorted((name, hashlib.sha256(content).hexdigest()) for name, content in files.items())
    return hashlib.sha256(ascii(digests).encode()).hexdigest()[:16]

"""Putting one student's work in submitted/, so that the latest stands and none is lost."""

import hashlib
import shutil
from pathlib import Path
from typing import Literal

from msgspec import Struct

from autograder.course.settings import Assignment
from autograder.lms.layouts import Work, parse_time
from autograder.records.roster import load, save
from autograder.storage import write_atomically

RESERVED = {"timestamp.txt", "late.txt", "refused.txt", "submission_secret.txt"}


class Record(Struct):
    """What collect last put in a folder. Whatever differs there now was done by hand."""

    format: Literal[1] = 1
    versions: list[str] = []  # fingerprints, the standing one last
    marks: dict[str, str | None] = {}
    ranks: dict[str, float] = {}
    vouched: dict[str, str] = {}  # the version that each time in a Moodle worksheet was taken for


def history_of(assignment: Assignment, student: str) -> Path:
    return assignment.root / "collected" / assignment.name / "students" / student


def place(
    assignment: Assignment, student: str, work: Work, files: dict[str, bytes]
) -> Literal["placed", "unchanged", "older"]:
    folder, history = assignment.submitted(student), history_of(assignment, student)
    record, version = load(history / "record.json", Record), _fingerprint(files)
    is_same = folder.is_dir() and (version in record.versions[-1:] or _holds(folder, files))
    ranks = record.ranks
    if "time" not in ranks and (time := parse_time(_read_mark(folder / "timestamp.txt") or "")):
        ranks = ranks | {"time": time.timestamp()}
    leads = [rank - ranks[clock] for clock, rank in work.ranks.items() if clock in ranks]
    is_unread = not files and bool(work.marks["refused.txt"])
    # Where no clock tells two versions apart, one that was collected before is the older.
    is_seen = version in record.versions and not (is_same or is_unread)
    is_older = min(leads) < 0 if any(leads) else is_seen
    if folder.is_dir() and is_older:
        return "unchanged" if is_same else "older"

    if folder.is_dir() and is_unread and not is_same:
        # The earlier work stands, flagged; a sound download of it takes the flag off again.
        changed = update_marks(folder, record, {"refused.txt": work.marks["refused.txt"]})
    else:
        if is_same:
            changed = update_marks(folder, record, work.marks)
        else:
            marks = {name: text.encode() for name, text in work.marks.items() if text is not None}
            _swap_in(folder, files | marks, history)
            record.marks, changed = work.marks, True
        record.versions = [other for other in record.versions if other != version] + [version]
    record.ranks = record.ranks | work.ranks
    save(history / "record.json", record)  # last, so that a killed run is done again
    return "placed" if changed else "unchanged"


def _swap_in(folder: Path, files: dict[str, bytes], history: Path) -> None:
    draft = folder.with_name(f".{folder.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    for name, content in files.items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).write_bytes(content)
    if folder.exists() or folder.is_symlink():
        history.mkdir(parents=True, exist_ok=True)
        last = max((int(path.name) for path in history.iterdir() if path.name.isdigit()), default=0)
        shutil.move(folder, history / str(last + 1))
    draft.rename(folder)


def update_marks(folder: Path, record: Record, marks: dict[str, str | None]) -> bool:
    """Follows the source where it has changed its word, except over an edit made by hand."""
    stale = [n for n in marks if marks[n] != record.marks.get(n) == _read_mark(folder / n)]
    for name in stale:
        if (text := marks[name]) is None:
            (folder / name).unlink()
        else:
            write_atomically(folder / name, text.encode())
    record.marks = record.marks | marks
    return bool(stale)


def _read_mark(path: Path) -> str | None:
    return path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else None


def _holds(folder: Path, files: dict[str, bytes]) -> bool:
    paths = {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.is_file()}
    same_names = paths.keys() - RESERVED == files.keys()
    return same_names and all(paths[name].read_bytes() == files[name] for name in files)


def _fingerprint(files: dict[str, bytes]) -> str:
    digests = sorted((name, hashlib.sha256(content).hexdigest()) for name, content in files.items())
    return hashlib.sha256(ascii(digests).encode()).hexdigest()[:16]

"""From an LMS download, or a folder of students, to submitted/<student>/<assignment>/."""

from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.lms.download import UNREADABLE, keep_original, open_download
from autograder.lms.lateness import take_verdicts
from autograder.lms.layouts import Work, sort_out
from autograder.lms.versions import RESERVED, place
from autograder.records.people import Person, merge
from autograder.records.roster import read_learnt, read_people, save

MAX_FILES = 2000
MAX_MEGABYTES = 100


@dataclass
class Collected:
    kind: str  # canvas, moodle, gradescope or folder
    placed: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    unplaced: list[tuple[str, str]] = field(default_factory=list)  # a student or an entry, and why
    untimed: list[str] = field(default_factory=list)  # held until a worksheet says who was late


def collect(assignment: Assignment, download: Path) -> Collected:
    root, store = assignment.root, assignment.root / "collected"
    if root.is_relative_to(download.resolve()) or download.resolve().is_relative_to(
        root / "submitted"
    ):
        raise KitError(
            f"{download} overlaps submitted/, which needs no collecting; give a download."
        )
    with open_download(download) as entries:
        people = read_people(root)
        kind, works, strays = sort_out(assignment, entries, list(people.values()))
        if not works:
            raise KitError(f"{download} holds no work for {assignment.name}; check the path.")
        # Of a folder, work past the limits is not copied: it stays where it is.
        bulky = {e.open for work in works if _past_limits(work) for _, e in work.files}
        bulky |= {e.open for e in strays if e.size > MAX_MEGABYTES * 1e6}
        files = [e for e in entries if not (e.open in bulky or e.is_special or e.path[-1:] == "/")]
        keep_original(download, files, store / assignment.name / "downloads")

        result = Collected(kind)
        result.unplaced = [(e.path, f"not in any student's {assignment.name}") for e in strays]
        for student, work in sorted(_identify(root, people, works, result).items()):
            outcome = place(assignment, student, work, _read_files(student, work, result))
            if outcome == "older":
                folder = assignment.submitted(student).relative_to(root)
                mend = "to take this instead, move that folder out of submitted/ and collect again"
                result.unplaced.append((student, f"older than {folder}, which stays; {mend}"))
            elif refusal := work.marks["refused.txt"]:
                result.unplaced.append((student, refusal))
            else:
                (result.placed if outcome == "placed" else result.unchanged).append(student)
    result.untimed = take_verdicts(assignment, {})
    return result


def _identify(
    root: Path, people: dict[str, Person], works: list[Work], result: Collected
) -> dict[str, Work]:
    """Each student's latest work. Who they are is saved before any folder is made."""
    learnt, latest = read_learnt(root), {}
    works = sorted(works, key=lambda work: -work.ranks.get("time", 0))
    for work, (student, *_) in zip(works, merge(people, [w.person for w in works]), strict=True):
        learnt.people.setdefault(student, Person(student)).absorb(work.person)
        if student in latest:
            result.unplaced.append((work.person.student, f"a second submission of {student}"))
        else:
            latest[student] = work
    save(root / "collected" / "people.json", learnt)
    return latest


def _past_limits(work: Work) -> str | None:
    count = sum(not entry.path.endswith("/") for _, entry in work.files)
    megabytes = sum(entry.size for _, entry in work.files) / 1e6
    if count > MAX_FILES:
        return f"{count} files, and the limit is {MAX_FILES}"
    if megabytes > MAX_MEGABYTES:
        return f"{megabytes:.1f} MB, and the limit is {MAX_MEGABYTES} MB"
    return None


def _read_files(student: str, work: Work, result: Collected) -> dict[str, bytes]:
    """The files that are safe to write. Why any other is refused goes in the work's marks."""
    files: dict[str, bytes] = {}
    faults = [excess] if (excess := _past_limits(work)) else []
    listed = [
        (_not_ours(name), entry)
        for name, entry in ([] if excess else work.files)
        if entry.path[-1] != "/" and not (result.kind == "folder" and name in work.marks)
    ]
    folders = {parent for path, _ in listed for parent in path.parents}
    for path, entry in listed:
        name = str(path)
        if path.is_absolute() or ".." in path.parts:
            faults.append(f"{name!r} escapes its folder")
        elif entry.is_special:
            faults.append(f"{name!r} is a symbolic link or no ordinary file")
        elif path in folders or len(name.encode()) > 250:
            faults.append(f"{name[:60]!r} is too long a name, or also a folder's")
        elif name in files:
            result.unplaced.append((entry.path, f"{student} has a later file of that name"))
        else:
            try:
                files[name] = entry.read()
            except UNREADABLE:
                faults, files = [f"{name!r} is damaged, encrypted or unreadable"], {}
                break
    work.marks["refused.txt"] = f"refused: {'; '.join(faults[:5])}" if faults else None
    return files


def _not_ours(name: str) -> PurePosixPath:
    """Renames a student's file that would pose as one of the kit's."""
    path = PurePosixPath(name)
    is_reserved = str(path).partition("/")[0].casefold() in RESERVED
    return PurePosixPath(f"student-{path}") if is_reserved else path

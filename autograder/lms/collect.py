"""From an LMS download, or a folder of students, to submitted/<student>/<assignment>/."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.lms.download import UNREADABLE, Entry, keep_original, open_download
from autograder.lms.hand_in import HandIn, Source
from autograder.lms.homework import check_homework
from autograder.lms.layouts import NAMES, Sorted, sort_out
from autograder.lms.versions import place
from autograder.records.groups import read_groups
from autograder.records.history import RESERVED, read_histories, save_history, set_aside
from autograder.records.intake import read_intake
from autograder.records.lock import locked
from autograder.records.people import Person, merge
from autograder.records.roster import (
    moodle_system,
    read_known,
    read_people,
    read_roster,
    save_known,
)
from autograder.records.sharing import take_in

MAX_FILES = 2000
MAX_MEGABYTES = 100


@dataclass
class Collected:
    kind: Source
    placed: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    unplaced: list[tuple[str, str]] = field(default_factory=list)  # a student or an entry, and why
    remarks: list[tuple[str, str]] = field(default_factory=list)  # a student, and what to know
    untimed: list[str] = field(default_factory=list)  # held until a worksheet says who was late


def collect(
    assignment: Assignment, download: Path, source: Source | None = None, anyway: bool = False
) -> Collected:
    """Whatever can refuse the download as a whole does so before anything is written."""
    root, path = assignment.root, download.resolve()
    if root.is_relative_to(path) or path.is_relative_to(root / "submitted"):
        raise KitError(f"{download} overlaps submitted/, which needs no collecting; give another.")
    with open_download(download) as entries:
        found = sort_out(assignment, entries, read_people(root), source)
        if not found.hand_ins:
            raise KitError(
                f"Read as {NAMES[found.source]}, {download} holds no work for {assignment.name}; "
                "check the path."
            )
        if not anyway:
            check_homework(assignment, found.hand_ins)
        read_groups(assignment)
        merge(read_people(root), [each.person for each in found.hand_ins])

        result = Collected(found.source)
        result.unplaced = [
            (e.path, f"not in any student's {assignment.name}") for e in found.strays
        ]
        with locked(assignment):
            shelf = root / "collected" / assignment.name / "downloads"
            keep_original(download, _worth_keeping(entries, found), shelf)
            if found.source == "moodle":
                _forget_groups_taken_for_students(assignment)
            hand_ins = _latest(root, found.hand_ins, result)
            _note_who_left_a_group(assignment, hand_ins)
            for student, hand_in in sorted(hand_ins.items()):
                place_hand_in(assignment, student, hand_in, result)
            finish(assignment, result)
    return result


def identify(root: Path, persons: list[Person]) -> list[str]:
    """Each one's folder name. Who they are is saved before any folder is made."""
    known = read_known(root)
    students = [names[0] for names in merge(read_people(root), persons)]
    for student, person in zip(students, persons, strict=True):
        known.people.setdefault(student, Person(student)).absorb(person)
    save_known(root, known)
    return students


def place_hand_in(assignment: Assignment, student: str, hand_in: HandIn, result: Collected) -> None:
    placement = place(assignment, student, hand_in, _read_files(student, hand_in, result))
    if placement.kept:
        result.remarks.append((student, f"earlier files still count: {', '.join(placement.kept)}"))
    if placement.outcome == "older":
        folder = assignment.submitted(student).relative_to(assignment.root)
        mend = "to take this instead, move that folder out of submitted/ and collect again"
        result.unplaced.append((student, f"older than {folder}, which stays; {mend}"))
    elif refusal := hand_in.receipts["refused.txt"]:
        result.unplaced.append((student, refusal))
    elif placement.outcome == "placed":
        result.placed.append(student)
    else:
        result.unchanged.append(student)


def finish(assignment: Assignment, result: Collected) -> None:
    """Gives each group's work to its members, and tells what will wait."""
    for student, owner in sorted(take_in(assignment).items()):
        result.remarks.append((student, f"gets the work that {owner} handed in for their group"))
    deadline = assignment.settings.deadline
    for student, intake in sorted(read_intake(assignment).items()):
        result.remarks += [(student, f"waits: {reason}") for reason in intake.holds]
        if intake.is_former_groups:
            result.remarks.append((student, "waits: their work is that of a former group"))
        has_time = intake.timestamp is not None
        is_untimed = intake.source == "moodle" and intake.lateness == "unknown" and not has_time
        if is_untimed and deadline and deadline.has_penalties:
            result.untimed.append(student)


def _latest(root: Path, hand_ins: list[HandIn], result: Collected) -> dict[str, HandIn]:
    hand_ins, latest = sorted(hand_ins, key=lambda each: -each.ranks.get("time", 0)), {}
    students = identify(root, [each.person for each in hand_ins])
    for student, hand_in in zip(students, hand_ins, strict=True):
        if student in latest:
            result.unplaced.append((hand_in.person.student, f"a second submission of {student}"))
        else:
            latest[student] = hand_in
    return latest


def _note_who_left_a_group(assignment: Assignment, hand_ins: dict[str, HandIn]) -> None:
    """A download that names groups, and has one without an earlier member, has dropped them."""
    histories = read_histories(assignment)
    listed = {}  # a member of each earlier group
    for student in sorted(hand_ins.keys() & histories.keys()):
        hand_in, history = hand_ins[student], histories[student]
        is_older = any(rank < history.ranks.get(clock, 0) for clock, rank in hand_in.ranks.items())
        if history.group and hand_in.group is not None and not is_older:
            listed[history.group] = student
    for student, history in histories.items():
        if history.group in listed and student not in hand_ins:
            history.copied_from, history.group = listed[history.group], ""
            save_history(assignment, student, history)


def _forget_groups_taken_for_students(assignment: Assignment) -> None:
    """Those of a Moodle zip that was collected before its worksheet came."""
    known, roster = read_known(assignment.root), read_roster(assignment.root)
    for student in roster.groups_among(known.people) if roster else ():
        if moodle_system(assignment.name) in known.people[student].accounts:
            set_aside(assignment, student)
            with suppress(OSError):  # it holds another homework too
                assignment.submitted(student).parent.rmdir()
            del known.people[student]
    save_known(assignment.root, known)


def _worth_keeping(entries: list[Entry], found: Sorted) -> list[Entry]:
    """Of a folder, work past the limits is not copied: it stays where it is."""
    bulky = {e.open for each in found.hand_ins if past_limits(each) for _, e in each.files}
    bulky |= {e.open for e in found.strays if e.size > MAX_MEGABYTES * 1e6}
    return [e for e in entries if not (e.open in bulky or e.is_special or e.is_folder)]


def past_limits(hand_in: HandIn) -> str | None:
    count = sum(not entry.is_folder for _, entry in hand_in.files)
    megabytes = sum(entry.size for _, entry in hand_in.files) / 1e6
    if count > MAX_FILES:
        return f"{count} files, and the limit is {MAX_FILES}"
    if megabytes > MAX_MEGABYTES:
        return f"{megabytes:.1f} MB, and the limit is {MAX_MEGABYTES} MB"
    return None


def _read_files(student: str, hand_in: HandIn, result: Collected) -> dict[str, bytes]:
    """The files that are safe to write. Why any other is refused goes in the receipts."""
    files: dict[str, bytes] = {}
    faults = [excess] if (excess := past_limits(hand_in)) else []
    listed = [
        (_not_ours(name), entry)
        for name, entry in ([] if excess else hand_in.files)
        if not entry.is_folder and not (hand_in.source == "folder" and name in hand_in.receipts)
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
    hand_in.receipts["refused.txt"] = f"refused: {'; '.join(faults[:5])}" if faults else None
    return files


def _not_ours(name: str) -> PurePosixPath:
    """Renames a student's file that would pose as one of the kit's."""
    path = PurePosixPath(name)
    is_reserved = str(path).partition("/")[0].casefold() in RESERVED
    return PurePosixPath(f"student-{path}") if is_reserved else path

"""Brings submitted/ up to date with roster.csv and the groups, before it is graded or exported."""

from autograder.course.settings import Assignment
from autograder.records.groups import Group, read_groups
from autograder.records.history import (
    History,
    fingerprint,
    own_files,
    read_history,
    receipts_of_copy,
    save_history,
    swap_in,
    update_receipts,
)
from autograder.records.intake import (
    shows_later_change,
    time_of_work,
    worksheet_rows,
    worksheet_says,
)
from autograder.records.roster import read_roster
from autograder.records.table import Row


def take_in(assignment: Assignment) -> dict[str, str]:
    """Gives, for each student who got a new copy of their group's work, whose work it is."""
    store_worksheet(assignment, worksheet_rows(assignment, read_roster(assignment.root)))
    copies: dict[str, str] = {}
    for group in set(read_groups(assignment).values()):
        copies |= _share(assignment, group)
    return copies


def store_worksheet(assignment: Assignment, rows: dict[str, Row]) -> None:
    """Keeps what a Moodle worksheet says, since the next homework's will replace it."""
    handed_in = set(assignment.students())
    for student, row in rows.items():
        if student in handed_in:
            history = read_history(assignment, student)
            if (time := time_of_work(row)) and not shows_later_change(row, history):
                listed = history.vouched.setdefault(time, history.version)
                history.is_listed |= listed == history.version
            update_receipts(assignment.submitted(student), history, worksheet_says(row, history))
            history.lms_maximum = row.get("maximumgrade", history.lms_maximum)
            save_history(assignment, student, history)


def _share(assignment: Assignment, group: Group) -> dict[str, str]:
    """Gives every member the group's work. Where two handed in differing work, nothing moves."""
    histories = {member: read_history(assignment, member) for member in group.members}
    folders = {member: assignment.submitted(member) for member in group.members}
    versions = {m: fingerprint(own_files(f)) for m, f in folders.items() if f.is_dir()}
    own_histories = [history for history in histories.values() if not history.copied_from]
    replaced = {version for history in own_histories for version in history.versions[:-1]}

    def is_original(member: str) -> bool:
        history, version = histories[member], versions[member]
        is_copy = bool(history.copied_from) and history.version == version
        is_outdated = version in replaced and len(set(versions.values())) > 1
        return not (is_copy or is_outdated)

    originals = list(filter(is_original, versions))
    if len({versions[member] for member in originals}) != 1:
        return {}
    owner, copies = originals[0], {}
    for member in group.members:
        if member not in originals:
            is_new = versions.get(member) != versions[owner]
            _copy(assignment, owner, member, histories, is_new)
            if is_new:
                copies[member] = owner
    return copies


def _copy(
    assignment: Assignment, owner: str, member: str, histories: dict[str, History], is_new: bool
) -> None:
    folder, history = assignment.submitted(owner), histories[member]
    receipts = receipts_of_copy(assignment, owner, history)
    if is_new:
        files = own_files(folder)
        swap_in(assignment, member, files, receipts)
        history.receipts = receipts
        history.add_version(fingerprint(files))
    else:
        update_receipts(assignment.submitted(member), history, receipts)
    history.copied_from, history.source = owner, histories[owner].source
    save_history(assignment, member, history)

"""Putting one student's work in submitted/, so that the latest stands and none is lost."""

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from autograder.course.deadline import parse_time
from autograder.course.settings import Assignment
from autograder.lms.hand_in import HandIn
from autograder.lms.partial import UNSEEN_ATTEMPTS, lacks_modules, still_needed
from autograder.records.groups import has_left_group, read_groups
from autograder.records.history import (
    RESERVED,
    History,
    fingerprint,
    own_files,
    read_history,
    receipt_text,
    save_history,
    set_aside,
    swap_in,
    update_receipts,
)
from autograder.records.intake import CHANGED


@dataclass
class Placement:
    outcome: Literal["placed", "unchanged", "older"]
    kept: list[str] = field(default_factory=list)  # files of earlier work that still count


def place(
    assignment: Assignment, student: str, hand_in: HandIn, files: dict[str, bytes]
) -> Placement:
    folder, history = assignment.submitted(student), read_history(assignment, student)
    exists, version = folder.is_dir(), fingerprint(files)
    is_same = exists and (version == history.version or own_files(folder) == files)
    is_copy = exists and bool(history.copied_from)
    if is_copy and not is_same and has_left_group(student, history, read_groups(assignment)):
        set_aside(assignment, student)  # none of it is the student's, whichever is older
        exists, history.ranks = False, {}
    is_unread = not files and bool(hand_in.receipts["refused.txt"])
    was_replaced = version in history.versions and not (is_same or is_unread)
    was_replaced &= not _has_changed_group(hand_in, history)
    if exists and _is_older(hand_in, folder, history, was_replaced):
        if is_same:
            return Placement("unchanged")
        return _complete_from(assignment, student, hand_in, files)

    kept = []
    if exists and is_unread and not is_same:
        # The earlier work stands, flagged; a sound download of it takes the flag off again.
        flags = hand_in.receipts.keys() & {"refused.txt", "held.txt"}
        changed = update_receipts(folder, history, {name: hand_in.receipts[name] for name in flags})
    else:
        if not is_same or hand_in.ranks.get("moodle", math.inf) > history.ranks.get("moodle", 0):
            _forget_later_change(hand_in, history)
        if is_same:
            changed = update_receipts(folder, history, hand_in.receipts)
        else:
            changed, kept = True, _replace(assignment, student, hand_in, files, history)
            history.receipts = hand_in.receipts
        history.add_version(version)
        history.source, history.copied_from = hand_in.source, ""
    if hand_in.group is not None:
        history.group = hand_in.group
    history.ranks = history.ranks | hand_in.ranks
    save_history(assignment, student, history)  # last, so that a killed run is done again
    return Placement("placed" if changed else "unchanged", kept)


def _forget_later_change(hand_in: HandIn, history: History) -> None:
    """This download is a later one, so it has the change that a worksheet told of."""
    history.is_listed = False
    if history.receipts.get("held.txt") == CHANGED:
        hand_in.receipts.setdefault("held.txt", None)


def _has_changed_group(hand_in: HandIn, history: History) -> bool:
    return bool(history.group) and hand_in.group not in (None, history.group)


def _is_older(hand_in: HandIn, folder: Path, history: History, was_replaced: bool) -> bool:
    """Where no clock tells two versions apart, one that was collected before is the older."""
    ranks = history.ranks
    if "time" not in ranks and (time := parse_time(receipt_text(folder / "timestamp.txt") or "")):
        ranks = ranks | {"time": time.timestamp()}
    # A time comes first: a student may hand in again a file that Canvas has had for long.
    clocks = sorted(hand_in.ranks.keys() & ranks.keys(), key=lambda clock: clock != "time")
    for clock in clocks:
        if hand_in.ranks[clock] != ranks[clock]:
            return hand_in.ranks[clock] < ranks[clock]
    return was_replaced


def _replace(
    assignment: Assignment, student: str, hand_in: HandIn, files: dict[str, bytes], history: History
) -> list[str]:
    folder = assignment.submitted(student)
    earlier = {} if _has_changed_group(hand_in, history) else own_files(folder)
    kept = _to_keep(assignment, hand_in, earlier, files)
    has_seen_earlier = folder.is_dir() and receipt_text(folder / "held.txt") != UNSEEN_ATTEMPTS
    may_be_partial = hand_in.hides_earlier_attempts and not has_seen_earlier
    if may_be_partial and lacks_modules(assignment, kept | files):
        hand_in.receipts["held.txt"] = UNSEEN_ATTEMPTS
    swap_in(assignment, student, kept | files, hand_in.receipts)
    return sorted(kept)


def _complete_from(
    assignment: Assignment, student: str, older: HandIn, files: dict[str, bytes]
) -> Placement:
    """So that the result is the same in whichever order two downloads are collected."""
    folder = assignment.submitted(student)
    standing = own_files(folder)
    if not (kept := _to_keep(assignment, older, files, standing)):
        return Placement("older")
    receipts = {name: receipt_text(folder / name) for name in RESERVED}
    if receipts["held.txt"] == UNSEEN_ATTEMPTS:
        receipts["held.txt"] = None
    swap_in(assignment, student, kept | standing, receipts)
    return Placement("placed", sorted(kept))


def _to_keep(
    assignment: Assignment, hand_in: HandIn, earlier: dict[str, bytes], later: dict[str, bytes]
) -> dict[str, bytes]:
    if hand_in.source == "gradescope":  # which showed the student a score for just those files
        return {}
    return still_needed(assignment, earlier, later)

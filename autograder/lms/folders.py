"""A plain folder of students: `<id>/`, `<id>/<assignment>/`, or one file named after each id."""

import re
from dataclasses import replace

from autograder.course.settings import Assignment, assignment_names
from autograder.lms.download import UNREADABLE, Entry, by_top_folder
from autograder.lms.hand_in import HandIn
from autograder.records.people import Person

ONE_FILE = re.compile(r"(.+)\.(?:ipynb|py|zip)", re.IGNORECASE)


def read(assignment: Assignment, entries: list[Entry]) -> list[HandIn]:
    hand_ins: dict[str, HandIn] = {}
    own = f"{assignment.name}/"
    others = tuple({f"{name}/" for name in assignment_names(assignment.root)} - {own})
    for top, files in by_top_folder(entries).items():
        id, first = top, files[0][1]
        if first.path == top:
            if not (match := ONE_FILE.fullmatch(top)) and not first.is_special:
                continue
            id, files = match[1] if match else top, [(top, first)]
        # A submitted/ folder of nbgrader's holds <student>/<assignment>/.
        kept = [(name, entry) for name, entry in files if name and not name.startswith(others)]
        has_only_other_homework = not kept and any(name for name, _ in files)
        if top.startswith(".") or has_only_other_homework:
            continue
        if all(name.startswith(own) for name, _ in kept):
            kept = [(name.removeprefix(own), entry) for name, entry in kept]
        hand_in = hand_ins.setdefault(id, HandIn("folder", Person(id, ids=[id])))
        hand_in.files += kept
        for name, entry in kept:
            if name.removeprefix(own) == "timestamp.txt" and not entry.is_special:
                hand_in.came_in(_time_in(entry))
    return list(hand_ins.values())


def _time_in(entry: Entry) -> str:
    try:
        return replace(entry, size=100).read().decode("utf-8-sig")
    except (*UNREADABLE, UnicodeDecodeError):
        return ""

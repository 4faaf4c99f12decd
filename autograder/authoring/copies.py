"""The packages that a handout carries so that it stands alone. They are kept out of git."""

from pathlib import Path

import gnnkit
from autograder.course.settings import Assignment
from autograder.storage import files_under, write_atomically


def copied_files(assignment: Assignment) -> dict[str, bytes]:
    """By their paths in the handout."""
    kit, support = Path(gnnkit.__file__).parent, assignment.support
    return files_under(kit, kit.parent) | files_under(support, support.parent)


def write_copies(assignment: Assignment) -> None:
    wanted = copied_files(assignment)
    present: dict[str, bytes] = {}
    for package in ("gnnkit", assignment.support.name):
        present |= files_under(assignment.handout / package, assignment.handout)
    for name in present.keys() - wanted.keys():
        (assignment.handout / name).unlink()
    for name, content in wanted.items():
        if present.get(name) != content:
            write_atomically(assignment.handout / name, content)

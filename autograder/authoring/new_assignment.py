"""Adds an assignment to a course: a small one to start from, or one that comes with the kit."""

import re
import shutil
from importlib.resources import files
from pathlib import Path

from autograder.authoring.copies import write_copies
from autograder.course.bundled import bundled_course
from autograder.course.settings import assignment_names, load_assignment
from autograder.errors import KitError
from autograder.storage import write_atomically

PARTS = ("source", "solutions", "assignments", "tests/hidden")
_TEMPLATES = {
    "assignment.toml": "source/{}/assignment.toml",
    "lesson.md": "source/{}/lesson.md",
    "public_tests.txt": "source/{}/tests/test_degrees.py",
    "solution.txt": "solutions/{}/degrees.py",
    "hidden_tests.txt": "tests/hidden/{}/test_degrees.py",
    "bank.txt": "tests/hidden/{}/degrees_bank.py",
}


def new_assignment(root: Path, name: str) -> list[str]:
    """Returns the files that it wrote."""
    assignment_names(root)  # refuses a folder that is no course
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name):
        raise KitError(f"{name!r} must be a name like hw9: letters, digits and underscores.")
    _refuse_to_overwrite(root, name)
    templates = files("autograder") / "templates/assignment"
    for template, place in _TEMPLATES.items():
        write_atomically(root / place.format(name), (templates / template).read_bytes())
    return [place.format(name) for place in _TEMPLATES.values()]


def add_bundled(root: Path, name: str) -> None:
    assignment_names(root)  # refuses a folder that is no course
    if name not in (bundled := assignment_names(bundled_course())):
        raise KitError(
            f"The kit comes with {', '.join(bundled)}, not {name!r}. "
            "Start one of your own with `autograder new`."
        )
    _refuse_to_overwrite(root, name)
    copy_bundled(root, name)


def copy_bundled(root: Path, name: str) -> None:
    for part in PARTS:
        litter = ["__pycache__", ".*"]
        if part == "source":
            litter.append("*.ipynb")  # the master notebook, which `build` writes
        original, copy = bundled_course() / part / name, root / part / name
        if original.exists():
            shutil.copytree(original, copy, ignore=shutil.ignore_patterns(*litter))
    write_copies(load_assignment(root, name))


def _refuse_to_overwrite(root: Path, name: str) -> None:
    if taken := [f"{part}/{name}" for part in PARTS if (root / part / name).exists()]:
        raise KitError(
            f"The course has {name} already. To replace it, move {', '.join(taken)} away."
        )

"""Digests of all that decides an exercise's grade, but for the answer."""

import hashlib
import platform
import re
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from msgspec.structs import asdict

import autograder
import gnnkit
from autograder.course.settings import Assignment
from autograder.storage import files_under

_NO_BEARING_ON_A_RUN = ["title", "deadline", "gradescope", "exercises"]  # any other setting has
_LIBRARIES = ["torch", "torch_geometric", "numpy", "scipy", "networkx", "scikit-learn", "pytest"]


def exercise_digests(assignment: Assignment) -> dict[str, str]:
    """By exercise, of the course's part. The lesson and the deadline are not in it."""
    folders = {
        "solutions": assignment.solutions,
        "hidden": assignment.hidden_tests,
        "public": assignment.public_tests,
        "support": assignment.support,
    }
    files = {
        f"{kind}/{name}": content
        for kind, folder in folders.items()
        for name, content in files_under(folder, folder).items()
    }
    settings = asdict(assignment.settings)
    for name in _NO_BEARING_ON_A_RUN:
        del settings[name]
    digests = {}
    for exercise in assignment.exercises:
        others = [each.id for each in assignment.exercises if each is not exercise]
        digests[exercise.id] = _digest([exercise, settings], _without_files_of(others, files))
    return digests


def _without_files_of(exercises: list[str], files: dict[str, bytes]) -> dict[str, bytes]:
    """Such a file stays if one that stays names it, as a suite does that imports from another."""
    names = {}  # what other code would call each file
    for id in exercises:
        names[f"solutions/{id}.py"] = f"{id}.py"
        names[f"hidden/{id}_bank.py"] = f"{id}_bank"
        names[f"hidden/test_{id}.py"] = names[f"public/test_{id}.py"] = f"test_{id}"
    kept = {path: content for path, content in files.items() if path not in names}
    unread = list(kept.values())
    while unread:
        content = unread.pop()
        for path in (names.keys() & files.keys()) - kept.keys():
            name = names[path].encode()
            if name in content and re.search(rb"\b%b\b" % re.escape(name), content):
                kept[path] = files[path]
                unread.append(files[path])
    return kept


def kit_digest(assignment: Assignment) -> str:
    """Of the kit's code, and the versions of Python and of the libraries."""
    required = [re.split(r"[^\w.-]", each.strip())[0] for each in assignment.settings.requirements]
    versions = {name: _version(name) for name in sorted({*_LIBRARIES, *required})}
    files: dict[str, bytes] = {}
    for package in (autograder, gnnkit):
        folder = Path(package.__path__[0])
        files |= files_under(folder, folder.parent)
    return _digest([platform.python_version(), versions], files)


def _version(library: str) -> str | None:
    try:
        return version(library)
    except (PackageNotFoundError, ValueError):
        return None


def _digest(values: list[object], files: dict[str, bytes]) -> str:
    digest = hashlib.sha256(repr(values).encode())
    for name, content in sorted(files.items()):
        digest.update(f"{name} {len(content)} ".encode() + content)
    return digest.hexdigest()[:24]

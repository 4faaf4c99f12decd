"""Writes the zip: the part of the kit that grades, and one assignment's suites and data."""

import io
import json
import re
import sys
import zipfile
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import msgspec

import gnnkit
from autograder.course.settings import Assignment
from autograder.gradescope.results import UNFINISHED, render
from autograder.judge.grader import Grader
from autograder.storage import files_under, write_atomically

_KIT = Path(__file__).parent.parent
_NOT_FOR_GRADING = re.compile(r"autograder/(authoring|book|cli|lms|staff|templates)\b")
_ENGINE_NEEDS = ["msgspec", "networkx", "numpy", "psutil", "pyseccomp", "pytest"]
# An answer can import these under `autograder grade`, so it must be able to here.
_ANSWERS_MAY_USE = ["matplotlib", "scikit-learn", "scipy", "torch_geometric"]
_NOTEBOOK_ONLY = {"ipywidgets", "pooch"}


def write_zip(assignment: Assignment, output: Path) -> None:
    with Grader(assignment, jobs=1, trusted=True) as grader:
        tests = [test for test in grader.tests() if test["public"]]
    public_points = {
        each.id: round(sum(test["points"] for test in tests if test["exercise"] == each.id), 2)
        for each in assignment.exercises
    }
    # The versions that the course was verified with.
    torch = version("torch").partition("+")[0] + "+cpu"
    extras = [re.split(r"[^\w.-]", each)[0] for each in assignment.settings.requirements]
    names = sorted({*_ENGINE_NEEDS, *_ANSWERS_MAY_USE, *extras} - _NOTEBOOK_ONLY)
    setup = (_KIT / "templates/setup.sh").read_text("utf-8").replace("@TORCH@", torch)
    contents = {
        "setup.sh": setup.replace("@PYTHON@", f"python3.{sys.version_info.minor}").encode(),
        "run_autograder": (_KIT / "templates/run_autograder").read_bytes(),
        "requirements.txt": "\n".join([f"torch=={torch}", *map(_pinned, names), ""]).encode(),
        "public_points.json": json.dumps(public_points).encode(),
        "fallback.json": render(assignment, public_points, {}, {}, [UNFINISHED]),
        f"course/source/{assignment.name}/assignment.toml": _settings(assignment),
    }
    for package in (_KIT, Path(gnnkit.__file__).parent):
        files = files_under(package, package.parent).items()
        contents |= {f"kit/{name}": c for name, c in files if not _NOT_FOR_GRADING.match(name)}
    suites = assignment.public_tests, assignment.hidden_tests
    for folder in (*suites, assignment.support, assignment.solutions):
        files = files_under(folder, assignment.root).items()
        contents |= {f"course/{name}": content for name, content in files}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in contents.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    write_atomically(output, buffer.getvalue())


def _pinned(name: str) -> str:
    try:
        return f"{name}=={version(name)}"
    except PackageNotFoundError:
        return name


def _settings(assignment: Assignment) -> bytes:
    """Without the deadline, which names students; Gradescope keeps its own."""
    settings = msgspec.to_builtins(assignment.settings)
    del settings["deadline"]
    return msgspec.toml.encode(settings)

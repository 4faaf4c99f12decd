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
from autograder.course.packages import distributions
from autograder.course.settings import Assignment
from autograder.gradescope.results import UNFINISHED, render
from autograder.judge.grader import Grader
from autograder.storage import files_under, write_atomically
from gnnkit.answers import given

_KIT = Path(__file__).parent.parent
_NOT_FOR_GRADING = re.compile(r"autograder/(authoring|book|cli|lms|staff|templates)\b")
_ENGINE_NEEDS = ["jinja2", "libcst", "msgspec", "psutil", "pyseccomp"]


def write_zip(assignment: Assignment, output: Path) -> None:
    with Grader(assignment, jobs=1, trusted=True) as grader:
        tests = [test for test in grader.tests() if test["public"]]
    public_points = {
        each.id: round(sum(test["points"] for test in tests if test["exercise"] == each.id), 2)
        for each in assignment.exercises
    }
    # The versions that the course was verified with.
    torch = version("torch").partition("+")[0] + "+cpu"
    names = sorted({*_ENGINE_NEEDS, *distributions(assignment)} - {"torch"})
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
    # The handout tells the lesson's own cells from the student's.
    for file in (assignment.handout_notebook, assignment.handout_marimo):
        if file.exists():
            contents[f"course/{file.relative_to(assignment.root).as_posix()}"] = file.read_bytes()
    given_file = f"course/assignments/{assignment.name}/{given.FILE}"
    contents[given_file] = given.read_given(assignment.handout).encode()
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

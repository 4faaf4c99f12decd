"""Builds the folder that students receive. Nothing goes in that is not listed here."""

import gzip
import logging
import re
import sys
import tempfile
from importlib.resources import files
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from nbgrader import preprocessors
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory

from autograder.authoring.copies import copied_files
from autograder.authoring.lesson import write_master
from autograder.authoring.marimo_notebook import as_marimo
from autograder.course.bank import read_bank
from autograder.course.packages import importable_names
from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.judge.grader import Grader
from autograder.storage import files_under, write_atomically
from gnnkit.answers import given
from gnnkit.answers.cells import read_text
from gnnkit.answers.jupyter import read_cells
from gnnkit.checking import manifest, stored

# No floor is above what Colab has, so that pip replaces nothing there.
_REQUIREMENTS = "torch>=2.4 numpy>=1.26 networkx>=3.2 pytest>=8.4 matplotlib>=3.8 notebook"
_PYTEST_INI = """\
[pytest]
testpaths = tests
pythonpath = .
addopts = -q --tb=no -rE --assert=plain --disable-plugin-autoload --import-mode=importlib
    -p no:unraisableexception
console_output_style = classic
filterwarnings = ignore
"""
_CONFTEST = """\
import pytest


def pytest_configure(config):
    if not (config.rootpath / "gnnkit" / "__init__.py").exists():
        raise pytest.UsageError("This handout lacks gnnkit/: staff add it with `autograder build`.")
    from gnnkit.checking.plugin import PublicTests

    config.pluginmanager.register(PublicTests(config.rootpath))
"""


class _ClearSolutions(preprocessors.ClearSolutions):
    """Leaves no `raise` outside a function, where it would stop Run All."""

    def _replace_solution_region(self, cell: NotebookNode, language: str) -> bool:
        replaced: bool = super()._replace_solution_region(cell, language)
        cell.source = cell.source.replace("\nraise NotImplementedError()", "")
        return replaced


class _NotebookOnly(GenerateAssignment):
    """nbgrader's converter, without its copying of every other file in source/."""

    def init_assignment(self, assignment_id: str, student_id: str) -> None:
        pass


def stub(solution: str) -> str:
    cell = new_code_cell(solution)
    if not _ClearSolutions()._replace_solution_region(cell, "python"):
        raise KitError("A solution has no `### BEGIN SOLUTION` and `### END SOLUTION` marks.")
    return str(cell.source)


def handout_files(assignment: Assignment, grader: Grader) -> dict[str, bytes]:
    settings = assignment.settings
    texts = {
        "README.md": _readme(assignment),
        "requirements.txt": "\n".join([*_REQUIREMENTS.split(), *settings.requirements, ""]),
        "pytest.ini": _PYTEST_INI,
        "tests/conftest.py": _CONFTEST,
        **{f"{e.id}.py": stub(read_bank(assignment, e).solution) for e in settings.exercises},
    }
    contents = {name: text.encode() for name, text in texts.items()}
    notebook = contents[assignment.handout_notebook.name] = _student_notebook(assignment)
    defines = {each.id: each.defines for each in settings.exercises}
    contents[assignment.handout_marimo.name] = as_marimo(read_cells(notebook), defines).encode()
    packages = copied_files(assignment) | files_under(assignment.public_tests, assignment.source)
    contents[given.FILE] = _given(assignment, contents, packages).encode()
    contents[manifest.FILE] = _manifest(assignment).encode()
    contents |= packages
    for suite in assignment.dropped_suites:
        contents.pop(f"tests/{suite.name}", None)
    for exercise in settings.exercises:
        name = stored.outputs_file(Path(), exercise.id).as_posix()
        contents[name] = gzip.compress(grader.public_outputs(exercise), mtime=0)
    return contents


def _manifest(assignment: Assignment) -> manifest.Manifest:
    settings = assignment.settings
    return manifest.Manifest(
        {each.id: each.defines for each in settings.exercises},
        {each.id: each.barred for each in settings.exercises},
        settings.preload,
        settings.limits.call_seconds,
        settings.limits.load_seconds,
        list(sys.version_info[:2]),
        importable_names(assignment),
    )


def _given(
    assignment: Assignment, tops: dict[str, bytes], packages: dict[str, bytes]
) -> given.Given:
    """What earlier builds gave out stays known, for students still have those."""
    names = "|".join(name for each in assignment.exercises for name in each.defines)
    texts = [read_text(content) for name, content in packages.items() if name.endswith(".py")]
    lookalikes = [text for text in texts if re.search(rf"(?m)^((def|class) +)?({names})\b", text)]
    return given.read_given(assignment.handout).including(tops.items()).including_whole(lookalikes)


def _student_notebook(assignment: Assignment) -> bytes:
    write_master(assignment)
    with tempfile.TemporaryDirectory() as release:
        folders = CourseDirectory(root=str(assignment.root), release_directory=release)
        folders.assignment_id = folders.notebook_id = assignment.name
        converter = _NotebookOnly(coursedir=folders, force=True)
        converter.log = logging.getLogger(__name__)
        converter.preprocessors = [
            _ClearSolutions if step is preprocessors.ClearSolutions else step
            for step in converter.preprocessors
            if step is not preprocessors.SaveCells  # the gradebook learns of cells when grading
        ]
        try:
            converter.start()
        except NbGraderException:
            raise KitError(f"nbgrader could not convert {assignment.name}; see above.") from None
        return Path(release, assignment.name, assignment.handout_notebook.name).read_bytes()


def _readme(assignment: Assignment) -> str:
    first = assignment.exercises[0].id
    rows = [
        f"| `{each.id}` | `{'`, `'.join(each.defines)}` | {each.points:g} |"
        for each in assignment.exercises
    ]
    template = (files("autograder") / "templates/handout_readme.md").read_text("utf-8")
    fields = {
        "first": first,
        "padding": " " * max(1, 17 - len(first)),
        "exercises": "\n".join(rows),
    }
    return template.format(name=assignment.name, title=assignment.settings.title, **fields)


def outdated(assignment: Assignment, wanted: dict[str, bytes]) -> list[str]:
    """The files in which the handout on disk differs from `wanted`."""
    present = files_under(assignment.handout, assignment.handout)
    return sorted(
        name
        for name in present.keys() | wanted.keys()
        if not (name in present and name in wanted and _is_same(name, present[name], wanted[name]))
    )


def _is_same(name: str, one: bytes, other: bytes) -> bool:
    if one == other or not name.endswith(".bin"):
        return one == other
    return stored.same_outputs(one, other)


def build(assignment: Assignment, grader: Grader) -> list[str]:
    """Returns the names of the files that changed."""
    wanted = handout_files(assignment, grader)
    changed = outdated(assignment, wanted)
    for name in changed:
        if name in wanted:
            write_atomically(assignment.handout / name, wanted[name])
        else:
            (assignment.handout / name).unlink()
    return changed

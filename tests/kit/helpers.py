"""What the kit's tests share."""

import importlib.util
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from autograder.authoring.new_course import new_course

BIN = Path(sys.executable).parent
ROOT = Path(__file__).parents[2]
SHARED_DATA = ROOT.parent / "shared" / "data"  # optional public data for cross-checks


def solution(assignment, exercise):
    """The solution as a module. Its assignment's support package becomes importable too."""
    if (source := str(ROOT / "source" / assignment)) not in sys.path:
        sys.path.append(source)
    name = f"solution_{assignment}_{exercise}"
    file = ROOT / "solutions" / assignment / f"{exercise}.py"
    spec = importlib.util.spec_from_file_location(name, file)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def solved(exercise, assignment="hw1"):
    return (ROOT / "solutions" / assignment / f"{exercise}.py").read_text("utf-8")


def run(*command, cwd, ok=True, env=None):
    """Runs one of this environment's programs. The result's `text` is all that it printed."""
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"} | (env or {})
    for name in ("PYTEST_XDIST_WORKER", "PYTEST_CURRENT_TEST"):
        environment.pop(name, None)
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, env=environment, capture_output=True, text=True
    )
    done.text = done.stdout + done.stderr
    assert ok is None or (done.returncode == 0) == ok, done.text
    return done


def make_course(root, quick=True):
    """A course with hw1 alone. A `quick` one does not wait long for endless loops."""
    new_course(root, only=["hw1"])
    if quick:
        add_settings(root, "[limits]\ncall_seconds = 1.5\nload_seconds = 1.5\nmemory_mb = 512")
    return root


def add_settings(root, table):
    with (root / "source/hw1/assignment.toml").open("a", encoding="utf-8") as settings:
        settings.write(f"\n{table}\n")


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")


def grade(root, *options, ok=True):
    """The `--json` of `autograder grade hw1`, by student."""
    run("autograder", "grade", "hw1", "--json", "out.json", *options, cwd=root, ok=ok)
    return {each["student"]: each for each in json.loads((root / "out.json").read_bytes())}


def gradebook_rows(root):
    """(automatic score, manual score, needs a TA), by student and cell."""
    query = """
        select student_id, base_cell.name, auto_score, manual_score, needs_manual_grade from grade
        join base_cell on base_cell.id = cell_id
        join submitted_notebook on submitted_notebook.id = grade.notebook_id
        join submitted_assignment on submitted_assignment.id = submitted_notebook.assignment_id"""
    with closing(sqlite3.connect(root / "gradebook.db")) as db:
        assert db.execute("pragma integrity_check").fetchone() == ("ok",)
        return {row[:2]: row[2:] for row in db.execute(query)}


def grade_by_hand(root, student, cell, score, comment=None):
    """As the formgrader does."""
    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{root}/gradebook.db", "gnn") as book:
        entry = book.find_grade(cell, "hw1", "hw1", student)
        entry.manual_score, entry.needs_manual_grade = score, False
        if comment:
            book.find_comment(cell, "hw1", "hw1", student).manual_comment = comment
        book.db.commit()

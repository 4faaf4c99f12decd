"""What a lesson's cells call: `check` after an answer, `ready` before a cell that needs one."""

import os
import sys
from pathlib import Path
from typing import Any

import pytest
from IPython.display import display

from gnnkit.checking.feedback import as_html, as_text
from gnnkit.checking.local import Local
from gnnkit.checking.plugin import PublicTests, verdict
from gnnkit.checking.stored import read_manifest
from gnnkit.result import ExerciseResult

_passed: dict[str, list[Any]] = {}  # for each exercise, the objects that last passed its tests
_borrowed: dict[str, list[Any]] = {}  # and those that the notebook took from a module


def check(exercise: str) -> None:
    """Runs the exercise's public tests and shows how it went."""
    result = _test(exercise)
    heading = f"{exercise}: {verdict(result)}"
    if result.status == "passed":
        heading += " (public tests)" if result.max_score else "; the value is checked at grading"
    text = f"{heading}\n{as_text(result)}".rstrip()
    display({"text/html": as_html(result, heading), "text/plain": text}, raw=True)
    if result.status != "passed" and os.environ.get("NBGRADER_EXECUTION"):
        print(text, file=sys.stderr)  # how `nbgrader validate` learns of it, without an exception


def ready(*exercises: str) -> bool:
    """Whether these exercises pass their public tests. If not, says what the cell waits for."""
    waiting = [
        exercise
        for exercise in exercises
        if _passed.get(exercise) != _objects(exercise) and _test(exercise).status != "passed"
    ]
    if waiting:
        print(f"This cell waits for your answer to {' and '.join(waiting)}.")
    return not waiting


def _handout() -> Path:
    """The folder that holds this package, or the handout of the master notebook being run."""
    beside = Path(__file__).parent.parent
    is_master = (Path.cwd() / "assignment.toml").exists()
    return Path.cwd().parent.parent / "assignments" / Path.cwd().name if is_master else beside


def _names(exercise: str) -> list[str]:
    names: list[str] = read_manifest(_handout())["exercises"][exercise]["defines"]
    return names


def _objects(exercise: str) -> list[Any]:
    objects = [getattr(sys.modules["__main__"], name, None) for name in _names(exercise)]
    return [(id(each), each) for each in objects]  # lists compare the same object as equal


def _test(exercise: str) -> ExerciseResult:
    """Tests the notebook's answer or, while that is a stub, the one in the exercise's module."""
    notebook, result = sys.modules["__main__"], ExerciseResult(0, 0, "unanswered")
    if _borrowed.get(exercise) != _objects(exercise):
        result = _run_pytest(exercise, PublicTests(_handout(), notebook))
    # A function that only lacks its `return` deserves its message, where a stub needs none.
    forgot_return = callable(getattr(notebook, _names(exercise)[0], None)) and any(
        "`return`" in check.message for check in result.checks
    )
    if result.status == "unanswered" and not forgot_return:
        saved = PublicTests(_handout(), modules_only=True)
        result = _run_pytest(exercise, saved)
        if result.status != "unanswered":
            result.notes.append(f"This is the answer in {result.origin}.")
            student = saved.trials[exercise][result.origin].student
            if result.status == "passed" and isinstance(student, Local):
                vars(notebook).update({name: student.namespace[name] for name in _names(exercise)})
                _borrowed[exercise] = _objects(exercise)
    if result.status == "passed":
        _passed[exercise] = _objects(exercise)
    return result


def _run_pytest(exercise: str, tests: PublicTests) -> ExerciseResult:
    options = "--noconftest --capture=sys -p no:terminal -p no:faulthandler -p no:cacheprovider"
    options += " --disable-plugin-autoload --assert=plain --import-mode=importlib -o addopts="
    options += " -p no:unraisableexception"  # its garbage collections take longer than the tests
    file = _handout() / "tests" / f"test_{exercise}.py"
    status = pytest.main([*options.split(), str(file)], plugins=[tests])
    if status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        raise RuntimeError(f"The tests did not finish. Run `pytest {file}` to see why.")
    return tests.result(exercise)

"""What a lesson's cells call: `check` after an answer, `ready` before a cell that needs one."""

import os
import re
import sys
import textwrap
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from gnnkit.answers.answer import Answer
from gnnkit.answers.cells import Cell
from gnnkit.answers.files import read_files
from gnnkit.answers.finding import find_answers
from gnnkit.answers.given import read_given
from gnnkit.answers.submission import Submission
from gnnkit.checking import kernel
from gnnkit.checking.feedback import as_html, as_text
from gnnkit.checking.local import LiveAnswer
from gnnkit.checking.manifest import FILE as MANIFEST_FILE
from gnnkit.checking.manifest import read_manifest
from gnnkit.checking.plugin import PublicTests, verdict, will_pass

_HERE = "this notebook"
_OPTIONS = """
    --noconftest --capture=sys --disable-plugin-autoload --assert=plain --import-mode=importlib
    -o addopts= -p no:terminal -p no:faulthandler -p no:cacheprovider -p no:unraisableexception
"""
_LINES_IN_A_SESSION = 10**7  # every run of a cell counts, so the limit on a submission is too low
_CHECK_CALL = re.compile(r"(?m)^check\(.*")

_tested: dict[str, tuple[object, PublicTests]] = {}  # by exercise: what was last tested, and how
_lent: dict[str, Any] = {}  # by name: what `ready` has put in the notebook from a file


def check(exercise: str, *_depends_on: object) -> None:
    """Runs the exercise's public tests and shows how it went.

    marimo runs a cell again when a name in it changes, so its check cells name the answer.
    """
    try:
        result = _test(exercise, sys._getframe(1).f_globals, again=True).results[exercise]
    except KeyboardInterrupt:
        print(f"{exercise}: the check was stopped.")
        return
    heading = f"{exercise}: {verdict(result)}"
    if will_pass(result):
        heading += " (public tests)" if result.max_score else "; the value is checked at grading"
    if result.origin and not result.origin.startswith(_HERE):
        result = replace(result, notes=[*result.notes, f"This is the answer in {result.origin}."])
    text = f"{heading}\n{as_text(result)}".rstrip()
    shown = replace(result, status="failed") if result.doubt else result
    kernel.show(as_html(shown, heading), text)
    if not will_pass(result) and os.environ.get("NBGRADER_EXECUTION"):
        # `nbgrader validate` learns of it from stderr, and cuts long lines off.
        print(*(textwrap.fill(line, 80) for line in text.split("\n")), sep="\n", file=sys.stderr)


def ready(*exercises: str) -> bool:
    """Whether these exercises pass their public tests. If not, says what the cell waits for."""
    namespace, waiting = sys._getframe(1).f_globals, []
    for exercise in exercises:
        tests = _test(exercise, namespace, again=False)
        if tests.results[exercise].status != "passed":
            waiting.append(exercise)
            continue
        answer, loaded = tests.counted(exercise)
        for name in read_manifest(_handout()).defines[exercise]:
            is_lent = name in _lent and namespace.get(name) is _lent[name]
            if name in loaded.namespace and (is_lent or not answer.origin.startswith(_HERE)):
                namespace[name] = _lent[name] = loaded.namespace[name]
    if waiting:
        print(f"This cell waits for your answer to {' and '.join(waiting)}.")
    return not waiting


def _handout() -> Path:
    here, beside = Path.cwd(), Path(__file__).resolve().parent.parent
    if (here / "assignment.toml").exists():  # a master notebook is being run
        return here.parent.parent / "assignments" / here.name
    is_handouts_copy = (beside / MANIFEST_FILE).exists()  # and not that of an installed kit
    return beside if is_handouts_copy else here


def _test(exercise: str, namespace: dict[str, Any], again: bool) -> PublicTests:
    answers = _answers(exercise, namespace)
    slices = [each for each in answers if not each.is_whole]
    names = read_manifest(_handout()).defines[exercise]
    own_objects = [namespace.get(n) for n in names if namespace.get(n) is not _lent.get(n)]
    state = [each.fingerprint for each in slices], list(map(id, own_objects))
    is_known = exercise in _tested and _tested[exercise][0] == state
    if not again and is_known and _tested[exercise][1].results[exercise].status == "passed":
        return _tested[exercise][1]
    # To run all of the notebook again takes long, and is no use unless what it has made passes.
    quick = [each for each in answers if not (each.is_whole and each.origin.startswith(_HERE))]
    tests = _run_pytest(exercise, quick)
    if len(quick) < len(answers) and tests.results[exercise].status != "passed":
        live = _run_pytest(exercise, [LiveAnswer(_HERE, [], namespace=namespace)])
        if live.results[exercise].status == "passed":
            tests = _run_pytest(exercise, answers)
    _tested[exercise] = state, tests
    return tests


def _answers(exercise: str, namespace: dict[str, Any]) -> list[Answer]:
    """Those that the grader would find, with the cells as they are now for the saved notebook."""
    handout = _handout()
    manifest, files = read_manifest(handout), read_files(handout)
    submission = Submission(files, manifest.defines, read_given(handout), _LINES_IN_A_SESSION)
    running_kind = ".py" if kernel.in_marimo() else ".ipynb"
    saved = [name for name in submission.notebooks if name.endswith(running_kind)]
    submission.documents = [each for each in submission.documents if each.name not in saved]
    if (cells := kernel.current_cells()) is None:
        answers = find_answers(submission, exercise).answers
        names = manifest.defines[exercise]
        is_own = any(name in namespace and namespace[name] is not _lent.get(name) for name in names)
        return [*answers, LiveAnswer(_HERE, [], namespace=namespace)] if is_own else answers
    cells = [replace(cell, text=_CHECK_CALL.sub("", cell.text)) for cell in cells]
    submission.add_notebook(_HERE, [*cells, Cell("code", f"check({exercise!r})")])
    answers = find_answers(submission, exercise).answers
    return sorted(answers, key=lambda each: (each.is_whole, not each.origin.startswith(_HERE)))


def _run_pytest(exercise: str, answers: list[Answer]) -> PublicTests:
    handout, file = _handout(), f"tests/test_{exercise}.py"
    tests = PublicTests(handout, {exercise: answers})
    with chdir(handout):  # pytest would take brackets in the folder's name for a test's id
        status = pytest.main([*_OPTIONS.split(), file], plugins=[tests])
    if tests.was_interrupted:
        raise KeyboardInterrupt from None
    if status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        raise RuntimeError(f"The tests did not finish. Run `pytest {file}` to see why.")
    return tests

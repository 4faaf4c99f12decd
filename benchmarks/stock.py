"""The peers: stock nbgrader and Otter, running the kit's own tests in a notebook's kernel.

They get every advantage: one collection for all exercises, no diagnosis and no confinement.
"""

import json
import re
import sys
import warnings
from contextlib import redirect_stderr
from pathlib import Path
from typing import Any

from autograder.course.settings import Assignment, load_assignment
from gnnkit.answers.jupyter import read_cells

CONFIG = "c = get_config()\nc.ExecutePreprocessor.timeout = 600\n"


def score_all(root: str, name: str, namespace: dict[str, Any]) -> dict[str, float]:
    """Runs in the kernel. `namespace` has each exercise's answer under `answer_<id>`."""
    from autograder.course.bank import Bank, read_bank
    from autograder.judge.reference import LiveReference
    from autograder.judge.suites import Suites
    from gnnkit.answers.answer import verbatim
    from gnnkit.checking.trial import Trial, as_failure
    from gnnkit.running import Trusted

    assignment, scores = load_assignment(Path(root), name), {}
    sys.path.append(str(assignment.source))
    suites = Suites(assignment)

    def run_tests() -> None:
        for exercise in assignment.exercises:
            source, names = namespace[f"answer_{exercise.id}"], exercise.defines
            solution_only = Bank(read_bank(assignment, exercise).solution, [], [])
            student = Trusted(verbatim(f"{exercise.id}.py", source), names)
            trial = Trial(student, LiveReference(exercise, solution_only))
            for test in suites.tests[exercise.id]:
                if not test.counterexample:
                    error = suites.run(test, trial)
                    trial.record(test, as_failure(error) if error else None)
            scores[exercise.id] = float(trial.result().score)

    with warnings.catch_warnings(action="ignore"), redirect_stderr(None):
        suites.open(run_tests)
    return scores


def _cell(source: str, **marks: Any) -> dict[str, Any]:
    plain = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
    metadata = {"nbgrader": plain | marks} if marks else {}
    blank = {"cell_type": "code", "outputs": [], "execution_count": None}
    return {**blank, "metadata": metadata, "source": source}


def scoring_code(assignment: Assignment) -> str:
    return (
        f"import sys; sys.path.append({str(Path(__file__).parent)!r})\n"
        "from stock import score_all\n"
        f"scores = score_all({str(assignment.root)!r}, {assignment.name!r}, globals())"
    )


def _lesson(assignment: Assignment, answers: dict[str, str]) -> list[dict[str, Any]]:
    """The handout's code with the answers in it, and without its own runs of the public tests."""
    cells = [_cell(f"import sys; sys.path.append({str(assignment.source)!r})")]
    for each in read_cells(assignment.handout_notebook.read_bytes()):
        if each.kind == "code" and not each.grade_id.endswith("_check"):
            text = answers.get(each.grade_id, each.text)
            cells.append(_cell(re.sub("from gnnkit.notebook .*", "ready = lambda *_: True", text)))
    return cells


def notebook(
    assignment: Assignment,
    answers: dict[str, str],
    with_tests: bool = True,
    with_lesson: bool = False,
) -> bytes:
    cells = _lesson(assignment, answers) if with_lesson else []
    cells += [
        _cell(f"answer_{id} = {source!r}", grade_id=id, solution=True)
        for id, source in answers.items()
    ]
    if with_tests:
        cells.append(_cell(scoring_code(assignment), grade_id="tests", locked=True))
        for each in assignment.exercises:
            marks = {"grade": True, "locked": True, "points": each.points}
            cells.append(_cell(f"scores[{each.id!r}]", grade_id=f"{each.id}_check", **marks))
    metadata = json.loads(assignment.handout_notebook.read_bytes())["metadata"]
    book = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(book).encode()


def otter_test(assignment: Assignment) -> str:
    """Fails unless the submission is wholly right."""
    return (
        "from otter.test_files import test_case\nOK_FORMAT = False\nname = 'all'\n\n"
        "@test_case(points=100)\ndef test_all(env):\n"
        f"    exec({scoring_code(assignment)!r}, env)\n"
        "    assert round(sum(env['scores'].values())) == 100\n"
    )

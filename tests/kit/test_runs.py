"""The store of runs: what is run again, what is shared, and what never is."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from helpers import add_settings, edit, make_course, solved

from autograder.course.settings import load_assignment
from autograder.judge import grader as grading
from autograder.judge.rubric import exercise_digests
from autograder.judge.runs import Runs
from gnnkit.answers.finding import module_answer
from gnnkit.result import Check, ExerciseResult


def append(file, text="\n# A remark.\n"):
    with file.open("a", encoding="utf-8") as opened:
        opened.write(text)


def changed_by(course, change):
    before = exercise_digests(load_assignment(course, "hw1"))
    change()
    after = exercise_digests(load_assignment(course, "hw1"))
    return {id for id in after if after[id] != before[id]}


def test_a_change_reaches_the_exercises_that_it_can_affect(course):
    every = {each.id for each in load_assignment(course, "hw1").exercises}
    reached = {
        "tests/hidden/hw1/test_masks.py": {"masks"},
        "tests/hidden/hw1/masks_bank.py": {"masks"},
        "source/hw1/tests/test_splits.py": {"splits"},
        "solutions/hw1/gcn_norm.py": {"gcn_norm"},
        "source/hw1/lesson.md": set(),
        "tests/hidden/hw1/hw1_hidden.py": every,
        "tests/hidden/hw1/conftest.py": every,
        "source/hw1/hw1_support/probes.py": every,
    }
    for file, exercises in reached.items():
        assert changed_by(course, lambda file=file: append(course / file)) == exercises, file
    settings = course / "source/hw1/assignment.toml"
    assert changed_by(course, lambda: edit(settings, "memory_mb = 512", "memory_mb = 9")) == every
    assert not changed_by(course, lambda: add_settings(course, "[gradescope]\ntimeout_minutes = 3"))


def test_a_suite_depends_on_one_that_it_imports(course):
    hidden = course / "tests/hidden/hw1"
    append(hidden / "test_splits.py", "\nimport test_masks\n")
    assert changed_by(course, lambda: append(hidden / "test_masks.py")) == {"masks", "splits"}


ANSWER = module_answer("a.py", "def f():\n    return 1\n", ["f"])


def earned(assignment, score, force=False, **check):
    """What the store gives for ANSWER, if a run would now give `score`."""
    result = ExerciseResult(score, 5, "failed", checks=[Check("one", True, 5, **check)])
    return Runs(assignment, force).result(assignment.exercises[0], ANSWER, lambda: result).score


def test_a_run_is_kept_until_it_is_forced_torn_or_outdated(course):
    hw = load_assignment(course, "hw1")
    assert [earned(hw, 1), earned(hw, 2), earned(hw, 3, force=True), earned(hw, 4)] == [1, 1, 3, 3]
    (file,) = course.glob("results/hw1.runs/*/*")
    file.write_bytes(file.read_bytes()[:50])
    assert earned(hw, 2) == 2
    append(hw.solutions / f"{hw.exercises[0].id}.py")
    assert earned(hw, 4) == 4
    assert not file.exists()


@pytest.mark.parametrize("check", [{"status": "error"}, {"doubt": "There is no GPU."}])
def test_errors_and_doubts_are_not_kept(course, check):
    hw = load_assignment(course, "hw1")
    assert [earned(hw, 1, **check), earned(hw, 2)] == [1, 2]
    assert [earned(hw, 3, force=True, **check), earned(hw, 4)] == [3, 4]


def test_answers_in_flight_wait_for_the_one_run(course):
    hw, all_started = load_assignment(course, "hw1"), threading.Barrier(4)
    runs = Runs(hw)

    def run():
        threading.Event().wait(0.05)  # gives the others their chance to overtake
        return ExerciseResult(5, 5, "passed")

    def ask(_):
        all_started.wait()
        return runs.result(hw.exercises[0], ANSWER, run).score

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(ask, range(4))) == [5] * 4
    assert (runs.made, runs.reused) == (1, 3)


def test_a_quote_from_a_borrowed_answer_stays_with_its_student(course):
    hw = load_assignment(course, "hw1")
    runs = Runs(hw)
    for name in ("Ada", "Bob"):
        lent = module_answer(f"{name}.py", f"def g():\n    1 / 0  # {name}\n", ["g"])
        message = f"ZeroDivisionError\n  {name}.py, line 2: 1 / 0  # {name}"
        own = ExerciseResult(0, 5, "failed", checks=[Check("one", True, 5, "failed", message)])
        answer = replace(ANSWER, borrowed={"g": lent})
        assert runs.result(hw.exercises[0], answer, lambda own=own: own) == own


# By kind: the bodies that two students wrote, and how many runs the two need.
PAIRS = {
    "wrong": ("return 0 * args[0]  # Ada", "return (0*args[0])  # Bob", 1),
    "raising": ("x = 1\n    return x / 0  # Ada", "x = 1\n\n\n    return x/0  # Bob", 1),
    "broken elsewhere": ("return [1, 1 / 0]  # Ada", "return [1,\n        1 / 0]  # Bob", 2),
    "warning": (
        "__import__('warnings').warn('hm')  # Ada",
        "__import__('warnings').warn('hm')  # Bob",
        2,
    ),
    "quoting itself": (
        "raise ValueError(__import__('inspect').stack()[0].code_context)  # Ada",
        "raise ValueError(__import__('inspect').stack()[0].code_context)  # Bob",
        2,
    ),
}


@pytest.mark.slow
def test_shared_runs_are_each_students_own_and_a_regrade_starts_nothing(tmp_path, monkeypatch):
    hw = load_assignment(make_course(tmp_path / "course"), "hw1")
    (names,) = [each.defines for each in hw.exercises if each.id == "gcn_norm"]
    texts = [("Ada.py", solved("gcn_norm")), ("Bob.py", f"# Bob\n\n{solved('gcn_norm')}")]
    for ada, bob, _ in PAIRS.values():
        texts.append(("Ada.py", f"def {names[0]}(*args):\n    {ada}\n"))
        texts.append(("Bob.py", f"# Bob\n\ndef {names[0]}( *args ):\n    {bob}\n"))
    answers = [{"gcn_norm": [module_answer(name, text, names)]} for name, text in texts]

    runs = Runs(hw)
    with grading.Grader(hw, jobs=1, runs=runs) as grader:
        results = [grader.submit(each).result() for each in answers]
        monkeypatch.setattr(grader, "_runs", None)
        assert results == list(grader.grade_all(answers))
    assert runs.made == 1 + sum(count for _, _, count in PAIRS.values())
    assert "Bob.py, line 7: return x/0  # Bob" in results[5]["gcn_norm"].checks[0].message
    assert "Ada" not in repr(results[1::2])

    monkeypatch.setattr(grading, "ServiceClient", None)  # starting one would raise
    with grading.Grader(hw, jobs=1, runs=Runs(hw)) as grader:
        assert list(grader.grade_all(answers)) == results

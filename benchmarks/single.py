"""The parts of the benchmark that take one submission."""

import json
import random
import shutil
import sys
from datetime import datetime
from pathlib import Path

import stock
from made_up import Answers, Course, with_two_faults, wrong_answer
from measure import measure, seconds, show

from autograder.authoring.sample_class import hand_in_modules, hand_in_notebook, right_answer
from autograder.gradescope.rehearsal import lay_out
from autograder.storage import write_atomically


def _solutions(course: Course) -> Answers:
    return {id: bank.solution for id, bank in course.banks.items()}


def student(scratch: Path, name: str) -> None:
    course = Course(scratch, name)
    work = shutil.copytree(course.assignment.handout, course.root / "work")
    hand_in_modules(work, _solutions(course))
    baseline = show("import torch", seconds("python", "-c", "import torch", cwd=work, repeat=5))
    solved = show(f"{name}: a student's pytest, solved", seconds("pytest", cwd=work, repeat=5))
    show("    against importing torch", solved / baseline, "x")
    for id, bank in course.banks.items():
        if source := with_two_faults(bank, random.Random(0)):
            hand_in_modules(work, _solutions(course) | {id: source})
            taken = seconds("pytest", cwd=work, repeat=3, may_fail=True)
            show(f"    with two faults in {id}, against importing torch", taken / baseline, "x")

    work = shutil.copytree(course.assignment.handout, course.root / "notebook")
    notebook = work / course.assignment.handout_notebook.name
    hand_in_notebook(work, notebook, _solutions(course))
    run_all = ["jupyter", "execute", "--inplace", notebook]
    show(f"{name}: the solved notebook", seconds(*run_all, cwd=work))
    for cell in json.loads(notebook.read_bytes())["cells"]:
        id = cell["metadata"].get("nbgrader", {}).get("grade_id", "")
        if id.endswith("_check"):
            times = cell["metadata"]["execution"]
            busy, idle = (times[f"iopub.status.{state}"] for state in ("busy", "idle"))
            taken = (datetime.fromisoformat(idle) - datetime.fromisoformat(busy)).total_seconds()
            show(f"    the check cell of {id.removesuffix('_check')}", taken)


def author(scratch: Path, name: str) -> None:
    course = Course(scratch, name)
    course.collect([_solutions(course)])
    for command in (["check", name, "download/made-up-0"], ["build", name], ["verify", name]):
        show(f"{name}: {command[0]}", seconds("autograder", *command, cwd=course.root))
    show(f"{name}: nbgrader autograde, 1", seconds("nbgrader", "autograde", name, cwd=course.root))


def gradescope(scratch: Path, name: str, otter: str | None) -> None:
    course = Course(scratch, name)
    root, home = course.root, course.root / "gradescope"
    hand_in_modules(root / "work", _solutions(course))
    seconds("autograder", "gradescope", name, "-o", "upload.zip", cwd=root)
    lay_out(root / "upload.zip", root / "work", home)
    script = ["env", f"AUTOGRADER_HOME={home}", f"AUTOGRADER_PYTHON={sys.executable}"]
    script += ["taskset", "-c", "0", "./run_autograder"]

    def score() -> float:
        return float(json.loads((home / "results/results.json").read_bytes())["score"])

    ours = show(f"{name}: Gradescope, solved, one core", seconds(*script, cwd=home, repeat=3))
    full_marks, peaks = score(), []
    for turn in range(1 + max(len(bank.right_answers) for bank in course.banks.values())):
        answers = {id: right_answer(bank, turn) for id, bank in course.banks.items()}
        hand_in_modules(home / "submission", answers)
        peaks.append(measure(*script, cwd=home, memory_every=0.01).megabytes)
        if score() != full_marks:
            sys.exit(f"Right answers scored {score():g} of {full_marks:g}.")
    show("    peak memory, in the hungriest right style", max(peaks), "MB")

    chance = random.Random(0)
    answers = {id: wrong_answer(bank, chance, faults=2) for id, bank in course.banks.items()}
    hand_in_modules(home / "submission", answers)
    taken = show("    with two faults in every answer, one core", seconds(*script, cwd=home))
    show("        so on half a core, at most", 2 * taken)
    show("        peak memory", measure(*script, cwd=home, memory_every=0.01).megabytes, "MB")
    show("        score", score(), "points")
    if otter:
        show("    solved, against otter run", ours / _run_otter(course, otter), "x")


def _run_otter(course: Course, otter: str) -> float:
    folder, assignment = course.root / "otter", course.assignment
    write_atomically(folder / "tests/all.py", stock.otter_test(assignment).encode())
    write_atomically(folder / "work.ipynb", stock.notebook(assignment, _solutions(course), False))
    seconds(otter, "generate", "-o", "otter.zip", cwd=folder)
    command = ["taskset", "-c", "0", otter, "run", "-a", "otter.zip", "work.ipynb"]
    taken = show(f"{course.name}: otter run, one core", seconds(*command, cwd=folder, repeat=3))
    results = json.loads((folder / "results.json").read_bytes())
    if sum(test.get("score", 0) for test in results["tests"]) != 100:
        sys.exit("Otter did not give the solutions full marks.")
    return taken

"""The parts of the benchmark that grade a class."""

import json
import sqlite3
import statistics
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import stock
from made_up import Answers, Course, distinct_class
from measure import Cost, measure, seconds, show

from autograder.judge.client import ENVIRONMENT
from autograder.storage import write_atomically

SHARED = 0.4


def _grade(course: Course) -> Cost:
    return measure("autograder", "grade", course.name, cwd=course.root)


def overhead(scratch: Path, name: str, size: int) -> None:
    course, submissions = distinct_class(scratch, name, size)
    whole = _grade(course)
    (course.root / "answers.json").write_text(json.dumps(submissions))
    script = Path(__file__).with_name("own_calls.py")
    settings = [f"{variable}={value}" for variable, value in ENVIRONMENT.items()]
    own = measure("env", *settings, "python", script, ".", name, "answers.json", cwd=course.root)
    own_seconds = float(own.printed.split()[-1])
    show(f"{name}: grade, {size}", whole.seconds)
    show("    CPU time per submission", whole.cpu_seconds / size)
    show("    of which the answers' own calls", own_seconds / size)
    show("    beyond them, start-up included", (whole.cpu_seconds - own_seconds) / size)


def reuse(scratch: Path, name: str, size: int) -> None:
    course, _ = distinct_class(scratch, name, size)
    full = show(f"{name}: grade, {size} distinct submissions", _grade(course).seconds)
    unchanged = show("    again, with no change", _grade(course).seconds)

    lesson = course.assignment.source / "lesson.md"
    lesson.write_text(lesson.read_text("utf-8").replace(" the ", " teh ", 1), "utf-8")
    measure("autograder", "build", name, cwd=course.root)
    typo = show("    after a typo in the lesson", _grade(course).seconds)
    show("        against no change", typo / unchanged, "x")

    regrades = []
    for exercise in course.exercises:
        with (course.assignment.hidden_tests / f"test_{exercise.id}.py").open("a") as suite:
            suite.write("\nCHANGED = True\n")
        regrades.append(show(f"    after {exercise.id}'s suite changed", _grade(course).seconds))
    show("        their mean, against a full run", statistics.mean(regrades) / full, "x")

    alone, _ = distinct_class(scratch, name, 1)
    start_up = show(f"{name}: grade, 1", _grade(alone).seconds)
    copying = Course(scratch, name)
    copying.collect(copying.draw_class(size, SHARED))
    share = copying.share_of_copies()
    taken = show(f"{name}: grade, {size}, {share:.0%} of answers shared", _grade(copying).seconds)
    show("    gain", full / taken, "x")
    show("    gain, if a copy cost nothing", full / (full - share * (full - start_up)), "x")


def versus_stock(scratch: Path, name: str, size: int, sample: int, lesson: bool) -> None:
    course, submissions = distinct_class(scratch, name, size)
    kinds = {"on the checks alone": False}
    if lesson:
        kinds["with the lesson"] = True
    ours = {}
    for door in ("autograder grade", "nbgrader autograde"):
        taken = seconds(*door.split(), name, "--force", cwd=course.root)
        ours[door] = show(f"{name}: {door}, {size}", taken)
    scores = _scores_by_tests(course)[:sample]
    for kind, with_lesson in kinds.items():
        one, several, peer = _run_stock(course, submissions[:sample], with_lesson)
        show(f"{name}: stock, {kind}, {len(scores)}", several)
        # Its loop is serial, so a sample scales; its start-up is counted once.
        whole = show(f"    scaled to {size}", one + (several - one) * (size - 1) / (sample - 1))
        for door, taken in ours.items():
            show(f"    throughput of {door}, against it", whole / taken, "x")
        for number, score in enumerate(scores):
            if abs(score - (theirs := _stock_total(peer, number))) > 0.05:  # but for rounding
                sys.exit(f"made-up-{number} has {score:g} from the kit, and {theirs:g} from stock.")


def _scores_by_tests(course: Course) -> list[float]:
    """The peer does not diagnose, so it cannot score by what mistakes cost."""
    measure("autograder", "grade", course.name, "--json", "out.json", cwd=course.root)
    scores = {}
    for result in json.loads((course.root / "out.json").read_bytes()):
        checks = [check for each in result["exercises"].values() for check in each["checks"]]
        scores[result["student"]] = sum(check["score"] for check in checks)
    return [scores[f"made-up-{number}"] for number in range(len(scores))]


def _run_stock(ours: Course, sample: list[Answers], with_lesson: bool) -> tuple[float, float, Path]:
    """The time for one submission, the time for the sample, and the course that it graded."""
    name, peer = ours.name, Path(tempfile.mkdtemp(dir=ours.root.parent))
    (peer / "nbgrader_config.py").write_text(stock.CONFIG)
    work = {f"submitted/made-up-{number}": answers for number, answers in enumerate(sample)}
    work["source"] = dict.fromkeys(ours.banks, "")
    for folder, answers in work.items():
        book = stock.notebook(ours.assignment, answers, with_lesson=with_lesson)
        write_atomically(peer / folder / name / f"{name}.ipynb", book)
    seconds("nbgrader", "generate_assignment", name, cwd=peer)
    one = seconds("nbgrader", "autograde", name, "--student", "made-up-0", cwd=peer)
    return one, seconds("nbgrader", "autograde", name, "--force", cwd=peer), peer


def _stock_total(root: Path, number: int) -> float:
    query = """
        select sum(auto_score) from grade
        join submitted_notebook on submitted_notebook.id = grade.notebook_id
        join submitted_assignment on submitted_assignment.id = submitted_notebook.assignment_id
        where student_id = ?"""
    with closing(sqlite3.connect(root / "gradebook.db")) as db:
        return float(db.execute(query, [f"made-up-{number}"]).fetchone()[0])


def class_commands(scratch: Path, name: str, sizes: list[int]) -> None:
    """Each size is also compared with the one before it."""
    commands = {
        "collect": f"collect {name} download",
        "grade": f"grade {name}",
        "grade, unchanged": f"grade {name}",
        "report": f"report {name}",
        "marks": f"marks {name} -o marks.html",
        "similar": f"similar {name}",
        "export": f"export {name} -o grades.csv",
        "export the term": "export -o term.csv",
    }
    before: dict[str, Cost] = {}
    for size in sizes:
        course = Course(scratch, name)
        course.download(course.draw_class(size))
        for label, command in commands.items():
            every = 1 if label == "grade" else 0.1  # a sample takes CPU time from the judges
            cost = measure("autograder", *command.split(), cwd=course.root, memory_every=every)
            show(f"{name}, {size}: {label}", cost.seconds)
            show("    peak memory", cost.megabytes, "MB")
            if label in before:
                show("    time, against the size before", cost.seconds / before[label].seconds, "x")
                show("    memory, against it", cost.megabytes / before[label].megabytes, "x")
            before[label] = cost

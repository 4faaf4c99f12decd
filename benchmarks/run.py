"""The benchmark. docs/benchmark.md has its method and its figures."""

import argparse
import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import stock
from measure import seconds, seconds_and_megabytes

from autograder.authoring.new_course import new_course
from autograder.authoring.sample_class import draw_answers, hand_in_modules, hand_in_notebook
from autograder.course.bank import read_bank
from autograder.course.bundled import bundled_course
from autograder.course.settings import Assignment, assignment_names, load_assignment
from autograder.gradescope.rehearsal import lay_out
from autograder.storage import write_atomically


def show(what: str, figure: float, unit: str = "s") -> float:
    print(f"{what:<62}{figure:>9.2f} {unit}", flush=True)
    return figure


def answers_of(assignment: Assignment, number: int) -> dict[str, str]:
    """Every third submission has two known mistakes."""
    return draw_answers(assignment, number, wrong=2 * (number % 3 == 2))


def make_course(scratch: Path, name: str, size: int) -> tuple[Assignment, float]:
    """A course with a class in it, half in notebooks, and how long collecting took."""
    root = Path(tempfile.mkdtemp(dir=scratch))
    new_course(root, only=[name])
    assignment = load_assignment(root, name)
    for number in range(size):
        folder, answers = root / "download" / f"made-up-{number}", answers_of(assignment, number)
        if number // 3 % 2:
            hand_in_notebook(folder, assignment.handout_notebook, answers)
        else:
            hand_in_modules(folder, answers)
    return assignment, seconds("autograder", "collect", name, "download", cwd=root)


def totals(root: Path, students: int) -> list[float]:
    query = """
        select round(sum(auto_score), 2) from grade
        join submitted_notebook on submitted_notebook.id = grade.notebook_id
        join submitted_assignment on submitted_assignment.id = submitted_notebook.assignment_id
        where student_id = ?"""
    with closing(sqlite3.connect(root / "gradebook.db")) as db:
        return [db.execute(query, [f"made-up-{n}"]).fetchone()[0] for n in range(students)]


def run_stock(ours: Assignment, size: int, sample: int, with_lesson: bool) -> tuple[float, Path]:
    """The time for `size` submissions, and the course in which it graded `sample` of them."""
    name, peer = ours.name, Path(tempfile.mkdtemp(dir=ours.root.parent))
    (peer / "nbgrader_config.py").write_text(stock.CONFIG)
    work = {f"submitted/made-up-{number}": answers_of(ours, number) for number in range(sample)}
    for folder, answers in (work | {"source": {each.id: "" for each in ours.exercises}}).items():
        book = stock.notebook(ours, answers, with_lesson=with_lesson)
        write_atomically(peer / folder / name / f"{name}.ipynb", book)
    seconds("nbgrader", "generate_assignment", name, cwd=peer)
    one = seconds("nbgrader", "autograde", name, "--student", "made-up-0", cwd=peer)
    measured = seconds("nbgrader", "autograde", name, "--force", cwd=peer)
    show(f"{name}: stock, {'with' if with_lesson else 'without'} the lesson, {sample}", measured)
    # Its loop is serial, so a sample scales; its start-up is counted once.
    return show(f"    scaled to {size}", one + (measured - one) * (size - 1) / (sample - 1)), peer


def versus_stock(scratch: Path, name: str, size: int, sample: int, lesson: bool) -> None:
    ours, _ = make_course(scratch, name, size)
    peers = {each: run_stock(ours, size, sample, each) for each in sorted({False, lesson})}
    for door in (["autograder", "grade"], ["nbgrader", "autograde"]):
        taken = seconds(*door, name, "--force", cwd=ours.root)
        show(f"{name}: {' '.join(door)}, {size}", taken)
        for with_lesson, (whole, peer) in peers.items():
            show(
                f"    throughput, against stock{' with the lesson' * with_lesson}",
                whole / taken,
                "x",
            )
            if totals(ours.root, sample) != totals(peer, sample):
                sys.exit("The two sides gave different scores, so they ran different checks.")


def class_commands(scratch: Path, name: str, size: int) -> None:
    assignment, collecting = make_course(scratch, name, size)
    root, label = assignment.root, f"{name}, {size}:"
    show(f"{label} collect", collecting)
    taken, memory = seconds_and_megabytes("autograder", "grade", name, cwd=root)
    show(f"{label} grade", taken)
    show(f"{label} grade, peak memory", memory, "MB")
    show(f"{label} grade again, unchanged", seconds("autograder", "grade", name, cwd=root))
    show(f"{label} report", seconds("autograder", "report", name, cwd=root))
    show(f"{label} export", seconds("autograder", "export", name, "-o", "out.csv", cwd=root))


def one_submission(scratch: Path, name: str, otter: str | None) -> None:
    assignment, _ = make_course(scratch, name, 1)
    root, work = assignment.root, assignment.root / "work"
    solutions = {e.id: read_bank(assignment, e).solution for e in assignment.exercises}
    shutil.copytree(assignment.handout, work)
    hand_in_modules(work, solutions)
    baseline = seconds("python", "-c", "import torch", cwd=work, repeat=5)
    tests = show(f"{name}: a student's pytest", seconds("pytest", cwd=work, repeat=5))
    show("    against importing torch", tests / baseline, "x")
    checks = f"from gnnkit.notebook import check\nfor id in {list(solutions)}: check(id)"
    show(f"{name}: every check cell, with imports", seconds("python", "-c", checks, cwd=work))
    hand_in_notebook(work, assignment.handout_notebook, solutions)
    run_all = ["jupyter", "execute", assignment.handout_notebook.name]
    show(f"{name}: the solved notebook", seconds(*run_all, cwd=work))
    (work / assignment.handout_notebook.name).unlink()
    for command in (["check", name, work], ["build", name], ["verify", name]):
        show(f"{name}: {command[0]}", seconds("autograder", *command, cwd=root))
    show(f"{name}: nbgrader autograde, 1", seconds("nbgrader", "autograde", name, cwd=root))

    seconds("autograder", "gradescope", name, "-o", "upload.zip", cwd=root)
    lay_out(root / "upload.zip", work, home := root / "gradescope")
    script = ["env", f"AUTOGRADER_HOME={home}", f"AUTOGRADER_PYTHON={sys.executable}"]
    script += ["taskset", "-c", "0", "./run_autograder"]
    ours = show(f"{name}: Gradescope's script, one core", seconds(*script, cwd=home, repeat=3))
    peaks = []
    for style in range(
        max(len(read_bank(assignment, e).right_answers) for e in assignment.exercises) + 1
    ):
        hand_in_modules(home / "submission", draw_answers(assignment, style, wrong=0))
        peaks.append(seconds_and_megabytes(*script, cwd=home, every=0.01)[1])
        assert json.loads((home / "results/results.json").read_bytes())["score"] == 100
    show("    peak memory, in the hungriest style", max(peaks), "MB")
    if otter:
        folder = root / "otter"
        write_atomically(folder / "tests/all.py", stock.otter_test(assignment).encode())
        write_atomically(folder / "work.ipynb", stock.notebook(assignment, solutions, False))
        seconds(otter, "generate", "-o", "otter.zip", cwd=folder)
        command = ["taskset", "-c", "0", otter, "run", "-a", "otter.zip", "work.ipynb"]
        theirs = show(f"{name}: otter run, one core", seconds(*command, cwd=folder, repeat=3))
        results = json.loads((folder / "results.json").read_bytes())
        assert sum(test.get("score", 0) for test in results["tests"]) == 100
        show("    Gradescope's script, against it", ours / theirs, "x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["stock", "class", "single"], default="stock")
    parser.add_argument(
        "--hw", nargs="+", default=["hw1"], choices=assignment_names(bundled_course())
    )
    parser.add_argument("--size", nargs="+", type=int, default=[200], help="submissions")
    parser.add_argument("--sample", type=int, default=30, help="how many of them stock grades")
    parser.add_argument("--lesson", action="store_true", help="stock also with the lesson's cells")
    parser.add_argument("--otter", help="the otter program, in an environment that has the kit")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in options.hw:
            if options.part == "single":
                one_submission(Path(folder), name, options.otter)
            for size in options.size * (options.part != "single"):
                if options.part == "stock":
                    versus_stock(
                        Path(folder), name, size, min(size, options.sample), options.lesson
                    )
                else:
                    class_commands(Path(folder), name, size)


if __name__ == "__main__":
    main()

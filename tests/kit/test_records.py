"""Running a class: collect, grade, regrade, late work, kills, faults of the kit, export."""

import csv
import json
import os
import signal
import subprocess
import time

import pytest
from downloads import canvas_gradebook, canvas_zip
from helpers import BIN, add_settings, edit, grade, grade_by_hand, gradebook_rows, run, solved
from real_class import cases, function, hand_in, modules, notebook

pytestmark = pytest.mark.slow

RIGHT = {"by_hand.py": "ex1_h3 = 14 / 3"}


def exported(course, *options):
    shown = run("autograder", "export", "hw1", "-o", "out.csv", *options, cwd=course).stdout
    with (course / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file)), shown


def test_300_students_from_canvas_to_the_upload(course):
    faulty = [c for name, c in cases(course).items() if "link" not in name and c.files]
    flat = [case for case in faulty if not any("/" in name for name in case.files)]
    work, totals = {}, {}
    for number in range(300):
        id = str(5000 + number)
        if number < len(flat):
            case = flat[number]
            work[id] = case.files
            totals[id] = 0 if case.is_blank else 15 + 15 * (case.status == "passed")
        else:
            work[id] = {"by_hand.py": f"ex1_h3 = {[14 / 3, -1000][number % 2]}  # {number}"}
            totals[id] = [5, 0][number % 2]
    waiting = {str(5000 + number) for number, case in enumerate(flat) if case.is_held}
    waiting.add(str(5000 + len(flat) - 1))  # the one with a written answer
    (course / "roster.csv").write_text(canvas_gradebook([*work, "9999"], points="110.00"))
    run("autograder", "collect", "hw1", canvas_zip(course / "canvas.zip", work), cwd=course)
    run("autograder", "grade", "hw1", cwd=course)
    run("autograder", "report", "hw1", cwd=course)
    rows, shown = exported(course, "--to", "canvas")
    uploaded = {row["ID"]: float(row["Homework 1 (901)"]) for row in rows if row["ID"]}
    assert uploaded == {id: total for id, total in totals.items() if id not in waiting}
    assert all(id in shown for id in [*waiting, "9999"])
    assert len(list(course.glob("reports/hw1/students/*.html"))) == 300


def test_late_penalties_follow_the_raw_score(course):
    add_settings(
        course,
        '[deadline]\ndue = 2027-03-13T23:59:00\ntimezone = "America/New_York"\ngrace_minutes = 10\n'
        'percent_per_day = 10\ncutoff_days = 3\nextensions = { "EXTENDED" = 2027-03-15T23:59:00 }',
    )
    times = {
        "in-grace": "2027-03-14 05:09:00.000000 UTC",
        "one-day": "2027-03-14 05:10:00.000000 UTC",
        "two-days": "2027-03-15 05:00:00.000000 UTC",
        "cut-off": "2027-03-18 05:00:00.000000 UTC",
        "extended": "2027-03-16 03:59:00.000000 UTC",  # the clocks changed in between
        "own-zone": "2027-03-14 00:30 America/New_York",
        "no-zone": "2027-03-14 00:30",
        "no-zone-early": "2027-03-10 00:30",
    }
    for student, stamp in times.items():
        hand_in(course / "submitted" / student / "hw1", RIGHT | {"timestamp.txt": stamp})
    hand_in(course / "submitted/unknown/hw1", RIGHT | {"late.txt": ""})
    grade(course)
    grade_by_hand(course, "two-days", "why_max", 5)
    run("nbgrader", "export", cwd=course)
    theirs = {
        row["student_id"]: row["score"] for row in csv.DictReader((course / "grades.csv").open())
    }
    ours = {row["student"]: row["total"] for row in exported(course)[0]}
    wanted = {
        "in-grace": 5,
        "one-day": 4.5,
        "two-days": 8,
        "cut-off": 0,
        "extended": 5,
        "unknown": "",
        "own-zone": 4.5,
        "no-zone": "",
        "no-zone-early": 5,
    }
    for totals in (ours, theirs):
        assert {student: total and float(total) for student, total in totals.items()} == wanted

    edit(course / "source/hw1/assignment.toml", "percent_per_day = 10", "percent_per_day = 20")
    assert "0 graded, 9 unchanged" in run("autograder", "grade", "hw1", cwd=course).stdout
    assert {row["student"]: row["total"] for row in exported(course)[0]}["one-day"] == "4"

    (course / "roster.csv").write_text("id\none-day\nextended\n")
    edit(course / "source/hw1/assignment.toml", "EXTENDED", "EXTENDDE")
    rows = {row["student"]: row for row in exported(course)[0]}
    assert (rows["extended"]["total"], rows["in-grace"]["total"]) == ("", "5")
    assert "'extendde' matches no student" in rows["extended"]["notes"]


def test_only_what_changed_is_graded_again(course):
    for student in ("a", "b"):
        hand_in(course / "submitted" / student / "hw1", RIGHT)
    grade(course)
    hand_in(course / "submitted/a/hw1", {"masks.py": solved("masks")})
    assert [(row["state"], row["total"]) for row in exported(course)[0]] == [
        ("ungraded", ""),
        ("graded", "5"),
    ]
    shown = run("autograder", "grade", "hw1", cwd=course).stdout
    assert "1 graded, 1 unchanged" in shown and "a: 5 -> 15 (+10)" in shown

    with (course / "solutions/hw1/by_hand.py").open("a") as solution:
        solution.write("ex1_h3 = 0.5\n")
    assert [row["total"] for row in exported(course)[0]] == ["", ""]
    shown = run("autograder", "grade", "hw1", cwd=course).stdout
    assert "2 graded" in shown and "b: 5 -> 0 (-5)" in shown

    rows = gradebook_rows(course)
    (course / "gradebook.db").unlink()
    assert "0 graded" in run("autograder", "grade", "hw1", cwd=course).stdout
    assert gradebook_rows(course) == rows


def test_a_kill_and_two_graders_at_once_lose_nothing(course):
    slow = "import time\ntime.sleep(0.4)\nex1_h3 = 14 / 3"
    hand_in(course / "submitted/first/hw1", notebook(why_max="Because."))
    grade(course)
    grade_by_hand(course, "first", "why_max", 4)
    for number in range(30):
        own = f"{slow} + 0 * {number}"  # an answer that students share is run only once
        hand_in(course / f"submitted/s{number}/hw1", {"by_hand.py": own})

    def start():
        command = [BIN / "autograder", "grade", "hw1", "--jobs", "2"]
        return subprocess.Popen(command, cwd=course, start_new_session=True)

    doomed = start()
    while len(list(course.glob("results/hw1/*.json"))) < 2 and doomed.poll() is None:
        time.sleep(0.01)
    os.killpg(doomed.pid, signal.SIGKILL)
    assert doomed.wait() == -signal.SIGKILL
    assert [grader.wait() for grader in [start(), start()]] == [0, 0]
    rows = gradebook_rows(course)
    assert len(rows) == 31 * 10 and rows["first", "why_max"] == (None, 4, 0)
    assert [rows[f"s{number}", "by_hand_check"] for number in range(30)] == [(5, None, 0)] * 30


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("tests/hidden/hw1/test_lazy_layer.py", "seed=31", "sed=31"),
        ("solutions/hw1/lazy_layer.py", "A @ H", "A @ Hh"),
        ("tests/hidden/hw1/test_lazy_layer.py", "seed=31", "seed=__import__('os')._exit(1)"),
    ],
    ids=["a suite", "a solution", "the judge dies"],
)
def test_a_fault_of_the_course_is_never_the_students_zero(course, file, old, new):
    hand_in(course / "submitted/s1/hw1", modules(solved("lazy_layer")))
    edit(course / file, old, new)
    exercises = grade(course, ok=False)["s1"]["exercises"]
    assert (exercises["lazy_layer"]["status"], exercises["bfs_layer"]["score"]) == ("error", 15)
    assert gradebook_rows(course)["s1", "lazy_layer_check"] == (None, None, 1)
    ((row,), _) = exported(course)
    assert (row["state"], row["total"], row["lazy_layer"]) == ("error", "", "")


def test_check_records_nothing_and_a_strange_result_is_the_students_fault(course):
    hand_in(course / "work", modules(function("return {'not': ['a', 'tensor']}")))
    before = set(course.iterdir())
    run("autograder", "check", "hw1", "work", "--json", "../out.json", cwd=course)
    (result,) = json.loads((course.parent / "out.json").read_bytes())
    assert (result["score"], result["exercises"]["lazy_layer"]["status"]) == (15, "failed")
    assert set(course.iterdir()) == before

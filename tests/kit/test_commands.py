"""The command line, the settings, and the shape of the engine."""

import re

import pytest
from helpers import ROOT, add_settings, edit, run

from autograder.course.settings import assignment_names, load_assignment
from autograder.errors import KitError


def test_help_imports_neither_torch_nor_nbgrader():
    done = run("autograder", "--help", cwd=ROOT, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "autograder.course" in done.stderr and "gradescope" in done.stdout
    assert not re.search(r"\| +(torch|nbgrader)$", done.stderr, re.MULTILINE)


@pytest.mark.slow
def test_demo(tmp_path):
    shown = run("autograder", "demo", cwd=tmp_path, env={"TMPDIR": str(tmp_path)}).stdout
    assert re.search(r"made-up-04 +100\n", shown) and "splits: crashed" in shown
    assert str(next(tmp_path.glob("*/reports/hw1/index.html"))) in shown


@pytest.mark.slow
def test_init_makes_a_course_and_overwrites_none(tmp_path):
    run("autograder", "init", "course", cwd=tmp_path)
    assert assignment_names(tmp_path / "course") == assignment_names(ROOT)
    assert "exists already" in run("autograder", "init", "course", cwd=tmp_path, ok=False).text
    assert " passed" in run("pytest", "tests/hidden/hw1", cwd=tmp_path / "course").stdout


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("grade hw9", "Choose from hw1"),
        ("grade hw1", "autograder collect hw1"),
        ("check hw1 nowhere", "'nowhere' does not exist"),
        ("grade hw1 --jobs 0", "--jobs"),
        ("export hw1 --to excel -o x", "'canvas'"),
        ("gradescope hw1 -o x.zip --json x", "add --rehearse"),
    ],
)
def test_mistakes_on_the_command_line_get_one_line(course, command, words):
    (line,) = run("autograder", *command.split(), cwd=course, ok=False).text.splitlines()
    assert words in line


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("points = 5", "pionts = 5", "`exercise[0].pionts`; use points"),
        ("points = 5", 'points = "5"', "`exercise[0].points`: expected"),
        ("points = 5", "points = -5", "`exercise[0].points`"),
        ("points = 5", "", "`exercise[0].points` is missing"),
        ("points = 5", "points = five", "line"),
        ("format = 1", "format = 2", "newer release"),
        ('id = "masks"', 'id = "splits"', "two exercises"),
        ('id = "masks"', 'id = "the masks"', "must be a Python name"),
        ('"UTC"', '"Mars/Base"', "'America/New_York'"),
        ("2027-02-01T23:59:00", "2027-02-01", "`deadline.due` must be a date and a time"),
    ],
)
def test_mistakes_in_the_settings_get_one_line(course, old, new, words):
    add_settings(course, '[deadline]\ndue = 2027-02-01T23:59:00\ntimezone = "UTC"')
    edit(course / "source/hw1/assignment.toml", old, new)
    with pytest.raises(KitError) as error:
        load_assignment(course, "hw1")
    assert re.fullmatch(r"source/hw1/assignment.toml: .*", str(error.value))
    assert words in str(error.value)


def test_settings_saved_on_windows(course):
    clean, file = load_assignment(course, "hw1"), course / "source/hw1/assignment.toml"
    file.write_text(file.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert load_assignment(course, "hw1") == clean


def test_the_engine_knows_no_exercise_and_gnnkit_knows_no_engine():
    exercises = [e for n in assignment_names(ROOT) for e in load_assignment(ROOT, n).exercises]
    names = {each.id for each in exercises if "_" in each.id}
    for file in [*ROOT.glob("autograder/**/*.py"), *ROOT.glob("gnnkit/*.py")]:
        text = file.read_text("utf-8")
        assert not names & set(re.findall(r"\w+", text)), file
        assert file.parent.name != "gnnkit" or "from autograder" not in text

"""Adding an assignment, dropping an exercise, and running a lesson."""

import shutil
import subprocess

import pytest
from helpers import ROOT, edit, run

from autograder.authoring.lesson import master_notebook
from autograder.authoring.lesson_run import check_lesson
from autograder.authoring.new_assignment import add_bundled, new_assignment
from autograder.authoring.new_course import new_course
from autograder.authoring.secrets import find_leaks
from autograder.course.settings import assignment_names, load_assignment
from autograder.errors import KitError


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A course whose `lab` is the new assignment, and a second exercise that is dropped."""
    root = tmp_path_factory.mktemp("authoring")
    new_course(root, only=["hw1"])
    new_assignment(root, "lab")
    for place in ["solutions/{}/masks.py", "source/{}/tests/test_masks.py"]:
        shutil.copy(root / place.format("hw1"), root / place.format("lab"))
    edit(root / "source/lab/assignment.toml", "title", 'dropped = ["masks"]\ntitle')
    edit(root / "source/lab/lesson.md", "### Wr", "```python\n# exercise: masks\n```\n\n### Wr")
    run("autograder", "build", "lab", cwd=root)
    return root


@pytest.mark.slow
def test_a_new_assignment_is_fit_for_release(built):
    shown = run("autograder", "verify", "lab", cwd=built).stdout
    assert shown.splitlines() == ["lab degrees: ok", "lab handout: ok", "lab lesson: ok"]
    assert not list((built / "assignments/lab").rglob("*masks*"))


@pytest.mark.slow
def test_a_lesson_that_raises_is_named_by_its_line(built, tmp_path):
    root = shutil.copytree(built, tmp_path / "course")
    edit(root / "source/lab/lesson.md", "import graphs", "import graphs\n1 / 0")
    (fault,) = check_lesson(load_assignment(root, "lab"))
    assert "source/lab/lesson.md, line 4, raises ZeroDivisionError" in fault


def test_the_authors_page_shows_what_new_writes(course):
    page = (ROOT / "docs/authors.md").read_text("utf-8")
    for name in new_assignment(course, "lab"):
        beginning = (course / name).read_text("utf-8").partition("\n\n\n# %% right")[0]
        assert f"`{name}`" in page and beginning in page


def test_adding_overwrites_nothing(course):
    add_bundled(course, "hw2")
    new_assignment(course, "hw10")
    assert assignment_names(course) == ["hw1", "hw2", "hw10"]
    assert (course / "assignments/hw2/hw2_support/__init__.py").exists()
    for add, name, complaint in [
        (add_bundled, "hw2", "has hw2 already"),
        (new_assignment, "hw1", "has hw1 already"),
        (add_bundled, "hw99", "comes with hw1, hw2"),
        (new_assignment, "../up", "a name like"),
    ]:
        with pytest.raises(KitError, match=complaint):
            add(course, name)


def test_a_dropped_exercise_leaves_the_lesson(course):
    edit(course / "source/hw1/assignment.toml", "title", 'dropped = ["bfs_layer"]\ntitle')
    hw1 = load_assignment(course, "hw1")
    code = "".join(cell.source for cell in master_notebook(hw1).cells if cell.cell_type == "code")
    assert "bfs_layer" not in code and "lazy_layer" in code
    assert sum(each.points for each in hw1.exercises) == 85
    edit(course / "source/hw1/assignment.toml", '["bfs_layer"]\ntitle', '["bfs"]\ntitle')
    with pytest.raises(KitError, match="bfs, which is no exercise"):
        load_assignment(course, "hw1")


def test_a_homework_may_show_an_earlier_ones_solution_only(course):
    for name in ("exam", "lab"):
        new_assignment(course, name)
    shown = {"notes.txt": (course / "solutions/hw1/splits.py").read_bytes()}
    assert not list(find_leaks(load_assignment(course, "lab"), shown))
    (leak,) = find_leaks(load_assignment(course, "exam"), shown)
    assert "solutions/hw1/splits.py" in leak


def test_git_leaves_out_what_the_commands_write_about_students(tmp_path):
    new_course(tmp_path, only=["hw1"])
    private = ["roster.csv", "submissions.zip", "marking.html", "marks.csv", "upload.csv"]
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    asked = ["git", "check-ignore", *private, "source/hw1/hw1_support/edges.csv"]
    assert subprocess.check_output(asked, cwd=tmp_path, text=True).split() == private

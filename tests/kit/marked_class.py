"""A small made-up class with every kind of answer that staff mark, and commands on its course."""

import contextlib
import csv
import io
import json
import re
import shutil
from base64 import b64encode

import pytest
from helpers import make_course
from PIL import Image, ImageDraw
from real_class import MARKUP, function, hand_in, notebook
from typer.testing import CliRunner

from autograder.book.records import read_standings
from autograder.cli import app
from autograder.course.settings import load_assignment

GUIDE = "Any fixed threshold fails at some degree."
RUBRIC = """- (2) Gives a graph on which it fails.
- (1) Gives a graph on which it works.
- (2) Says that a mean shrinks with the degree, and a maximum does not."""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="top.document.title=1"/>'
LONG_NAME = "Made-Up " + "Long " * 30 + "Name"


def command(course, *arguments):
    """What `autograder` prints, from this process. It raises the KitError of a refusal."""
    with contextlib.chdir(course):
        done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


def standings(course):
    return {each.student: each for each in read_standings(load_assignment(course, "hw1"))}


def read_csv(file):
    with file.open(encoding="utf-8-sig", newline="") as table:
        return list(csv.DictReader(table))


def course_with_rubric(root):
    """why_max has a rubric of three items, and test_leak has none."""
    lesson = make_course(root) / "source/hw1/lesson.md"
    text = lesson.read_text("utf-8")
    for id, region in [("why_max", f"{GUIDE}\n\n{RUBRIC}"), ("test_leak", "Labels stay out.")]:
        text = re.sub(rf'(?s)(written="{id}".*?\n).*?(\n<!-- #endregion)', rf"\1{region}\2", text)
    lesson.write_text(text, "utf-8")
    return root


def drawing(file_format):
    picture = Image.new("RGB", (260, 150), "white")
    pen = ImageDraw.Draw(picture)
    for leaf in [(x, y) for x in range(30, 231, 50) for y in (20, 130)]:
        pen.line([(130, 75), leaf], "grey", 2)
        pen.circle(leaf, 8, "crimson" if leaf == (30, 20) else "steelblue")
    pen.circle((130, 75), 11, "steelblue")
    buffer = io.BytesIO()
    picture.save(buffer, file_format)
    return buffer.getvalue()


def with_attachment(text):
    """As Jupyter stores a pasted picture."""
    book = json.loads(notebook(why_max=text)["hw1.ipynb"])
    (cell,) = (each for each in book["cells"] if each["source"] == text)
    cell["attachments"] = {"star.png": {"image/png": b64encode(drawing("PNG")).decode()}}
    return {"hw1.ipynb": json.dumps(book)}


def graded_class(root):
    course = course_with_rubric(root)
    star = r"A star gives $\frac{1}{11}$:" + "\n![star](attachment:star.png)\nAfter the picture."
    work = {
        "007": notebook(why_max="A star fails.", test_leak="=1+1"),
        "equal": notebook(why_max="A  star\nfails."),
        "picture": with_attachment(star),
        "scan": notebook() | {"scan-answers.pdf": drawing("PDF")},
        "markup": notebook(why_max=f"</template>{MARKUP}{SVG}")
        | {"a.svg": SVG, "b.html": f"<html>{MARKUP}</html>"},
        "odd-1": notebook(function("return 7 * H + 3")),
        "odd-2": notebook(function("scaled = H * 7", "return 3 + scaled")),
        "slip": notebook(function("return (H + A @ H) / 2")),
        "misnamed": {"lazy_layer.py": "def lazy(A, H):\n    return H + 41"},
        "long-1": notebook(why_max="word " * 5000 + "One end."),
        "long-2": notebook(why_max="word " * 5000 + "Another end."),
        "raises": notebook(function("return {}['made up']")),
        "held": notebook(function("import not_installed", "return not_installed.lazy(A, H)")),
    }
    for student, files in work.items():
        hand_in(course / "submitted" / student / "hw1", files)
    names = {student: f"Made-Up {student.title()}" for student in work} | {"odd-1": LONG_NAME}
    rows = "".join(f"{student},{name}\n" for student, name in names.items())
    (course / "roster.csv").write_text(f"id,name\n{rows}")
    command(course, "grade", "hw1", "--jobs", "1")
    return course


@pytest.fixture
def class_to_mark(tmp_path, tmp_path_factory):
    """A copy of the class, which is graded only once."""
    original = tmp_path_factory.getbasetemp() / "class-to-mark"
    if not (original / "gradebook.db").exists():
        graded_class(original)
    return shutil.copytree(original, tmp_path / "course")

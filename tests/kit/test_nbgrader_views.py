"""nbgrader's own views show the standings."""

import csv

import pytest
from helpers import grade_by_hand
from nbgrader.api import Gradebook
from nbgrader.apps import ExportApp, NbGraderAPI
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import notebook_hash
from small_course import NEEDS_A_GPU, SmallCourse, use_stand_in
from traitlets.config import Config

from autograder.book.converters import configure
from autograder.records.rulings import ruling_on


@pytest.fixture
def course(tmp_path, monkeypatch):
    use_stand_in(monkeypatch)
    return SmallCourse(tmp_path / "course")


@pytest.fixture
def api(course, tmp_path):
    config = Config()
    configure(config, course.root)
    config.CourseDirectory.course_id = "gnn"
    config.Exchange.root = str(tmp_path / "exchange")
    (tmp_path / "exchange/gnn").mkdir(parents=True)
    return NbGraderAPI(CourseDirectory(config=config), config=config)


@pytest.mark.parametrize("time", [None, "2027-02-01 13:00:00.000000 JST"])
def test_one_who_resubmitted_needs_autograding_until_graded(course, api, time):
    for student in ("a", "b"):
        course.hand_in(student, time=time and time.replace("13:", "12:"))
    course.grade()
    for student in ("a", "b"):
        course.hand_in(student, text="More.", time=time)
    course.grade("a")
    assert api.get_autograded_students("hw1") == {"a"}
    course.grade("b")
    assert api.get_autograded_students("hw1") == {"a", "b"}


def test_only_feedback_on_current_work_from_the_exchange_is_released(course, api, tmp_path):
    course.hand_in("collected")
    for student in ("current", "replaced"):
        course.hand_in(student, files={"submission_secret.txt": student})
    course.grade()
    assert api.generate_feedback("hw1")["success"]
    course.hand_in("replaced", text="More.", files={"submission_secret.txt": "second"})
    outcome = api.release_feedback("hw1")
    assert outcome["success"] and "collected did not hand in through the exchange" in outcome["log"]
    released = [file.stem for file in tmp_path.glob("exchange/gnn/feedback/*")]
    assert released == [notebook_hash(secret="current", notebook_id="hw1")]


def test_nbgraders_export_has_the_totals_of_the_standings(course, api, tmp_path):
    course.hand_in("late", text="Because.", time="2027-02-02 12:00 UTC")
    course.hand_in("held", NEEDS_A_GPU)
    course.hand_in("excused")
    course.grade()
    grade_by_hand(course.root, "late", "why_max", 5)
    with ruling_on(course.hw, ["late", "excused"]) as rulings:
        rulings["late"].bonus, rulings["excused"].is_excused = 2, True
    app = ExportApp(config=api.config, coursedir=api.coursedir)
    with Gradebook(api.coursedir.db_url, "gnn") as book:
        app.plugin_class(parent=app, to=str(tmp_path / "grades.csv")).export(book)
    rows = csv.DictReader((tmp_path / "grades.csv").read_text().splitlines())
    scores = {row["student_id"]: row["score"] for row in rows}
    assert scores == {"late": "11.0", "held": "", "excused": ""}

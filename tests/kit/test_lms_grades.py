"""From a download to the grades that are uploaded, through the real records."""

import csv

import pytest
from downloads import canvas_gradebook, canvas_zip, moodle_files, write_folder, write_zip
from small_course import RIGHT, WRONG, SmallCourse, use_stand_in

from autograder.book.records import read_standings
from autograder.lms.collect import collect
from autograder.lms.export import export, take_in_template


@pytest.fixture
def course(tmp_path, monkeypatch):
    use_stand_in(monkeypatch)
    return SmallCourse(tmp_path / "course")


def uploaded(course, to, key, grade, template=None):
    output = course.root / "upload.csv"
    take_in_template(course.hw, to, template)
    export(course.hw, read_standings(course.hw), to, output, template)
    with output.open(newline="", encoding="utf-8") as file:
        return {row[key]: row[grade] for row in csv.DictReader(file) if row[key]}


def test_moodle_groups_are_marked_once_and_a_draft_is_not_uploaded(course, tmp_path):
    rows = [
        (1, "Ada", "Submitted for grading", "Owls"),
        (2, "Bo", "Submitted for grading", "Owls"),
        (3, "Cy", "Submitted for grading", "Larks"),
        (4, "Di", "Draft (not submitted)", "Wrens"),
    ]
    worksheet = "Identifier,Full name,Status,Group,Grade\n"
    worksheet += "".join("Participant {},{},{},{},\n".format(*row) for row in rows)
    write_folder(course.root, {"roster.csv": worksheet})
    work = {
        ("Owls", 3): {"hw1.ipynb": course.notebook(RIGHT, "The largest value wins.")},
        ("Larks", 1): {"hw1.ipynb": course.notebook(WRONG)},
        ("Wrens", 2): {"hw1.ipynb": course.notebook(RIGHT)},
    }
    collect(course.hw, write_zip(tmp_path / "m.zip", moodle_files(work)))
    course.grade()
    assert uploaded(course, "moodle", "Full name", "Grade") == {"Cy": "1"}
    course.mark("bo-2", "why_max", 3)
    assert uploaded(course, "moodle", "Full name", "Grade") == {"Ada": "8", "Bo": "8", "Cy": "1"}


def test_a_canvas_upload_has_the_whole_group_and_spares_an_excusal(course, tmp_path):
    work = dict.fromkeys(["11", "13"], {"hw1.ipynb": course.notebook()})
    collect(course.hw, canvas_zip(tmp_path / "c.zip", work))
    write_folder(course.root, {"groups.csv": "id,group\n11,Owls\n12,Owls\n"})
    course.grade()
    gradebook = canvas_gradebook(["11", "12", "13"], points="")
    gradebook = gradebook.replace("sample13,Graphs,4.00,", "sample13,Graphs,4.00,EX")
    template = write_folder(tmp_path, {"gradebook.csv": gradebook}) / "gradebook.csv"
    assert uploaded(course, "canvas", "ID", "Homework 1 (901)", template) == {"11": "5", "12": "5"}
    assert course.standings()["13"].state == "excused"


def test_a_resubmitted_module_costs_no_written_answer_or_its_mark(course, tmp_path):
    first = {"hw1.ipynb": course.notebook(WRONG, "The largest value wins.")}
    collect(course.hw, canvas_zip(tmp_path / "1.zip", {"11": first}))
    course.grade()
    course.mark("11", "why_max", 3)
    second = {"11": {"by_hand.py": RIGHT}}
    done = collect(course.hw, canvas_zip(tmp_path / "2.zip", second, first_upload=8000))
    assert done.remarks == [("11", "earlier files still count: hw1.ipynb")]
    course.grade()
    assert course.standings()["11"].scores["why_max"] == 3

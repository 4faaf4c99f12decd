"""A mark belongs to what was marked, and counts for a whole group."""

import json
import shutil

import pytest
from helpers import edit, grade_by_hand, gradebook_rows
from nbgrader.api import Gradebook, MissingEntry
from small_course import NEEDS_A_GPU, RIGHT, WRONG, SmallCourse, StandIn, use_stand_in

from autograder.book.records import accept, enter_marks
from autograder.errors import KitError
from autograder.records.marks import Mark
from gnnkit.result import ExerciseResult


@pytest.fixture
def course(tmp_path, monkeypatch):
    use_stand_in(monkeypatch)
    return SmallCourse(tmp_path)


@pytest.mark.parametrize("name", ["answers.md", "scan.pdf"])
@pytest.mark.parametrize("deleted", [[], ["results", "autograded"]])
def test_a_replaced_answer_waits_and_an_unchanged_one_keeps_its_mark(course, name, deleted):
    for student in ("changed", "same"):
        course.hand_in(
            student, files={name: "A star.", "layer.py": "def mean_layer(A, H): return H"}
        )
    course.grade()
    for student in ("changed", "same"):
        grade_by_hand(course.root, student, "why_max", 4)
    for folder in deleted:
        shutil.rmtree(course.root / folder)
    course.hand_in("changed", files={name: "A path."})
    course.hand_in("same", WRONG, files={name: "A star."})
    assert "waiting  changed: why_max changed after it was graded by hand" in course.grade()
    assert course.totals() == {"changed": None, "same": 7}
    assert gradebook_rows(course.root)["changed", "why_max"] == (None, 4, 1)

    course.hand_in("changed", files={name: "A star."})
    course.grade()
    assert course.totals()["changed"] == 11


def test_a_mark_typed_before_new_work_is_graded_is_for_the_old_work(course):
    course.hand_in("s1", text="Old.")
    course.grade()
    course.hand_in("s1", text="New.")
    grade_by_hand(course.root, "s1", "why_max", 4)
    course.grade()
    assert course.standings()["s1"].parts["why_max"].state == "stale"
    grade_by_hand(course.root, "s1", "why_max", 4)
    assert course.totals() == {"s1": 9}


def test_a_formgrader_page_of_replaced_work_cannot_save(course):
    course.hand_in("s1", text="Old.")
    course.grade()
    with Gradebook(f"sqlite:///{course.root}/gradebook.db", "gnn") as book:
        cells = "why_max", "by_hand_check"
        replaced, same = (book.find_grade(cell, "hw1", "hw1", "s1").id for cell in cells)
        book.db.commit()
        course.hand_in("s1", text="New.")
        course.grade()
        assert book.find_grade_by_id(same).auto_score == 5
        with pytest.raises(MissingEntry):
            book.find_grade_by_id(replaced)


def test_marks_keep_their_share_of_new_points(course):
    course.hand_in("s1", WRONG, "Because.")
    course.grade()
    course.mark("s1", "by_hand", 5)
    course.mark("s1", "why_max", 1)
    edit(course.settings, "points = 5", "points = 90")
    course.set_question_points(3)
    assert course.totals() == {"s1": None}
    assert "rescaled by_hand: from 5 to 90 points" in course.grade()
    assert course.totals() == {"s1": 90.6}
    assert "by_hand was rescaled from 5 of 5" in course.standings()["s1"].notes
    for points in (0, 5):
        course.set_question_points(points)
        course.grade()
    assert course.totals() == {"s1": 91}


def test_what_staff_entered_is_neither_dropped_nor_counted_above_the_maximum(course):
    course.hand_in("s1", text="Because.")
    course.grade()
    grade_by_hand(course.root, "s1", "why_max", 50)
    assert course.standings()["s1"].reasons == ["why_max has 50 points, of at most 5"]
    grade_by_hand(course.root, "s1", "why_max", None, "See me.")
    edit(course.handout, '"why_max"', '"why"')
    with pytest.raises(KitError, match="why_max is no longer in hw1"):
        course.grade()


def test_faulty_marks_are_refused_and_the_others_go_in(course):
    for student in ("changed", "twice", "good"):
        course.hand_in(student, text=f"By {student}.")
    course.grade()
    seen = {student: each.parts["why_max"].seen for student, each in course.standings().items()}
    course.hand_in("changed", text="Another.")
    course.grade()
    faulty = [
        Mark("changed", "why_max", 1, None, seen["changed"]),
        Mark("twice", "why_max", 1, None, seen["twice"]),
        Mark("twice", "why_max", 2, None, seen["twice"]),
        Mark("nobody", "why_max", 1, None, seen["good"]),
        Mark("good", "why_not", 1, None, seen["good"]),
        *(Mark("good", "why_max", score, None, seen["good"]) for score in (-1, 6, float("nan"))),
    ]
    good = [Mark("good", "why_max", *said, seen["good"]) for said in [(3, None), (None, "Fine.")]]
    assert {mark for mark, _ in enter_marks(course.hw, faulty + good)} == set(faulty)
    assert course.totals() == {"changed": None, "good": 8, "twice": None}
    assert course.standings()["good"].comments == {"why_max": "Fine."}


@pytest.mark.parametrize("on_the_page", [False, True])
def test_an_acceptance_goes_stale_and_pins_no_score(course, monkeypatch, on_the_page):
    for student in ("changed", "same"):
        course.hand_in(student, NEEDS_A_GPU)
    assert "waiting  changed, same: staff must look at by_hand" in course.grade()
    assert gradebook_rows(course.root)["same", "by_hand_check"] == (0, None, 1)
    for student in ("changed", "same"):
        if on_the_page:
            course.mark(student, "by_hand", 0)
        else:
            assert accept(course.hw, [student]) == {(student, "by_hand"): 0}
    assert course.totals() == {"changed": 0, "same": 0}
    assert gradebook_rows(course.root)["same", "by_hand_check"] == (0, None, 0)

    course.hand_in("changed", NEEDS_A_GPU, files={"helper.py": "x = 1"})
    course.grade()
    assert course.totals() == {"changed": None, "same": 0}
    monkeypatch.setattr(StandIn, "_grade", lambda *_: ExerciseResult(5, 5, "passed"))
    course.grade()
    assert course.standings()["same"].scores["by_hand"] == 5


def test_grade_tells_of_a_question_that_was_added_afterwards(course):
    course.hand_in("ann")
    assert "added" not in course.grade()
    edit(course.handout, '"why_max"', '"why_sum"')
    assert "added    why_sum: 5 points" in course.grade()


def test_one_marking_serves_a_group(course):
    (course.root / "groups.csv").write_text("id,group\nann,team\nbob,team\n")
    course.hand_in("ann", text="Because.")
    course.hand_in("alone", text="Because.")
    course.grade()
    grade_by_hand(course.root, "bob", "why_max", 4, "Good.")
    assert course.totals() == {"alone": None, "ann": 9, "bob": 9}
    assert course.standings()["ann"].comments == {"why_max": "Good."}
    course.grade()
    assert gradebook_rows(course.root)["ann", "why_max"] == (4, None, 0)

    grade_by_hand(course.root, "ann", "why_max", 2)
    assert course.standings()["bob"].reasons == ["why_max has different marks within the group"]
    course.mark("ann", "why_max", 3)
    assert course.totals() == {"alone": None, "ann": 8, "bob": 8}
    course.hand_in("ann", RIGHT, "Otherwise.")
    course.grade()
    assert set(course.totals().values()) == {None}


def test_a_gradebook_from_a_backup_brings_no_mark_onto_newer_work(course):
    course.hand_in("s1", text="Old.")
    course.grade()
    course.mark("s1", "why_max", 4)
    backup = (course.root / "gradebook.db").read_bytes()
    course.hand_in("s1", text="New.")
    course.grade()
    (course.root / "gradebook.db").write_bytes(backup)
    assert course.standings()["s1"].state == "ungraded"
    assert "0 graded" in course.grade()
    assert course.standings()["s1"].parts["why_max"].state == "stale"


def test_a_replaced_picture_makes_a_mark_stale_and_a_mended_lesson_does_not(course):
    def hand_in(student, picture):
        notebook = json.loads(course.notebook(text="![star](attachment:star.png)"))
        for cell in notebook["cells"]:
            if "attachment:" in cell["source"]:
                cell["attachments"] = {"star.png": {"image/png": picture}}
        course.hand_in(student, files={"hw1.ipynb": json.dumps(notebook)})

    course.hand_in("blank")
    for student in ("changed", "same"):
        hand_in(student, "AAAA")
    course.grade()
    for student in ("changed", "same"):
        course.mark(student, "why_max", 4)
    hand_in("changed", "BBBB")
    edit(course.handout, "what its neighbours know", "all that its neighbours know")
    assert course.totals() == {"blank": 5, "changed": None, "same": 9}
    course.grade()
    assert course.totals() == {"blank": 5, "changed": None, "same": 9}

"""The marking page, in a real browser."""

import json
import shutil

import pytest
from marked_class import (  # noqa: F401
    GUIDE,
    class_to_mark,
    command,
    course_with_rubric,
    read_csv,
    standings,
)
from real_class import MARKUP, hand_in

pytestmark = pytest.mark.slow


@pytest.fixture
def course(class_to_mark, page):  # noqa: F811
    command(class_to_mark, "marks", "hw1", "-o", "marks.html")
    page.goto((class_to_mark / "marks.html").as_uri())
    return class_to_mark


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def go_to(page, question, student):
    page.locator("#questions button", has_text=question).click()
    for square in page.locator("#strip button").all():
        square.click()
        if f"Made-Up {student.title()}" in page.locator("#answer .named").first.text_content():
            return
    raise AssertionError(f"{student} is not under {question}")


def saved(page, file):
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(file)
    return file


def test_answers_are_shown_as_written_without_names_and_run_nothing(course, page):
    title = page.title()
    go_to(page, "why_max", "picture")
    text = page.inner_text("body")
    assert GUIDE in text and "Describe a graph" in text and "After the picture." in text
    assert page.locator("#answer mfrac").is_visible()
    page.wait_for_selector("#answer img")
    assert page.locator("#answer img").evaluate("image => image.naturalWidth") == 260

    go_to(page, "why_max", "scan")
    assert page.locator("#answer a.pdf").is_visible()
    assert "scan" not in page.inner_text("body").lower()
    go_to(page, "masks", "scan")
    assert "document 1 may hold" in page.inner_text("#answer .notice")
    assert "scan" not in page.inner_text("body").lower()
    press(page, "n")
    assert "Made-Up Scan" in page.inner_text("body")

    go_to(page, "lazy_layer", "misnamed")
    page.get_by_text("All the code").click()
    assert "return H + 41" in page.inner_text("#answer")

    go_to(page, "why_max", "markup")
    assert f"</template>{MARKUP}<svg" in page.inner_text("#answer .written")
    assert page.locator("#answer :is(script, svg, iframe)").count() == 0
    assert page.title() == title


def test_marks_from_the_keyboard_outlive_the_tab_and_reach_the_gradebook(course, page):
    go_to(page, "why_max", "equal")
    assert "marked once for 2 students" in page.inner_text("#position")
    press(page, "1", "2", "3", "2", "c")
    page.keyboard.type('- "a" fails,\n- 1 works')
    page.reload()
    assert page.input_value("#score") == "4"
    assert [box.is_checked() for box in page.locator("#rubric input").all()] == [True, False, True]

    go_to(page, "test_leak", "007")  # it has no rubric, so digits are the score
    press(page, "9", "Enter")
    assert page.input_value("#score") == "9"  # too much: the page stays
    press(page, "Backspace", "2", ".", "5", "Enter")
    go_to(page, "lazy_layer", "odd-2")
    press(page, "s", "6", "Enter")
    go_to(page, "lazy_layer", "held")
    assert "not_installed" in page.inner_text("#answer .notice")
    press(page, "a")

    page.goto("about:blank")
    page.goto((course / "marks.html").as_uri())
    file = saved(page, course / "saved.csv")
    assert "entered: 6. Left out: 0." in command(course, "marks", "hw1", "--import", file)
    now = standings(course)
    for student in ("007", "equal"):
        part = now[student].parts["why_max"]
        assert (part.score, part.comment) == (4, '- "a" fails,\n- 1 works')
    assert now["007"].scores["test_leak"] == 2.5
    assert [now[each].scores["lazy_layer"] for each in ("odd-1", "odd-2", "held")] == [6, 6, 0]
    assert now["held"].state == "graded"


def test_one_key_accepts_what_a_document_holds_and_nothing_else(course, page):
    before = standings(course)["scan"]
    held = [id for id, part in before.parts.items() if part.state == "held"]
    go_to(page, "splits", "scan")
    press(page, "s", "3", "Escape")
    go_to(page, "masks", "scan")
    assert f"Accept all {len(held) - 1} held" in page.inner_text("#accept-all")
    press(page, "e")
    assert page.locator("#accept-all").is_hidden()

    rows = read_csv(saved(page, course / "saved.csv"))
    assert {row["student"] for row in rows} == {"scan"}
    command(course, "marks", "hw1", "--import", "saved.csv")
    scan = standings(course)["scan"]
    assert [id for id, part in scan.parts.items() if part.is_waiting] == ["why_max", "test_leak"]
    assert scan.raw_score == before.raw_score + 3


def written_answer(number, text):
    """A notebook with one written answer, and no code to grade."""
    metadata = {"nbgrader": {"grade_id": "why_max", "solution": True}}
    cell = {"cell_type": "markdown", "metadata": metadata, "source": f"Answer {number}: {text}"}
    book = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return {"hw1.ipynb": json.dumps(book)}


def test_two_tas_mark_250_students_while_one_resubmits(tmp_path, page):
    course = course_with_rubric(tmp_path / "course")
    for number in range(250):
        hand_in(course / f"submitted/s{number}/hw1", written_answer(number, r"$\frac{1}{11}$"))
    command(course, "grade", "hw1", "--jobs", "1")
    command(course, "marks", "hw1", "-o", "marks.html")
    ticks = {0: "0", 1: "2", 2: "1", 3: "12", 4: "13", 5: "f"}  # by the score that they give

    files = []
    for ta, first in (("one", 0), ("other", 125)):
        laptop = page.context.browser.new_context()
        tab = laptop.new_page()
        copy = shutil.copy(course / "marks.html", tmp_path / f"{ta}.html")
        tab.goto(copy.as_uri())
        tab.locator("#strip button").nth(first).click()
        for count in range(125):
            if count == 60:
                tab.close()
                tab = laptop.new_page()
                tab.goto(copy.as_uri())
            number = int(tab.inner_text("#answer .written").split()[1].rstrip(":"))
            tab.keyboard.type(f"{ticks[number % 6]}\n")
        files.append(saved(tab, tmp_path / f"{ta}.csv"))
        laptop.close()

    hand_in(course / "submitted/s41/hw1", written_answer(41, "on second thoughts, a star."))
    command(course, "grade", "hw1", "--jobs", "1")
    shown = command(course, "marks", "hw1", "--import", *files)
    assert "left out  s41, why_max" in shown and "entered: 249. Left out: 1." in shown
    command(course, "export", "hw1", "-o", "grades.csv")
    totals = {row["student"]: row["total"] for row in read_csv(course / "grades.csv")}
    assert totals == {f"s{number}": str(number % 6) for number in range(250)} | {"s41": ""}
    command(course, "marks", "hw1", "-o", "rest.csv")
    assert [row["student"] for row in read_csv(course / "rest.csv")] == ["s41"]

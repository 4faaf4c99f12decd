"""The class report, each student's page and the formgrader, in a real browser."""

import os
import re
import subprocess

import pytest
from helpers import BIN, grade_by_hand
from marked_class import GUIDE, RUBRIC, class_to_mark, command  # noqa: F401
from real_class import MARKUP

from autograder.storage import files_under

pytestmark = pytest.mark.slow


@pytest.fixture
def course(class_to_mark):  # noqa: F811
    grade_by_hand(class_to_mark, "scan", "why_max", 4, "**Good**\nbut $x^2$")
    command(class_to_mark, "report", "hw1")
    return class_to_mark


def section(page, heading):
    return page.locator(f"h2:has-text('{heading}') + table")


def test_the_class_report(course, page):
    page.goto((course / "reports/hw1/index.html").as_uri())
    assert "Of 13 students: 4 final, 9 waiting for staff." in page.inner_text("body")
    assert "lazy_layer: KeyError" in section(page, "crashed").inner_text()
    held = section(page, "Waiting").locator("tr", has_text="Made-Up Held")
    assert "not_installed" in held.inner_text()
    alike = section(page, "grouped by behaviour").locator("tr", has_text="Made-Up Odd-2")
    assert alike.get_by_role("link").count() == 2

    everyone = page.locator(".wide")
    state, automatic = everyone.locator("tr", has_text="Equal").locator("td").all_inner_texts()[1:3]
    assert state == "waiting" and float(automatic) > 0
    assert everyone.locator("td").first.bounding_box()["width"] < 300  # beside a very long name
    everyone.get_by_role("link", name="Made-Up Scan").click()
    page.locator(".student:target summary", has_text="each file").click()
    assert re.search(r"scan-answers.pdf\s+for staff to read", page.inner_text("body"))


def test_a_students_page(course, page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((course / "reports/hw1/students/scan.html").as_uri())
    text = page.inner_text("body")
    assert "Describe a graph" in text and "No answer was found" not in text
    assert re.search(r"why_max\s+4 of 5", text) and re.search(r"test_leak\s+not marked yet", text)
    assert page.locator(".notice :is(strong, br, msup)").count() == 3
    for student in ("scan", "markup", "odd-1", "picture"):
        page.goto((course / f"reports/hw1/students/{student}.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_score_that_staff_changed_is_the_only_one_shown(course):
    file, deduction = course / "reports/hw1/students/slip.html", r"-[\d.]+ points"
    assert re.search(deduction, file.read_text("utf-8"))
    grade_by_hand(course, "slip", "lazy_layer_check", 13.5)
    command(course, "report", "hw1")
    text = file.read_text("utf-8")
    assert "13.5 of 15" in text and "Likely mistake" in text and not re.search(deduction, text)


def test_nothing_that_students_may_get_holds_the_guide(course):
    for folder in ("autograded", "reports"):
        text = b"".join(files_under(course / folder, course).values()).decode()
        assert "A star fails." in text
        assert GUIDE not in text and RUBRIC.split("(2) ")[-1] not in text


@pytest.fixture
def jupyter(course, tmp_path):
    """Its address, with a token."""
    options = ["--ip=127.0.0.1", "--port=0", "--allow-root", "--no-browser"]
    environment = os.environ | {"PATH": f"{BIN}:{os.environ['PATH']}", "HOME": str(tmp_path)}
    with subprocess.Popen(
        [BIN / "jupyter-lab", *options],
        cwd=course,
        env=environment,
        stderr=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            found = (re.search(r"(http://127\S+)/lab\?(token=\w+)", line) for line in server.stderr)
            yield next(filter(None, found)).groups()
        finally:
            server.kill()


def test_the_report_and_the_formgrader_in_jupyterlab(course, jupyter, page):
    address, token = jupyter
    page.set_default_timeout(60_000)
    page.goto(f"{address}/lab/tree/reports/hw1/index.html?{token}")
    report = page.frame_locator(".jp-HTMLViewer iframe")
    report.get_by_role("link", name="Made-Up Picture").first.click()
    report.get_by_text("After the picture.").wait_for()
    report.get_by_role("link", name="Back to the class").click()
    report.get_by_text("Pass rate").wait_for()

    def open_in_formgrader(student):
        listing = f"{address}/formgrader/api/submitted_notebooks/hw1/hw1?{token}"
        (entry,) = (each for each in page.request.get(listing).json() if each["student"] == student)
        page.goto(f"{address}/formgrader/submissions/{entry['id']}/")
        return page.inner_text("body")

    text = open_in_formgrader("picture")
    assert "After the picture." in text and text.count(GUIDE) == 1
    assert page.locator("img[alt=star]").evaluate("image => image.naturalWidth") == 260
    assert "Picture" in page.locator("a.name-shown").text_content()
    assert "One end." in open_in_formgrader("long-1")
    open_in_formgrader("scan")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this .pdf file").click()
    handed_in = course / "submitted/scan/hw1/scan-answers.pdf"
    assert download.value.path().read_bytes() == handed_in.read_bytes()
    assert MARKUP in open_in_formgrader("markup") and page.title() == "hw1"

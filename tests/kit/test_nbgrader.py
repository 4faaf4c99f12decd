"""The real nbgrader, set up by the course's nbgrader_config.py."""

import csv
import inspect
import os
import socket
import subprocess
import time
import urllib.request
from contextlib import suppress

import pytest
from helpers import BIN, add_settings, edit, grade, gradebook_rows, make_course, run, solved
from real_class import HANDOUT, MARKUP, RIGHT, function, hand_in, modules, notebook

from autograder.authoring.secrets import find_leaks
from autograder.book.commands import SEAMS
from autograder.course.settings import load_assignment
from autograder.storage import files_under

SUM_NOT_MEAN = function("return (H + A @ H) / 2")


@pytest.mark.parametrize(("module", "subclass"), SEAMS)
def test_the_seam_has_not_moved(module, subclass):
    assert issubclass(subclass, getattr(module, subclass.__name__))
    assert f"= {subclass.__name__}(coursedir=self.coursedir, parent=self)" in inspect.getsource(
        module
    )


@pytest.mark.slow
def test_the_whole_cycle_through_an_exchange(tmp_path):
    course, home = make_course(tmp_path / "course", quick=False), tmp_path / "student"
    (exchange := tmp_path / "exchange").mkdir()
    shared = (
        f"c.Exchange.root = {str(exchange)!r}\nc.Exchange.cache = {str(tmp_path / 'cache')!r}\n"
    )
    with (course / "nbgrader_config.py").open("a") as config:
        config.write(shared)
    hand_in(
        home,
        {"nbgrader_config.py": f"c = get_config()\nc.CourseDirectory.course_id = 'gnn'\n{shared}"},
    )
    add_settings(
        course, '[deadline]\ndue = 2020-01-01T00:00:00\ntimezone = "UTC"\npercent_per_day = 0'
    )

    (course / "assignments/hw1/lazy_layer.py").unlink()
    run("nbgrader", "generate_assignment", "hw1", "--force", cwd=course)
    assert files_under(course / "assignments/hw1", course / "assignments/hw1") == files_under(
        HANDOUT, HANDOUT
    )
    run("nbgrader", "release_assignment", "hw1", cwd=course)
    run("nbgrader", "fetch_assignment", "hw1", cwd=home)
    right_for_small_graphs = function(f"return {RIGHT} if len(A) < 2000 else H")
    work = notebook(
        right_for_small_graphs, bfs_layer="def bfs_layer(A, h):\n    return (h + A @ h).clip(0, 1)"
    )
    hand_in(
        home / "hw1",
        work | {"mean_layer.py": "def mean_layer(A, H, W=1, B=1):\n    return W * A @ H + B * H"},
    )
    report = run("nbgrader", "validate", "hw1/hw1.ipynb", cwd=home).text
    assert "FAILED ON 8 CELL" in report  # six exercises and two written questions
    assert "not divided by their number" in " ".join(report.split())
    run("nbgrader", "submit", "hw1", cwd=home)
    (inbound,) = (exchange / "gnn/inbound").iterdir()
    (inbound / "masks.py").unlink()
    (inbound / "masks.py").symlink_to(course / "solutions/hw1/masks.py")
    run("nbgrader", "collect", "hw1", cwd=course)
    run("nbgrader", "autograde", "hw1", cwd=course)
    scores = {cell: row[0] for (_, cell), row in gradebook_rows(course).items() if row[0]}
    assert scores == {"mean_layer_check": 5, "lazy_layer_check": 14, "bfs_layer_check": 15}

    run("nbgrader", "generate_feedback", "hw1", cwd=course)
    run("nbgrader", "release_feedback", "hw1", cwd=course)
    run("nbgrader", "fetch_feedback", "hw1", cwd=home)
    (feedback,) = home.glob("hw1/feedback/*/hw1.html")
    assert "not divided by their number" in feedback.read_text() and "<svg" in feedback.read_text()
    run("nbgrader", "export", cwd=course)
    (row,) = csv.DictReader((course / "grades.csv").open())
    assert (float(row["score"]), float(row["max_score"])) == (34, 110)

    run("autograder", "report", "hw1", cwd=course)
    (inbound / "masks.py").unlink()
    for received in (home, exchange, course / "feedback", course / "reports"):
        files = files_under(received, received)
        assert files and not list(find_leaks(load_assignment(course, "hw1"), files))


@pytest.mark.slow
def test_other_assignments_are_left_to_nbgrader(course):
    book = '{"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}'
    hand_in(course / "source/plain", {"plain.ipynb": book, "data.txt": "copied"})
    run("nbgrader", "generate_assignment", "plain", cwd=course)
    assert (course / "assignments/plain/data.txt").read_text() == "copied"


@pytest.fixture
def formgrader(course):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = [
        "--ip=127.0.0.1",
        f"--port={port}",
        "--allow-root",
        "--IdentityProvider.token=made-up",
    ]
    environment = os.environ | {"PATH": f"{BIN}:{os.environ['PATH']}"}
    server = subprocess.Popen([BIN / "jupyter-server", *options], cwd=course, env=environment)
    address = f"http://127.0.0.1:{port}"
    for _ in range(600):
        with suppress(OSError), urllib.request.urlopen(f"{address}/api"):
            break
        time.sleep(0.2)
    yield address
    server.terminate()
    server.wait()


@pytest.mark.slow
def test_a_ta_grades_in_the_formgrader(course, formgrader, page):
    work = notebook(SUM_NOT_MEAN, why_max=MARKUP) | {"masks.py": solved("masks")}
    hand_in(course / "submitted/s1/hw1", work)
    page.set_default_timeout(60_000)
    page.goto(f"{formgrader}/login?next=/formgrader/manage_submissions/hw1")
    page.locator("#password_input").fill("made-up")
    page.locator("#login_submit").click()
    page.locator("td.autograde a").click()
    page.locator("#success-modal").wait_for()
    assert gradebook_rows(course)["s1", "masks_check"][0] == 10
    assert gradebook_rows(course)["s1", "why_max"] == (None, None, 1)

    page.goto(f"{formgrader}/formgrader/gradebook/hw1/hw1")
    page.get_by_role("link", name="Submission #1").click()
    page.wait_for_function("document.querySelector('#masks_check')?.placeholder == '10'")
    text = page.inner_text("body")
    assert "labelled = torch.zeros" in text and "not divided by their number" in text
    assert MARKUP in text and page.title() != "owned"
    for field, value in [("#why_max", "3.5"), ("#why_max-comment", "Name the graph.")]:
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.fill(field, value)
            page.locator(field).blur()

    hand_in(course / "submitted/s1/hw1", modules(solved("lazy_layer")))
    assert grade(course)["s1"]["score"] == 40
    run("nbgrader", "autograde", "hw1", "--force", cwd=course)
    assert gradebook_rows(course)["s1", "why_max"] == (None, 3.5, 0)
    page.reload()
    page.wait_for_function("document.querySelector('#why_max-comment').value == 'Name the graph.'")

    edit(
        course / "submitted/s1/hw1/hw1.ipynb",
        "<script>document.title='owned'</script><img src=x onerror=\\\"document.title='owned'\\\">",
        "New.",
    )
    grade(course)
    assert gradebook_rows(course)["s1", "why_max"] == (None, 3.5, 1)

"""nbgrader's exchange as on a shared server: the instructor and each student are Unix users."""

import os
import pwd
import tempfile
from pathlib import Path

import pytest
from helpers import make_course, run
from real_class import hand_in, notebook
from run_as import USERS

from autograder.book.records import read_standings
from autograder.course.settings import load_assignment

RUN_AS = Path(__file__).with_name("run_as.py")
INSTRUCTOR, STUDENT, CLASSMATE = "daemon", "bin", "nobody"


@pytest.fixture
def server():
    accounts = {each.pw_name: each.pw_uid for each in pwd.getpwall()}
    if os.geteuid() != 0 or not USERS.items() <= accounts.items():
        pytest.skip("needs root, and three system accounts")
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:  # other users cannot reach tmp_path
        os.chmod(folder, 0o755)
        yield Path(folder)


@pytest.mark.slow
def test_work_and_feedback_reach_only_their_owners(server):
    def as_user(user, *command, ok=True):
        return run("python", RUN_AS, user, "--", *command, cwd=server / user, ok=ok)

    def is_refused(user, *command):
        return "Permission denied" in as_user(user, *command, ok=False).text

    course, home, exchange = make_course(server / INSTRUCTOR), server / STUDENT, server / "exchange"
    settings = f"c.Exchange.root = {str(exchange)!r}\nc.CourseDirectory.course_id = 'gnn'\n"
    with (course / "nbgrader_config.py").open("a") as config:
        config.write(settings)
    hand_in(home, {"nbgrader_config.py": f"c = get_config()\n{settings}"})
    modes = {course: 0o700, home: 0o700, server / CLASSMATE: 0o700, exchange: 0o777}
    for folder, mode in modes.items():
        folder.mkdir(exist_ok=True)
        folder.chmod(mode)

    as_user(INSTRUCTOR, "nbgrader", "release_assignment", "hw1")
    as_user(STUDENT, "nbgrader", "fetch_assignment", "hw1")
    hand_in(home / "hw1", notebook(why_max="A star fails."))
    as_user(STUDENT, "nbgrader", "submit", "hw1")
    assert is_refused(CLASSMATE, "ls", exchange / "gnn/inbound")

    assert "cheating" not in as_user(INSTRUCTOR, "nbgrader", "collect", "hw1").text
    for command in ("autograde", "generate_feedback", "release_feedback"):
        as_user(INSTRUCTOR, "nbgrader", command, "hw1")
    assert is_refused(CLASSMATE, "ls", exchange / "gnn/feedback")
    as_user(STUDENT, "nbgrader", "fetch_feedback", "hw1")

    (standing,) = read_standings(load_assignment(course, "hw1"))
    assert standing.student == STUDENT
    assert standing.parts["bfs_layer"].score == standing.parts["bfs_layer"].points
    (feedback,) = home.glob("hw1/feedback/*/hw1.html")
    text = feedback.read_text("utf-8")
    assert "A star fails." in text and "not marked yet" in text and "not final yet" in text
    assert "It works on a path" not in text  # the marking guide

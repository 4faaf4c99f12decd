import threading
from contextlib import closing, suppress
from itertools import count

import pytest
from canvas_stand_in import TOKEN, StandIn
from downloads import bare_assignment, canvas_zip, graded, held, submitted, tree
from small_course import SmallCourse, use_stand_in
from typer.testing import CliRunner

from autograder.cli import app
from autograder.errors import KitError
from autograder.lms import canvas_transport
from autograder.lms.canvas_link import connect
from autograder.lms.canvas_pull import pull
from autograder.lms.canvas_push import Push
from autograder.lms.collect import collect
from autograder.records.groups import read_groups
from autograder.records.intake import read_intake

pytestmark = pytest.mark.slow

POLICY = '[deadline]\ndue = 2027-02-01T23:59:00\ntimezone = "UTC"\npercent_per_day = 10\n'
TWO = '[[exercise]]\nid = "pool"\ndefines = ["pool"]\npoints = 5\n'
A, B = {"layer.py": "def layer(x):\n    return x\n"}, {"pool.py": "def pool(x):\n    return 1\n"}
ON_TIME, LATE = {"timestamp.txt": "2027-02-01 10:00:00.000000 UTC"}, "2027-02-02T08:00:00Z"
THROTTLES = [(429, b"", {"Retry-After": "0"}), (403, b"403 Forbidden (Rate Limit Exceeded)", {})]


@pytest.fixture
def hw(tmp_path):
    return bare_assignment(tmp_path / "course", more=TWO + POLICY)


@pytest.fixture
def canvas(monkeypatch, tmp_path):
    monkeypatch.setenv("CANVAS_TOKEN", TOKEN)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(canvas_transport, "WAITS", (0, 0))
    with closing(StandIn()) as canvas:
        canvas.enrol(11, 12, 13)
        for user in (11, 12):
            canvas.hand_in(user, A)
        yield canvas
    assert not any(has_token for host, *_, has_token in canvas.log if host != canvas.site)
    assert not any(TOKEN in text for text in tree(tmp_path).values())


def push(hw, canvas, standings, yes=True):
    """The outcome, and what was told of each student. A page holds its student and total."""
    told, link = [], connect(hw, canvas.url)
    job = Push(link, standings, lambda each: f"{each.student}: {each.total:g}".encode())
    return job.run(yes, told.append), "\n".join(told)


def pulled(hw, canvas):
    return pull(connect(hw, canvas.url))


def writes(canvas):
    return [entry for entry in canvas.log if entry[1] != "GET"]


def test_a_pull_brings_work_times_groups_and_excusals(hw, canvas):
    canvas.enrol(14, 15, 16, 99)
    canvas.rows[99]["user"]["name"] = "Test Student"
    canvas.groups[5], canvas.rows[13]["excused"] = [14, 15], True
    canvas.hand_in(14, B, LATE)
    canvas.hand_in(99, A)
    assert pulled(hw, canvas)[0].placed == ["11", "12", "14", "15"]
    late = B | {"timestamp.txt": "2027-02-02 08:00:00.000000 UTC"}
    assert submitted(hw) == {"11": A | ON_TIME, "12": A | ON_TIME, "14": late, "15": late}
    assert read_groups(hw)["15"].members == ("14", "15")
    assert [student for student, each in read_intake(hw).items() if each.is_excused] == ["13"]
    assert sum(host == canvas.file_host for host, *_ in canvas.log) == 3

    before, canvas.log = tree(hw.root), []
    assert len(pull(connect(hw, None))[0].unchanged) == 4
    assert tree(hw.root) == before
    assert not any("/files/" in path for _, _, path, _ in canvas.log)


@pytest.mark.parametrize("first", ["nothing", "a pull", "a zip"])
def test_earlier_attempts_count_where_the_last_lacks_their_files(hw, canvas, tmp_path, first):
    canvas.hand_in(11, A | B, "2027-01-30T10:00:00Z")
    if first == "a pull":
        pulled(hw, canvas)
    mended = B["pool.py"].replace("1", "2")
    canvas.hand_in(11, {"pool-1.py": mended}, "2027-02-01T11:00:00Z")
    canvas.rows[11]["submission_history"].pop(0)
    if first == "a zip":
        upload = canvas.rows[11]["attachments"][0]["id"]
        collect(hw, canvas_zip(tmp_path / "c.zip", {"11": {"pool-1.py": mended}}, (), upload))
    pulled(hw, canvas)
    time = {"timestamp.txt": "2027-02-01 11:00:00.000000 UTC"}
    assert submitted(hw)["11"] == A | {"pool.py": mended} | time


@pytest.mark.parametrize("fault", ["drop", (200, b"<html>Log in", {}), (404, b"", {})])
def test_a_failed_download_holds_that_student_until_the_next_pull(hw, canvas, fault):
    pulled(hw, canvas)
    canvas.hand_in(11, A | B, "2027-02-01T11:00:00Z")
    canvas.hand_in(13, A)
    broken = f"/{canvas.rows[11]['attachments'][1]['id']}"
    canvas.fault = lambda _, path: fault if path == broken else None
    done, failed = pulled(hw, canvas)
    assert (done.placed, failed) == (["13"], ["11"])
    assert submitted(hw)["11"].keys() == {"layer.py", "timestamp.txt", "refused.txt", "held.txt"}
    assert "signed" not in submitted(hw)["11"]["refused.txt"]
    canvas.fault = lambda *_: None
    assert pulled(hw, canvas)[0].placed == ["11"]
    assert submitted(hw)["11"].keys() == {"layer.py", "pool.py", "timestamp.txt"}


def test_days_that_canvas_granted_are_not_penalised_unasked(hw, canvas):
    canvas.rows[11]["cached_due_date"] = "2027-02-05T23:59:59Z"
    for user in (11, 12, 13):
        canvas.hand_in(user, A, LATE)
    canvas.rows[13]["late_policy_status"] = "extended"
    assert [student for student, _ in pulled(hw, canvas)[0].remarks] == ["11", "13"]
    hw = bare_assignment(hw.root, more=TWO + POLICY + "extensions = {S11 = 2027-02-05T23:59:00}")
    assert [student for student, each in read_intake(hw).items() if each.holds] == ["13"]


def test_the_wrong_assignment_is_neither_pulled_nor_remembered(hw, canvas):
    for user in (11, 12):
        canvas.hand_in(user, {"hw2.ipynb": "{}"}, LATE)
    before = tree(hw.root)
    with pytest.raises(KitError, match="work for hw2"):
        pulled(hw, canvas)
    assert tree(hw.root) == before


def test_a_courses_address_finds_the_assignment_by_its_name(hw, canvas):
    link = connect(hw, f"{canvas.site}/courses/12/gradebook")
    assert link.address == canvas.url
    link.remember()
    with pytest.raises(KitError, match="0 assignments"):
        connect(bare_assignment(hw.root, "hw2"), None)
    with pytest.raises(KitError, match="is hw1's"):
        connect(bare_assignment(hw.root, "hw2"), canvas.url)


@pytest.mark.parametrize("upload_status", [201, 301])
def test_a_push_posts_each_final_grade_and_page_once(hw, canvas, upload_status):
    canvas.details["points_possible"], canvas.upload_status = 20, upload_status
    pulled(hw, canvas)
    standings = [graded("11"), held("12", "waiting")]
    assert push(hw, canvas, standings, yes=False)[1] == "11: grade none -> 16, a page of feedback"
    assert writes(canvas) == []
    assert push(hw, canvas, standings)[0].changed == ["11"]
    canvas.log.clear()
    assert (push(hw, canvas, standings)[0].unchanged, writes(canvas)) == (["11"], [])
    for score in (0, 80):
        push(hw, canvas, [graded("11", score)])
    assert canvas.scores() == {11: 16, 12: None, 13: None}
    assert canvas.pages(11) == [b"11: 80", b"11: 0", b"11: 80"]


@pytest.mark.parametrize("during_the_push", [False, True])
@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"excused": True, "score": None}, "excused"),
        ({"score": 95}, "Canvas has 95"),
        ({"score": 70}, "Canvas has 70"),  # which an earlier push had posted
        ({"submitted_at": LATE}, "newer work"),
        ({"late": True, "late_policy_status": "late"}, "marked late by hand"),
    ],
)
def test_what_changed_in_canvas_is_left_alone(hw, canvas, edit, cause, during_the_push):
    pulled(hw, canvas)
    for score in (70, 80):
        push(hw, canvas, [graded("11", score)])
    expected = canvas.rows[11] | edit
    if during_the_push:
        canvas.fault = lambda method, _: canvas.rows[11].update(edit) if method == "POST" else None
    else:
        canvas.rows[11] |= edit
    done, told = push(hw, canvas, [graded("11", 85), graded("12")])
    assert (done.left_alone, done.changed) == (["11"], ["12"])
    assert cause in told
    assert canvas.rows[11] == expected and len(canvas.pages(11)) == 2


@pytest.mark.parametrize(
    ("policy", "penalty", "score"), [(POLICY, 8, 72), (POLICY, 0, 80), ("", 0, 75)]
)
def test_lateness_costs_once(tmp_path, canvas, policy, penalty, score):
    hw, canvas.late_policy = bare_assignment(tmp_path / "course", more=policy), 5
    canvas.hand_in(11, A, LATE)
    for expected in (["11"], []):
        assert pulled(hw, canvas)[0].remarks == []
        assert push(hw, canvas, [graded("11", penalty=penalty)])[0].changed == expected
        assert canvas.scores()[11] == score


@pytest.mark.parametrize(
    "grant",
    [
        {"late_policy_status": "extended"},
        {"late_policy_status": "none"},
        {"cached_due_date": "2027-02-05T23:59:59Z"},
    ],
)
def test_time_granted_after_a_pull_or_an_earlier_push_is_not_penalised(hw, canvas, grant):
    pulled(hw, canvas)
    push(hw, canvas, [graded("11")])
    canvas.hand_in(11, B, LATE)
    pulled(hw, canvas)
    canvas.rows[11] |= grant
    late = graded("11", penalty=8, due=hw.settings.deadline.due_for())
    assert "granted more time" in push(hw, canvas, [late])[1]
    assert canvas.scores()[11] == 80
    assert [student for student, _ in pulled(hw, canvas)[0].remarks] == ["11"]


def test_what_an_earlier_push_left_behind_is_told(hw, canvas):
    canvas.hand_in(11, A, LATE)
    pulled(hw, canvas)
    push(hw, canvas, [graded("11", penalty=8), graded("12")])
    no_policy = bare_assignment(hw.root, more=TWO)
    done, told = push(no_policy, canvas, [graded("11"), held("12", "excused")])
    assert "11: left alone, an earlier push cleared the late status" in told
    assert any("(12): Canvas still has the 80" in remark for remark in done.remarks)


def test_one_who_changes_group_gets_only_the_new_groups_work(hw, canvas):
    canvas.groups[5] = [11, 12]
    canvas.hand_in(11, A)
    pulled(hw, canvas)
    canvas.groups = {5: [11], 6: [12, 13]}
    canvas.hand_in(13, B, "2027-02-01T11:00:00Z")
    assert pulled(hw, canvas)[0].remarks == []
    assert submitted(hw)["12"] == submitted(hw)["13"] and "layer.py" not in submitted(hw)["12"]


@pytest.mark.parametrize("difference", [None, "bonus", "excusal", "waiting", "changed"])
@pytest.mark.parametrize("individually", [False, True])
def test_one_members_grade_never_lands_on_another(hw, canvas, difference, individually):
    canvas.details |= {"group_category_id": 3, "grade_group_students_individually": individually}
    canvas.groups[5] = [11, 12]
    canvas.hand_in(11, A)
    pulled(hw, canvas)
    canvas.rows[12] |= {"excusal": {"excused": True}, "changed": {"score": 9}}.get(difference, {})
    others = {"bonus": graded("12", bonus=5), "waiting": held("12", "waiting")}
    before = canvas.scores()
    _, told = push(hw, canvas, [graded("11"), others.get(difference, graded("12"))])
    if difference and not individually:
        assert canvas.scores() == before and "individually" in told
    else:
        other = {None: 80, "bonus": 85, "changed": 9}.get(difference)
        assert canvas.scores() == {11: 80, 12: other, 13: None}
        assert len(canvas.pages(12)) == (difference in (None, "bonus"))
    assert bool(canvas.rows[12]["excused"]) == (difference == "excusal")


@pytest.mark.parametrize("throttle", THROTTLES)
def test_throttled_requests_are_tried_again(hw, canvas, throttle):
    requests = count()
    canvas.fault = lambda *_: None if next(requests) % 3 == 2 else throttle
    pulled(hw, canvas)
    push(hw, canvas, [graded("11")])
    assert (canvas.scores()[11], canvas.pages(11)) == (80, [b"11: 80"])
    canvas.fault = lambda *_: throttle
    with pytest.raises(KitError, match="fewer requests"):
        pulled(hw, canvas)


@pytest.mark.parametrize("fault", ["drop", "lose", (502, b"", {})])
def test_a_push_that_breaks_off_at_any_request_can_be_run_again(hw, canvas, fault):
    pulled(hw, canvas)
    for step in count():
        requests, score = count(), 50 + step
        canvas.fault = lambda *_, n=requests, step=step: fault if next(n) >= step else None
        standings = [graded("11", score), graded("12", score)]
        with suppress(KitError):
            push(hw, canvas, standings)
        canvas.fault = lambda *_: None
        done, _ = push(hw, canvas, standings)
        assert canvas.scores() == {11: score, 12: score, 13: None}
        assert canvas.pages(12) == [f"12: {each}".encode() for each in range(50, score + 1)]
        assert len(canvas.pages(11)) == step + 1
        if next(requests) <= step:  # the push had fewer requests than that
            break
    assert step > 10 and not done.changed


def test_a_grade_whose_answer_was_lost_is_still_the_kits(hw, canvas):
    pulled(hw, canvas)
    canvas.fault = lambda method, _: "lose" if method == "PUT" else None
    assert push(hw, canvas, [graded("11")])[0].failed == ["11"]
    canvas.fault = lambda *_: None
    assert push(hw, canvas, [graded("11", 90)])[1].startswith("11: grade 80 -> 90")


def test_a_silent_canvas_is_given_up_on(hw, canvas, monkeypatch):
    monkeypatch.setattr(canvas_transport, "TIMEOUT_SECONDS", 0.02)
    released = threading.Event()
    canvas.fault = lambda *_: released.wait() and "drop"
    try:
        with pytest.raises(KitError, match="did not answer"):
            pulled(hw, canvas)
    finally:
        released.set()


@pytest.mark.parametrize("header", ["Link", "Location"])
def test_the_api_is_not_followed_to_another_host(hw, canvas, header):
    elsewhere = f"{canvas.file_host}/api/v1/courses/12"
    answers = {
        "Link": (200, [], {"Link": f'<{elsewhere}>; rel="next"'}),
        "Location": (302, b"", {"Location": elsewhere}),
    }
    canvas.fault = lambda _, path: answers[header] if path.endswith("/submissions") else None
    with pytest.raises(KitError, match="another address"):
        pulled(hw, canvas)
    assert {host for host, *_ in canvas.log} == {canvas.site}


@pytest.mark.parametrize(
    ("token", "cause"), [("", "CANVAS_TOKEN"), ("7~a\nb", "nothing else"), ("7~old", "not accept")]
)
def test_a_bad_token_is_named_and_not_shown(hw, canvas, monkeypatch, token, cause):
    monkeypatch.setenv("CANVAS_TOKEN", token)
    with pytest.raises(KitError, match=cause) as error:
        pulled(hw, canvas)
    assert "7~" not in str(error.value)


def test_an_address_must_be_a_courses(hw, canvas):
    for url in (None, canvas.site, canvas.url.replace("//", "//user@")):
        with pytest.raises(KitError, match="--url https://"):
            connect(hw, url)
    assert canvas.log == []


def test_from_canvas_to_canvas_with_the_commands(tmp_path, canvas, monkeypatch):
    use_stand_in(monkeypatch)
    course = SmallCourse(tmp_path / "course")
    monkeypatch.chdir(course.root)
    canvas.details |= {"group_category_id": 3, "points_possible": None}
    canvas.groups[5], canvas.rows[13]["excused"], canvas.late_policy = [11, 12], True, 5
    canvas.hand_in(12, {"hw1.ipynb": course.notebook(text="The largest value wins.")}, LATE)

    def command(*words):
        text = CliRunner().invoke(app, words, catch_exceptions=False).output
        assert TOKEN not in text
        return text

    assert "2 students placed" in command("canvas", "pull", "hw1", "--url", canvas.url)
    course.grade()
    assert "0 to post" in command("canvas", "push", "hw1")
    course.mark("11", "why_max", 5, "Well argued.")
    assert "2 to post" in command("canvas", "push", "hw1")
    assert "2 posted" in command("canvas", "push", "hw1", "--yes")
    assert canvas.scores() == {11: 9, 12: 9, 13: None}
    assert [b"Well argued." in page for user in (11, 12) for page in canvas.pages(user)] == [1, 1]
    course.grade()
    assert "0 posted, 2 up to date" in command("canvas", "push", "hw1", "--yes")
    command("export", "-o", "term.csv")
    rows = [line.split(",") for line in (course.root / "term.csv").read_text().splitlines()]
    assert [row[3] for row in rows] == ["hw1", "9", "9", "excused"]

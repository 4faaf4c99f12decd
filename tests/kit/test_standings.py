"""Times, rulings and the term's total, and that reading them writes nothing."""

import shutil
from datetime import UTC, datetime, timedelta

import pytest
from helpers import edit, run
from nbgrader.api import Gradebook
from small_course import NEEDS_A_GPU, ON_TIME, SmallCourse, use_stand_in
from typer.testing import CliRunner

from autograder.book.records import read_term
from autograder.cli import app
from autograder.course.deadline import Deadline
from autograder.course.settings import load_assignment
from autograder.errors import KitError
from autograder.lms.collect import collect
from autograder.records.people import Person
from autograder.records.roster import KnownPeople, save
from autograder.records.standing import Part, Standing
from autograder.records.term import term_standings


@pytest.fixture
def course(tmp_path, monkeypatch):
    use_stand_in(monkeypatch)
    course = SmallCourse(tmp_path / "course")
    monkeypatch.chdir(course.root)
    return course


def autograder(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False).output


def append(file, text):
    file.write_text(f"{file.read_text()}\n{text}\n")


def test_reading_writes_nothing(course):
    def files():
        return {path: path.read_bytes() for path in course.root.rglob("*") if path.is_file()}

    course.hand_in("s1", time="2027-02-02 12:00 UTC")
    before = files()
    assert course.totals() == {"s1": None}
    assert files() == before
    course.grade()
    edit(course.settings, "percent_per_day = 10", "percent_per_day = 20")
    before = files()
    assert course.totals() == {"s1": 4}
    assert files() == before
    assert "moved    s1: late penalty 0.5 -> 1" in course.grade()


@pytest.mark.parametrize(
    ("due", "handed_in", "share"),
    [
        ("2027-11-06 23:59", "2027-11-07 23:30-05:00", 0.1),  # a day of 25 hours
        ("2027-11-06 23:59", "2027-11-08 00:00-05:00", 0.2),
        ("2027-03-13 23:59", "2027-03-15 00:30-04:00", 0.2),  # a day of 23
        ("2027-11-07 01:45", "2027-11-07 01:15-05:00", 0.1),  # the hour that repeats
    ],
)
def test_days_are_the_calendars(due, handed_in, share):
    deadline = Deadline(datetime.fromisoformat(due), "America/New_York", percent_per_day=10)
    assert deadline.share_lost(deadline.due_for(), datetime.fromisoformat(handed_in)) == share


def test_an_extension_never_shortens_the_time(course):
    append(course.settings, "[deadline.extensions]\ns1 = 2027-01-28T23:59:00")
    course.hand_in("s1")
    course.grade()
    assert course.totals() == {"s1": 5}


def test_an_extension_that_fits_two_students_goes_to_neither(course):
    people = {
        "a": Person("a", "Ada Example", ids=["12"]),
        "b": Person("b", "Bo Sample", ids=["12"]),
    }
    save(course.root / "collected/people.json", KnownPeople(people=people))
    append(course.settings, "[deadline.extensions]\n12 = 2027-02-09T23:59:00")
    for student in ("a", "b", "c"):
        course.hand_in(student, time="2027-02-02 12:00 UTC")
    course.grade()
    assert course.totals() == {"a": None, "b": None, "c": 4.5}


def test_a_groups_copy_has_the_originals_time_before_any_command_stores_it(course):
    (course.root / "groups.csv").write_text("id,group\nann,team\nbob,team\n")
    course.hand_in("ann", time="2027-02-04 12:00 UTC")
    course.grade()
    assert course.totals() == {"ann": 3.5, "bob": 3.5}
    course.hand_in("ann", time="2027-02-02 12:00 UTC")
    assert course.totals() == {"ann": 4.5, "bob": 4.5}


def test_one_who_was_wrongly_in_a_group_takes_nothing_from_it(course):
    groups, page = course.root / "groups.csv", course.root / "reports/hw1/students/ann.html"
    groups.write_text("id,group\nann,team\nbob,team\ncy,team\n")
    course.hand_in("bob", text="Because.")
    course.grade()
    course.mark("ann", "why_max", 4)
    autograder("report", "hw1")
    assert "Because." in page.read_text()

    groups.write_text("id,group\nbob,team\ncy,team\n")
    assert course.totals() == {"ann": None, "bob": 9, "cy": 9}
    assert "waiting  ann: the work is that of someone who is no longer" in course.grade()
    autograder("report", "hw1")
    assert not page.exists()
    assert "ann: 0 of" in autograder("accept", "hw1", "ann")

    # That zero is not for work of her own, even once its folder has gone.
    course.hand_in("ann", folder=course.root / "download/ann")
    collect(course.hw, course.root / "download")
    course.grade()
    course.mark("ann", "why_max", 0)
    assert course.totals()["ann"] == 5
    shutil.rmtree(course.hw.submitted("ann"))
    assert course.totals()["ann"] is None


@pytest.mark.parametrize(
    "command",
    [
        "export hw1 -o source/../roster.csv",
        "export hw1 --to canvas --template sheet.csv -o sheet.csv",
        "export -o gradebook.db",
        "marks hw1 -o groups.csv",
        "similar hw1 --json roster.csv",
    ],
)
def test_no_command_writes_over_what_the_kit_reads(course, command):
    file = course.root / command.split()[-1]
    file.write_text("id,group\n")
    with pytest.raises(KitError, match="another file"):
        autograder(*command.split())
    assert file.read_text() == "id,group\n"


def test_the_exchanges_zone_is_read_by_its_abbreviation(course):
    times = {
        "paris": "2027-02-02 05:58:00.000000 CET",
        "tokyo": "2027-02-02 14:00:00.000000 JST",
        "pacific-early": "2027-01-20 21:00:00.000000 PST",
        "pacific": "2027-02-01 21:00:00.000000 PST",  # on time if it is the Philippines' PST
    }
    for student, time in times.items():
        course.hand_in(student, time=time)
    course.grade()
    assert course.totals() == {"paris": 5, "tokyo": 4.5, "pacific-early": 5, "pacific": None}
    append(course.root / "nbgrader_config.py", "c.Exchange.timezone = 'America/Los_Angeles'")
    assert course.totals()["pacific"] == 4.5


def test_work_that_is_moved_away_is_not_final(course):
    course.hand_in("s1", time="2027-02-03 12:00 UTC")
    course.grade()
    shutil.move(course.root / "submitted/s1", course.root / "aside")
    assert course.totals() == {"s1": None}
    shutil.move(course.root / "aside", course.root / "submitted/s1")
    assert course.totals() == {"s1": 4}


def test_work_without_a_time_waits_until_staff_confirm_it(course, tmp_path):
    for student, time in {"a": None, "b": None, "blank": "", "timed": ON_TIME}.items():
        course.hand_in(student, time=time, folder=tmp_path / "download" / student)
    collect(course.hw, tmp_path / "download")
    assert course.grade().count("autograder on-time hw1") == 1
    assert course.totals() == {"a": None, "b": None, "blank": None, "timed": 5}
    assert not any(part.is_waiting for part in course.standings()["blank"].parts.values())
    assert "On time: 2 students" in autograder("on-time", "hw1")
    assert course.totals() == {"a": 5, "b": 5, "blank": None, "timed": 5}
    assert "blank: 5 of 20, final" in autograder("on-time", "hw1", "blank")

    course.hand_in("a", "ex1_h3 = 14 / 3 + 0", time=None)
    course.grade()
    assert course.totals() == {"a": None, "b": 5, "blank": 5, "timed": 5}


def test_excusals_bonuses_and_accepted_scores(course):
    (course.root / "roster.csv").write_text("id,email\nill,\nabsent,\nkeen,k@example.org\ngpu,\n")
    course.hand_in("keen", time="2027-02-02 12:00 UTC")
    course.hand_in("gpu", NEEDS_A_GPU)
    course.grade()
    with pytest.raises(KitError, match="No student has the id 'il'"):
        autograder("excuse", "hw1", "keen", "il")
    assert "ill: excused" in autograder("excuse", "hw1", "ill")
    for _ in range(2):
        assert "keen: 6.5 of 20, final" in autograder("bonus", "hw1", "2", "K@example.org")
    assert "accepted gpu: by_hand stays at 0" in autograder("accept", "hw1", "gpu", "absent")
    assert course.totals() == {"absent": 0, "gpu": 0, "ill": None, "keen": 6.5}
    for homework in (["hw1"], []):
        assert "3 of 3 grades are final" in autograder("export", *homework, "-o", "grades.csv")
    assert "ill: missing" in autograder("excuse", "hw1", "ill", "--undo")
    course.hand_in("absent")
    course.grade()
    assert course.totals()["absent"] == 5

    shutil.copytree(course.root / "source/hw1", course.root / "source/hw2")
    term = read_term([load_assignment(course.root, name) for name in ("hw1", "hw2")])
    assert {each.student: each.percent for each in term}["keen"] == 32.5


def test_the_terms_total_leaves_out_what_is_excused():
    def standing(student, state, score, points):
        return Standing(student, state, {"part": Part(points, score)})

    states = {"all": "graded", "ill": "excused", "slow": "waiting"}
    first = [standing(student, "graded", 8, 10) for student in [*states, "gone"]]
    second = [standing(student, state, 15, 30) for student, state in states.items()]
    term = term_standings({"hw1": first, "hw2": second})
    assert {each.student: (each.total, each.max_score, each.percent) for each in term} == {
        "all": (23, 40, 57.5),
        "ill": (8, 10, 80),
        "slow": (None, 40, None),
        "gone": (None, 40, None),
    }


def test_nbgraders_configuration_is_loaded_as_nbgrader_loads_it(course, tmp_path, monkeypatch):
    url = f"sqlite:///{tmp_path}/elsewhere.db"
    (tmp_path / "nbgrader_config.py").write_text(f"c.CourseDirectory.db_url = {url!r}")
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path))
    (course.root / "own_late.py").write_text(
        "from nbgrader.plugins import BasePlugin\n"
        "class PointAnHour(BasePlugin):\n"
        "    def late_submission_penalty(self, student, score, seconds):\n"
        "        return seconds / 3600\n"
    )
    plugin = "c.AssignLatePenalties.plugin_class = 'own_late.PointAnHour'"
    append(course.root / "nbgrader_config.py", plugin)
    head, _, rest = course.settings.read_text().partition("[deadline]")
    course.settings.write_text(head + rest[rest.index("[[exercise]]") :])
    for student in ("late", "extended"):
        course.hand_in(student)
    course.hand_in("untimed", time=None)
    course.grade()
    with Gradebook(url, "gnn") as book:
        book.find_assignment("hw1").duedate = datetime(2027, 2, 1, 10)
        book.find_submission("hw1", "extended").extension = timedelta(hours=3)
        book.db.commit()
    assert course.totals() == {"late": 3, "extended": 5, "untimed": None}
    assert course.standings()["late"].handed_in == datetime(2027, 2, 1, 12, tzinfo=UTC)
    assert not (course.root / "gradebook.db").exists()


@pytest.mark.parametrize(
    "url", ["nosuchdb://staff:made-up-word@/book", "nosuchdb:///book?password=made-up-word"]
)
def test_a_database_error_shows_no_password(course, url):
    append(course.root / "nbgrader_config.py", f"c.CourseDirectory.db_url = {url!r}")
    course.hand_in("s1")
    for command in (course.grade, course.totals):
        with pytest.raises(KitError, match="The gradebook, nosuchdb:.* cannot be used") as error:
            command()
        assert "made-up-word" not in str(error.value)


def test_names_from_the_roster_reach_the_gradebook_as_plain_text(course):
    (course.root / "roster.csv").write_text('id,name\na,"Example, Ada"\nb,Bo \x1b[2JSample\n')
    for student in ("a", "b"):
        course.hand_in(student)
    course.grade()
    with Gradebook(f"sqlite:///{course.root}/gradebook.db", "gnn") as book:
        ada, bo = ((each.first_name, each.last_name) for each in map(book.find_student, "ab"))
    assert ada == ("Ada", "Example")
    assert bo[0] == "Bo" and bo[1].isprintable()


def test_outdated_names_in_the_configuration_count(course, tmp_path):
    url = f"sqlite:///{tmp_path}/elsewhere.db"
    append(course.root / "nbgrader_config.py", f"c.NbGrader.db_url = {url!r}")
    course.hand_in("s1")
    course.grade()
    assert course.totals() == {"s1": 5} and (tmp_path / "elsewhere.db").exists()


def test_export_does_not_wait_for_nbgrader(course):
    course.hand_in("s1")
    course.grade()
    timed = {"PYTHONPROFILEIMPORTTIME": "1"}
    done = run("autograder", "export", "hw1", "-o", "out.csv", cwd=course.root, env=timed)
    assert "1 of 1 grades are final" in done.stdout
    assert "sqlalchemy" in done.stderr and " nbgrader" not in done.stderr

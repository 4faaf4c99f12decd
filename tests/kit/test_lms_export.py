import csv
import zipfile

import pytest
from downloads import (
    bare_assignment,
    canvas_gradebook,
    canvas_zip,
    graded,
    held,
    moodle_files,
    moodle_worksheet,
    write_folder,
    write_zip,
)
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from autograder.errors import KitError
from autograder.lms.collect import collect
from autograder.lms.export import export, export_term, take_in_template
from autograder.records.intake import read_intake
from autograder.records.term import term_standings

WORK = {"layer.py": "a"}
ADA, BO = ("Ada Example", 501), ("Bo Sample", 502)
POLICY = '[deadline]\ndue = 2027-02-01T23:59:00\ntimezone = "UTC"\npercent_per_day = 10\n'


@pytest.fixture
def hw(tmp_path):
    return bare_assignment(tmp_path / "course")


def run(hw, standings, to, template=None):
    path = template and write_folder(hw.root, {"template.csv": template}) / "template.csv"
    take_in_template(hw, to, path)
    lines = export(hw, standings, to, hw.root / "out.csv", path)
    with open(hw.root / "out.csv", newline="", encoding="utf-8") as file:
        return list(csv.reader(file)), "\n".join(lines)


def collect_moodle(hw, *students):
    files = moodle_files(dict.fromkeys(students, WORK))
    return collect(hw, write_zip(hw.root.parent / "m.zip", files)).placed


def test_plain_csv_never_shows_an_unknown_as_zero(hw):
    (hw.root / "roster.csv").write_text("id,name\ns1,=1+1\n")
    standings = [
        graded("s1", penalty=8.0),
        graded("s2", 0.0),
        held("s3", "missing"),
        held("s4", "error", "suite failed"),
    ]
    table, lines = run(hw, standings, "csv")
    assert [",".join(row) for row in table] == [
        "student,name,email,layer,raw,penalty,total,max_score,state,notes",
        "s1,'=1+1,,80,80,8,72,100,graded,",
        "s2,,,0,0,0,0,100,graded,",
        "s3,,,,,,,100,missing,",
        "s4,,,,,,,100,error,suite failed",
    ]
    assert lines == "s3: no grade, missing\ns4: no grade, error; suite failed"


@settings(
    derandomize=True,
    max_examples=50,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.text('=+-@ \t\r\n",a1é', min_size=2, max_size=8))
def test_any_note_stays_one_cell_of_text(hw, note):
    (_, row), _ = run(hw, [graded("s1", notes=[note])], "csv")
    assert row[-1].removeprefix("'") == note
    assert not row[-1].lstrip().startswith(("=", "+", "-", "@"))


def test_canvas_needs_nothing_but_the_download(hw, tmp_path):
    collect(hw, canvas_zip(tmp_path / "c.zip", {"11": WORK, "12": WORK}))
    table, lines = run(hw, [graded("11"), held("12", "waiting")], "canvas")
    assert table == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Graph layers"],
        ["    Points Possible", "", "", "", "", "100"],
        ["sample11x", "11", "", "", "", "80"],
    ]
    assert "12: no grade, waiting" in lines


def test_canvas_falls_back_on_sis_ids(hw):
    write_folder(hw.submitted("s1"), WORK)
    table, lines = run(hw, [graded("s1")], "canvas")
    assert table[2:] == [["s1", "", "s1", "s1", "", "80"]]
    assert "SIS id" in lines


@pytest.mark.parametrize("as_roster", [True, False])
@pytest.mark.parametrize(
    ("points", "grade"), [("10.00", "8"), ('"12,50"', "10"), ('"1,000.00"', "800")]
)
def test_canvas_takes_the_column_and_scale_of_its_gradebook(hw, as_roster, points, grade):
    gradebook = canvas_gradebook(["11", "12"], "HW 10 (910),Homework 1: GCN (901)", f"7,{points}")
    write_folder(hw.root, {"roster.csv": gradebook} if as_roster else {})
    write_folder(hw.root / "submitted", {"SAMPLE11/hw1/a.py": "", "guest/hw1/a.py": ""})
    standings = [graded("SAMPLE11"), graded("guest")]
    table, lines = run(hw, standings, "canvas", None if as_roster else gradebook)
    assert table[0][5:] == ["Homework 1: GCN (901)"]
    assert table[2:] == [["Sample, 11x", "11", "S11", "sample11", "Graphs", grade]]
    assert all(part in lines for part in ("scaled", "guest: not found", "12: no grade, missing"))


def test_two_graded_folders_of_one_student_are_not_guessed_between(hw):
    write_folder(hw.root / "submitted", {"11/hw1/a.py": "", "sample11/hw1/a.py": ""})
    table, lines = run(hw, [graded("11"), graded("sample11")], "canvas", canvas_gradebook(["11"]))
    assert table[2:] == []
    assert "11 and sample11: no grade" in lines
    standings = [graded("11"), held("sample11", "ungraded")]
    assert run(hw, standings, "canvas", canvas_gradebook(["11"]))[0][2:] == []
    hw.submitted("11").rename(hw.root / "aside")
    standings = [graded("11"), graded("sample11", 60.0)]
    assert [r[-1] for r in run(hw, standings, "canvas", canvas_gradebook(["11"]))[0][2:]] == ["60"]


def test_an_upload_lists_flags_and_strangers(hw, tmp_path):
    write_folder(hw.root, {"roster.csv": canvas_gradebook(["11"])})
    collect(hw, canvas_zip(tmp_path / "c.zip", {"11": WORK, "12": WORK}))
    _, lines = run(hw, [graded("11", notes=["wrong homework"]), graded("12")], "canvas")
    assert "11: exported, with a note: wrong homework" in lines
    assert "12: has a row, but is not in roster.csv" in lines


def punctual(hw, to="csv", template=None):
    """Those whom Moodle vouches for, after an export."""
    run(hw, [graded(student) for student in hw.students()], to, template)
    return [student[:2] for student, each in read_intake(hw).items() if each.lateness == "on time"]


@pytest.mark.parametrize("comes", ["before", "after", "as template"])
def test_only_a_worksheet_says_that_moodle_work_was_on_time(tmp_path, comes):
    hw = bare_assignment(tmp_path / "course", more=POLICY)
    worksheet = moodle_worksheet([ADA, BO], late={502})
    write_folder(hw.root, {"roster.csv": worksheet} if comes == "before" else {})
    result = collect(hw, write_zip(tmp_path / "m.zip", moodle_files({ADA: WORK, BO: WORK})))
    assert result.untimed == ([] if comes == "before" else result.placed)
    assert punctual(hw) == punctual(hw, "moodle") == (["ad"] if comes == "before" else [])
    write_folder(hw.root, {"roster.csv": worksheet} if comes == "after" else {})
    assert punctual(hw, "moodle", worksheet if comes == "as template" else None) == ["ad"]
    write_folder(hw.root, {"roster.csv": moodle_worksheet([ADA, BO])})  # an older one
    collect_moodle(hw, ADA, BO)
    assert punctual(hw) == ["ad"]
    (hw.submitted(result.placed[1]) / "late.txt").unlink()  # staff pardon it
    assert punctual(hw) == ["ad", "bo"]


def test_an_old_worksheet_does_not_vouch_for_a_resubmission(tmp_path):
    hw = bare_assignment(tmp_path / "course", more=POLICY)
    worksheet = "Identifier,Status,Grade,Last modified (submission)\nParticipant 501,Submitted,,"
    write_folder(hw.root, {"roster.csv": worksheet + "Sunday"})
    for day, expected in [(1, 1), (2, 0)]:
        collect(hw, write_zip(tmp_path / "m.zip", moodle_files({ADA: {"a.py": str(day)}}), day))
        assert len(punctual(hw)) == expected
    write_folder(hw.root, {"roster.csv": worksheet + "Monday"})
    assert len(punctual(hw)) == 1


@pytest.mark.parametrize("status", ["Submitted", "Draft"])
def test_a_worksheet_with_a_later_change_waits_for_its_download(tmp_path, status):
    hw = bare_assignment(tmp_path / "course", more=POLICY)
    worksheet = "Identifier,Grade,Status,Last modified (submission)\nParticipant 501,,"

    def holds_after(row, work=None, day=1):
        write_folder(hw.root, {"roster.csv": worksheet + row})
        if work:
            collect(hw, write_zip(tmp_path / "m.zip", moodle_files({ADA: {"a.py": work}}), day))
        punctual(hw)
        return "".join(hold for each in read_intake(hw).values() for hold in each.holds)

    holds_after(f"{status},Sunday", "first")
    assert "collect a new download" in holds_after("Submitted,Monday")
    assert "collect a new download" in holds_after(f"{status},Sunday")
    assert "collect a new download" in holds_after("Submitted,Monday", "first")
    assert not holds_after("Submitted,Monday", "second", day=2) and len(punctual(hw)) == 1
    assert "collect a new download" in holds_after("Submitted,Tuesday")
    assert not holds_after("Submitted,Tuesday", "second", day=3)  # only submitted again


def test_moodle_scales_and_escapes_and_keeps_staff_notes_out(hw):
    ada, bo = collect_moodle(hw, ADA, BO)
    standings = [
        graded(ada, comment="<b>", notes=["flag"]),
        held(bo, "error"),
    ]
    table, _ = run(hw, standings, "moodle", moodle_worksheet([ADA, BO], "20,00"))
    feedback = "<p>layer: 80 &lt;b&gt;</p><p>Total: 80 of 100</p>"
    assert table[1:] == [["Participant 501", "Ada Example", "16", "20", "-", feedback]]
    assert {"Identifier", "Grade", "Last modified (grade)", "Feedback comments"} <= set(table[0])


def test_moodle_uses_each_assignments_own_participant_ids(hw):
    hw2 = bare_assignment(hw.root, "hw2")
    (hw.root / "roster.csv").write_text(moodle_worksheet([ADA], "20.00"))
    [ada] = collect_moodle(hw, ADA)
    with pytest.raises(KitError, match="worksheet of hw2"):
        run(hw2, [graded(ada)], "moodle")
    assert collect_moodle(hw2, ("Ada Example", 777)) == [ada]
    assert run(hw, [graded(ada)], "moodle")[0][1][:3] == ["Participant 501", "Ada Example", "16"]
    assert run(hw2, [graded(ada)], "moodle")[0][1][:3] == ["Participant 777", "Ada Example", "80"]
    with pytest.raises(KitError, match="worksheet of hw2"):
        run(hw2, [graded(ada)], "moodle", moodle_worksheet([ADA]))
    (hw.root / "roster.csv").write_text(moodle_worksheet([("Ada Example", 777)]))
    assert run(hw, [graded(ada)], "moodle")[0][1][:3] == ["Participant 501", "Ada Example", "16"]


@pytest.mark.parametrize(
    ("to", "template", "cause"),
    [
        ("canvas", moodle_worksheet([ADA]), "lacks the headings"),
        ("canvas", canvas_gradebook(["11"], "Essay (5)"), "no column for hw1"),
        ("canvas", canvas_gradebook(["11"], "HW1 a (5),HW1 b (6)"), "all fit"),
        ("moodle", moodle_worksheet([ADA], "1,000"), "no plain number"),
        ("moodle", None, "--template"),
        ("csv", "id\n", "no template"),
    ],
)
def test_an_unfit_template_says_why(hw, to, template, cause):
    with pytest.raises(KitError, match=cause):
        run(hw, [graded("11")], to, template)
    assert not (hw.root / "out.csv").exists()


@pytest.mark.parametrize("as_roster", [True, False])
def test_an_excusal_in_canvas_is_known(hw, tmp_path, as_roster):
    collect(hw, canvas_zip(tmp_path / "c.zip", {"11": WORK, "12": WORK}))
    plain = canvas_gradebook(["11", "12", "13"])
    excusing = plain.replace("sample11,Graphs,4.00,", "sample11,Graphs,4.00,EX")
    excusing = excusing.replace("sample12,Graphs,4.00", "sample12,Graphs,EX")  # from the quiz
    excusing = excusing.replace("sample13,Graphs,4.00,", "sample13,Graphs,4.00,ex")
    for gradebook, expected in [(excusing, ["11", "13"]), (plain, [])]:
        write_folder(hw.root, {"roster.csv": gradebook} if as_roster else {})
        run(hw, [], "canvas", None if as_roster else gradebook)
        assert [s for s, each in read_intake(hw).items() if each.is_excused] == expected


def test_a_moodle_draft_waits_until_it_is_submitted_or_staff_count_it(hw):
    ada, bo = collect_moodle(hw, ADA, BO)
    worksheet = moodle_worksheet([ADA, BO])
    drafts = worksheet.replace("Submitted for grading", "Draft (not submitted)")

    def waiting():
        return [student for student, each in read_intake(hw).items() if "draft" in str(each.holds)]

    write_folder(hw.root, {"roster.csv": drafts})
    assert waiting() == [ada, bo]
    run(hw, [], "csv")
    (hw.submitted(ada) / "held.txt").unlink()
    run(hw, [], "csv")
    assert waiting() == [bo]
    write_folder(hw.root, {"roster.csv": worksheet})
    assert waiting() == []


def test_the_term_leaves_out_what_is_excused_and_waits_for_the_rest(hw):
    columns = {
        "hw1": [graded("s1", bonus=5), held("s2", "excused"), graded("s3")],
        "hw2": [graded("s1", 60, penalty=6), graded("s2", 90)],
    }
    remarks = export_term(hw.root, term_standings(columns), hw.root / "term.csv")
    assert (hw.root / "term.csv").read_text().splitlines() == [
        "student,name,email,hw1,hw2,total,max_score,percent,notes",
        "s1,,,85,54,139,200,69.5,",
        "s2,,,excused,90,90,100,90,",
        "s3,,,80,,,200,,hw2: missing",
    ]
    assert "hw2, s3: no grade, missing; nothing was handed in" in remarks


def test_a_bonus_has_a_column(hw):
    table, _ = run(hw, [graded("s1", bonus=3, penalty=8)], "csv")
    row = dict(zip(*table, strict=True))
    assert [row[key] for key in ("raw", "penalty", "bonus", "total")] == ["80", "8", "3", "75"]


def test_feedback_files_are_named_as_moodle_splits_them(hw):
    students = [("Jo_Ann 2_Smith", 506), ADA, BO]
    write_folder(hw.root, {"roster.csv": moodle_worksheet(students)})
    ada, bo, jo = collect_moodle(hw, *students)
    standings, output = [graded(ada), held(bo, "waiting"), graded(jo)], hw.root / "out.zip"
    export(hw, standings, "moodle-feedback", output, None, lambda each: each.student.encode())
    with zipfile.ZipFile(output) as archive:
        found = {
            tuple(name.replace("/", "_").split("_")[1:]): archive.read(name).decode()
            for name in archive.namelist()
        }
    rest = "assignsubmission", "file", "hw1-feedback.html"
    assert found == {("501", *rest): ada, ("506", *rest): jo}


def test_control_characters_in_a_name_reach_no_file(hw, tmp_path):
    collect_moodle(hw, ("Ada\x1b[2J\x9b \u202eExample", 501))
    write_folder(hw.root, {"roster.csv": "id,name\ns2,Bo\x07 Sample\n"})
    table, _ = run(hw, [graded(hw.students()[0]), graded("s2", notes=["\x1b"])], "csv")
    assert [(row[1], row[-1]) for row in table[1:]] == [("Ada Example", ""), ("Bo Sample", "")]

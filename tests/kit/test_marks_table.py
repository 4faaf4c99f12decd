"""Marking in a spreadsheet, and what an import takes and leaves out."""

import csv

import pytest
from helpers import edit, grade_by_hand
from marked_class import class_to_mark, command, read_csv, standings  # noqa: F401

from autograder.errors import KitError

pytestmark = pytest.mark.slow


@pytest.fixture
def course(class_to_mark):  # noqa: F811
    return class_to_mark


def table(course, *options):
    command(course, "marks", "hw1", "-o", "table.csv", *options)
    return {(row["student"], row["question"]): row for row in read_csv(course / "table.csv")}


def save(file, rows, delimiter=","):
    with file.open("w", encoding="utf-8", newline="") as out:
        writer = csv.DictWriter(out, rows[0], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)
    return file


def imported(course, *files, options=()):
    names = [save(course / f"{number}.csv", rows) for number, rows in enumerate(files)]
    return command(course, "marks", "hw1", *options, "--import", *names)


def why_max(course, student):
    part = standings(course)[student].parts["why_max"]
    return part.score, part.comment


def test_the_table_has_what_waits_and_runs_no_formula(course):
    rows = table(course)
    assert rows["007", "test_leak"]["answer"] == "'=1+1"
    assert rows["007", "why_max"]["pile"] == rows["equal", "why_max"]["pile"]
    assert rows["odd-1", "lazy_layer"]["pile"] == rows["odd-2", "lazy_layer"]["pile"]
    assert rows["odd-1", "lazy_layer"]["pile"] != rows["raises", "lazy_layer"]["pile"]
    assert rows["long-1", "why_max"]["pile"] != rows["long-2", "why_max"]["pile"]
    assert rows["long-1", "why_max"]["answer"].endswith("One end.")
    assert "not_installed" in rows["held", "lazy_layer"]["why"]
    assert "scan-answers.pdf" in rows["scan", "why_max"]["answer"]
    assert "base64" not in rows["picture", "why_max"]["answer"]
    assert ("007", "lazy_layer") not in rows and ("007", "lazy_layer") in table(course, "--all")
    shares = [table(course, "--share", f"{number}/2") for number in (1, 2)]
    assert sorted([*shares[0], *shares[1]]) == sorted(rows)


def test_a_table_as_a_german_spreadsheet_saves_it(course):
    rows = table(course)
    comment = "- Größe;\n- **two**"
    rows["007", "why_max"] |= {"student": "7", "score": "3,5", "comment": f"'{comment}"}
    before = standings(course)
    file = save(course / "saved.csv", list(rows.values())[::-1], delimiter=";")
    assert "entered: 1. Left out: 0." in command(course, "marks", "hw1", "--import", file)
    assert why_max(course, "007") == (3.5, comment)
    after = standings(course)
    assert [student for student in after if after[student] != before[student]] == ["007"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"score": "6"}, "not between 0 and 5"),
        ({"score": "nan"}, "not a number"),
        ({"score": "", "comment": "Hm."}, "no score"),
        ({"student": "scan"}, "`work` cell"),
        ({"student": "8"}, "`work` cell"),
        ({"question": "test_leak"}, "`work` cell"),
    ],
)
def test_a_bad_row_is_listed_and_the_others_go_in(course, change, reason):
    rows = table(course)
    good, bad = (rows[student, "why_max"] | {"score": "4"} for student in ("picture", "007"))
    shown = imported(course, [bad | change, good])
    assert reason in shown and "0.csv, line 2" in shown and "entered: 1. Left out: 1." in shown
    assert (why_max(course, "picture")[0], why_max(course, "007")[0]) == (4, None)


def test_markers_who_agree_are_both_heard_and_those_who_do_not_are_listed(course):
    rows = table(course)
    one, other = rows["picture", "why_max"], rows["equal", "why_max"]
    first = [one | {"score": "4", "comment": "Good."}, other | {"score": "1"}]
    second = [one | {"score": "4.0", "comment": "Neat."}, other | {"score": "2"}]
    for _ in range(2):  # importing again changes nothing
        shown = imported(course, first, second)
        assert shown.count("the rows disagree (1 and 2)") == 2
        assert why_max(course, "picture") == (4, "Good.\n\nNeat.")
        assert why_max(course, "equal")[0] is None


def test_an_old_file_does_not_undo_a_later_mark(course):
    row = table(course)["equal", "why_max"] | {"score": "1"}
    grade_by_hand(course, "equal", "why_max", 3)
    assert "disagrees with the 3" in imported(course, [row])
    assert why_max(course, "equal")[0] == 3
    imported(course, [row], options=["--replace"])
    assert why_max(course, "equal")[0] == 1
    imported(course, [table(course, "--all")["equal", "why_max"] | {"score": "2"}])
    assert why_max(course, "equal")[0] == 2


def test_work_that_awaits_grading_takes_no_mark(course):
    row = table(course)["007", "why_max"] | {"score": "5"}
    edit(course / "submitted/007/hw1/hw1.ipynb", "A star fails.", "A path fails.")
    assert "run `autograder grade`" in imported(course, [row])
    assert standings(course)["007"].parts["why_max"].mark is None


def test_marks_that_are_not_imported_are_not_overwritten(course):
    row = table(course)["equal", "why_max"]
    for typed in ({"comment": "Ask about this."}, {"score": "1"}):
        file = save(course / "table.csv", [row | typed])
        with pytest.raises(KitError, match="not imported"):
            table(course)
    command(course, "marks", "hw1", "--import", file)
    assert ("equal", "why_max") not in table(course)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_nor_are_marks_that_could_not_go_in_as_they_are(course, encoding):
    row = table(course)["007", "why_max"] | {"score": "1", "comment": "Très bien."}
    file = save(course / "table.csv", [row])
    file.write_bytes(content := file.read_text("utf-8").encode(encoding))
    edit(course / "submitted/007/hw1/hw1.ipynb", "A star fails.", "A path fails.")
    for writer in ("marks", "export"):
        with pytest.raises(KitError, match="not imported"):
            command(course, writer, "hw1", "-o", file)
    assert file.read_bytes() == content


def test_a_row_that_was_left_out_outlasts_its_table(course):
    file = save(course / "table.csv", [table(course)["equal", "why_max"] | {"score": "40"}])
    content = file.read_bytes()
    command(course, "marks", "hw1", "--import", file)
    table(course)
    assert [each.read_bytes() for each in course.glob("collected/hw1/marks/*")] == [content]


def test_a_second_marker_does_not_overrule_one_who_kept_a_stale_mark(course):
    imported(course, [table(course)["007", "why_max"] | {"score": "3"}])
    edit(course / "submitted/007/hw1/hw1.ipynb", "A star fails.", "A path fails.")
    command(course, "grade", "hw1", "--jobs", "1")
    row = table(course)["007", "why_max"]
    imported(course, [row | {"score": "3"}])
    assert "disagrees with the 3" in imported(course, [row | {"score": "5"}])


def test_a_table_without_its_tie_to_the_work_is_refused(course):
    with pytest.raises(KitError, match="no column `work`"):
        imported(course, [{"student": "equal", "question": "why_max", "score": "5"}])

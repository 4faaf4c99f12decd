import glob

import pytest
from downloads import (
    bare_assignment,
    canvas_gradebook,
    canvas_zip,
    gradescope_files,
    moodle_files,
    moodle_worksheet,
    write_folder,
    write_zip,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.errors import KitError
from autograder.lms.collect import collect
from autograder.records.people import Person, merge
from autograder.records.roster import read_people

WORK = {"layer.py": "a"}
PLAIN = "id,name,email\n007,Ada Example,ada@example.edu\ns2,Bo Sample,bo@example.edu\n"
SAVED = {
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "semicolons": lambda text: text.replace(", ", "\0").replace(",", ";").replace("\0", ", "),
    "tabs": lambda text: text.replace(", ", "\0").replace(",", "\t").replace("\0", ", "),
    "header case": lambda text: text[: text.index("\n")].upper() + text[text.index("\n") :],
    "empty rows": lambda text: text.replace("\n", "\n,,\n\n"),
    "title": lambda text: "Graphs, spring; all sections\n\n" + text,
}


def with_roster(root, text):
    return read_people(write_folder(root, {"roster.csv": text}))


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize(
    ("text", "ids"),
    [
        (PLAIN, {"007": ["007", "ada@example.edu"], "s2": ["s2", "bo@example.edu"]}),
        ("student\ns1\n", {"s1": ["s1"]}),
        (canvas_gradebook(["11"]), {"11": ["11", "S11", "sample11"]}),
        (
            moodle_worksheet([("Ada Example", 501)]),
            {"ada@example.edu": ["ada@example.edu", "Participant 501"]},
        ),
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(tmp_path, form, text, ids):
    people = with_roster(tmp_path, SAVED[form](text))
    assert {student: person.ids for student, person in people.items()} == ids
    assert people == with_roster(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAIN.encode("utf-16"), "UTF-8"),
        ("", "no column"),
        ("who,mark\nAda,1\n", "no column"),
        (PLAIN + ",Cy Madeup,\n", "line 4: no student id"),
        (PLAIN + "S2,Cy Madeup,\n", "line 4: two students"),
        (PLAIN + "s3,Madeup, Cy,cy@example.edu\n", "line 4: more cells"),
        (PLAIN + 's3,"Cy,\ns4,Di,\n', "quotes"),
        (PLAIN + "Total: 2 students,\n", "line 4: .* no student id"),
        (PLAIN + "```\n", "line 4: .* no student id"),
        (PLAIN + "Total,2\n", "line 4: .* no student id"),
        (PLAIN + "Printed on 4 January\n", "line 4: .* no student id"),
        (PLAIN + "1.23E+11,Cy,\n", "as a number"),
        (canvas_gradebook(["11.0"]), "as a number"),
        (moodle_worksheet([("Ada Example", 501)]) + "Total\n", "line 3: no student id"),
    ],
)
def test_a_faulty_roster_names_the_cause(tmp_path, text, cause):
    with pytest.raises(KitError, match=cause):
        with_roster(tmp_path, text)


def test_a_folder_made_by_hand_matches_any_id_in_any_case(tmp_path):
    write_folder(tmp_path / "submitted", {"S2/hw1/a.py": "", "ADA@example.edu/hw1/a.py": ""})
    names = {student: person.name for student, person in with_roster(tmp_path, PLAIN).items()}
    assert names == {"S2": "Bo Sample", "ADA@example.edu": "Ada Example"}


def test_a_roster_added_later_matches_by_id_or_by_a_unique_name(tmp_path):
    hw = bare_assignment(tmp_path / "course")
    collect(hw, write_zip(tmp_path / "c.zip", {"exampleada_11_70_layer.py": "a"}))
    assert with_roster(hw.root, canvas_gradebook(["11"]))["11"].ids == ["11", "S11", "sample11"]
    assert with_roster(hw.root, PLAIN)["11"].ids == ["11", "007", "ada@example.edu"]
    assert with_roster(hw.root, PLAIN + "s3,Ada Example,\n")["11"].ids == ["11"]


def test_one_students_sis_id_may_be_anothers_canvas_id(tmp_path):
    hw = bare_assignment(tmp_path / "course")
    with_roster(hw.root, canvas_gradebook(["11", "12"]).replace("S11", "12"))
    assert collect(hw, canvas_zip(tmp_path / "c.zip", {"11": WORK, "12": WORK})).placed == [
        "11",
        "12",
    ]
    assert read_people(hw.root)["12"].ids == ["12", "S12", "sample12"]


@pytest.mark.parametrize(
    "order", ["roster ann zed", "roster zed ann", "ann roster zed", "zed roster ann"]
)
def test_a_canvas_id_may_be_anothers_roster_id(tmp_path, order):
    hw = bare_assignment(tmp_path / "course")
    downloads = {"ann": {"leeann_1003_2_layer.py": "Ann Lee"}, "zed": {"1003/layer.py": "Zed Zee"}}
    for step in order.split() * 2:
        if step == "roster":
            with_roster(hw.root, "id,name\n1003,Zed Zee\n1004,Ann Lee\n")
        else:
            collect(hw, write_zip(tmp_path / "in.zip", downloads[step]))
    people = read_people(hw.root)
    work = {
        p.accounts["roster"]: (hw.submitted(s) / "layer.py").read_text() for s, p in people.items()
    }
    assert work == {"1003": "Zed Zee", "1004": "Ann Lee"}


@pytest.mark.parametrize(
    ("system", "name", "listed", "is_same"),
    [
        ("canvas", "leeann", "Ann Zee", False),
        ("canvas", "garciamaria", "María J. García", True),
        ("gradescope", "Bob Sample", "Robert Sample", True),
        ("gradescope", "Ann Lee", "Zed Zee", False),
    ],
)
def test_names_must_bear_a_number_out(system, name, listed, is_same):
    people = {"7": Person("7", listed, "", ["7"], {"roster": "7"})}
    assert (merge(people, [Person("7", name, "", ["7"], {system: "7"})]) == [["7"]]) == is_same


@pytest.mark.parametrize("roster_first", [True, False])
def test_a_folder_that_fits_two_canvas_users_is_not_guessed(tmp_path, roster_first):
    hw = bare_assignment(tmp_path / "course")
    steps = [
        lambda: collect(hw, write_zip(tmp_path / "in.zip", {"12/layer.py": "a"})),
        lambda: with_roster(hw.root, canvas_gradebook(["11", "12"]).replace("S11", "12")),
    ]
    steps[roster_first]()
    with pytest.raises(KitError, match="folder 12 may be"):
        steps[not roster_first]()


def test_a_gradescope_student_may_change_address(tmp_path):
    hw = bare_assignment(tmp_path / "course")
    for day, address in enumerate(["s1@", "new@"], 1):
        files = gradescope_files([(["s1"], f"2027-02-0{day} 10:00:00 Z", {"layer.py": address})])
        files = {name: text.replace("s1@", address) for name, text in files.items()}
        assert collect(hw, write_zip(tmp_path / "g.zip", files)).placed == ["s1"]


def test_moodle_students_keep_their_folder_but_namesakes_stay_apart(tmp_path):
    def placed(name, *students):
        download = write_zip(tmp_path / "m.zip", moodle_files(dict.fromkeys(students, WORK)))
        return collect(bare_assignment(tmp_path / "course", name), download).placed

    assert placed("hw1", ("Ada Example", 1), ("Bo Sample", 2)) == ["ada-example-1", "bo-sample-2"]
    assert placed("hw1", ("Bo Sample", 3)) == ["bo-sample-3"]
    assert placed("hw2", ("Ada Example", 7), ("Bo Sample", 8)) == ["ada-example-1", "bo-sample-8"]


def test_a_newer_stored_format_is_refused(tmp_path):
    with pytest.raises(KitError, match=r"people\.json.*format"):
        read_people(write_folder(tmp_path, {"collected/people.json": '{"format": 2}'}))


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.text("aA1./\\*[~ é\0", min_size=1, max_size=5), max_size=12))
def test_ids_share_a_folder_only_if_they_differ_by_case(ids):
    folders = [found[0] for found in merge({}, [Person(id, ids=[id]) for id in ids])]
    pairs = {(id.casefold(), folder) for id, folder in zip(ids, folders, strict=True)}
    assert len(pairs) == len({id.casefold() for id in ids}) == len(set(map(str.casefold, folders)))
    for folder in folders:
        assert folder == glob.escape(folder) and folder[0].isalnum() and "/" not in folder

import pytest
from downloads import (
    bare_assignment,
    canvas_gradebook,
    canvas_zip,
    gradescope_files,
    moodle_files,
    submitted,
    tree,
    write_folder,
    write_zip,
)

from autograder.errors import KitError
from autograder.lms.collect import collect
from autograder.records.groups import read_groups
from autograder.records.intake import read_intake
from autograder.records.sharing import take_in

A, B = {"layer.py": "a"}, {"layer.py": "b"}
# The groups' numbers are also two participants' numbers, each in the other group.
TEAMS = moodle_files({("Owls R&D", 3): A, ("Larks", 1): B})
WORKSHEET = "Identifier,Full name,Email address,Status,Group,Grade\n" + "".join(
    f"Participant {number},{name} Sample,{name}@example.edu,Submitted for grading,{group},\n"
    for number, (name, group) in enumerate(
        [("ada", "Owls: R&D"), ("bo", "Owls: R&D"), ("cy", "Larks"), ("di", "Larks")], 1
    )
)


@pytest.fixture
def hw(tmp_path):
    return bare_assignment(tmp_path / "course")


def members(hw):
    return sorted({group.members for group in read_groups(hw).values()})


def waiting(hw):
    return {student: each.holds[0] for student, each in read_intake(hw).items() if each.holds}


def have_left(hw):
    return [student for student, each in read_intake(hw).items() if each.is_former_groups]


@pytest.mark.parametrize("worksheet_first", [True, False])
def test_each_member_gets_their_moodle_groups_work(hw, tmp_path, worksheet_first):
    download = write_zip(tmp_path / "m.zip", TEAMS)
    if not worksheet_first:
        collect(hw, download)
    write_folder(hw.root, {"roster.csv": WORKSHEET})
    assert all("collect the download again" in waiting(hw)[each] for each in hw.students())
    collect(hw, download)
    ada, bo, cy, di = (f"{name}@example.edu" for name in ("ada", "bo", "cy", "di"))
    assert submitted(hw) == {ada: A, bo: A, cy: B, di: B}
    assert members(hw) == [(ada, bo), (cy, di)]
    assert {(s, each.lateness, *each.holds) for s, each in read_intake(hw).items()} >= {
        (student, "on time") for student in (ada, bo, cy, di)
    }
    assert waiting(hw) == {}


def test_a_group_is_not_the_participant_of_its_number(hw, tmp_path):
    write_folder(hw.root, {"roster.csv": WORKSHEET.replace("Group", "Section")})
    placed = collect(hw, write_zip(tmp_path / "m.zip", TEAMS)).placed
    assert placed == ["larks-1", "owls-r-d-3"]


@pytest.mark.parametrize(("group", "number"), [("Default group", ""), ("Team 4", "_1")])
def test_a_folder_named_like_a_group_needs_the_worksheet(hw, tmp_path, group, number):
    download = write_zip(tmp_path / "m.zip", {f"{group}{number}_assignsubmission_file/a.py": "a"})
    with pytest.raises(KitError, match="worksheet of hw1"):
        collect(hw, download)
    write_folder(hw.root, {"roster.csv": WORKSHEET.replace("Larks", group)})
    assert collect(hw, download).placed == ["cy@example.edu", "di@example.edu"]


def test_another_homeworks_groups_are_not_used(hw, tmp_path):
    write_folder(hw.root, {"roster.csv": WORKSHEET})
    collect(hw, download := write_zip(tmp_path / "m.zip", TEAMS))
    with pytest.raises(KitError, match="worksheet of hw2"):
        collect(bare_assignment(hw.root, "hw2"), download)


def test_gradescope_groups_follow_the_latest_export(hw, tmp_path):
    first = [(["s1", "s2"], "2027-02-01 10:00 Z", A), (["s3"], "2027-02-01 10:00 Z", A)]
    collect(hw, write_zip(tmp_path / "g.zip", gradescope_files(first)))
    assert members(hw) == [("s1", "s2")]
    second = [(["s1"], "2027-02-02 10:00 Z", A), (["s2", "s3"], "2027-02-02 10:00 Z", B)]
    collect(hw, write_zip(tmp_path / "g.zip", gradescope_files(second)))
    assert (members(hw), waiting(hw)) == ([("s2", "s3")], {})


@pytest.mark.parametrize(
    "groups",
    [
        "id,group\nS11,Owls\nsample12,owls\n13,\n",
        "id,group\n11,Équipe 1\n12,E\u0301quipe 1.\n",
        "Groups for the first sheet\nTeam;Student\nOwls;11\nOwls;12\n",
        "name,canvas_user_id,user_id,login_id,group_name\nA,11,S11,,Owls\nB,12,S12,,Owls\n",
        "id,group,homework\n11,Owls,HW 1\n12,Owls,\n13,Owls,hw2\n",
    ],
)
def test_groups_csv_gives_one_members_work_to_the_others(hw, tmp_path, groups):
    bare_assignment(hw.root, "hw2")
    write_folder(
        hw.root, {"roster.csv": canvas_gradebook(["11", "12", "13"]), "groups.csv": groups}
    )
    for upload, work in enumerate([A, B], 1):
        done = collect(hw, canvas_zip(tmp_path / "c.zip", {"11": work}, {"11"}, upload))
        assert submitted(hw) == dict.fromkeys(["11", "12"], work | {"late.txt": ""})
        assert done.remarks == [("12", "gets the work that 11 handed in for their group")]
    before = tree(hw.root)
    assert (take_in(hw), tree(hw.root)) == ({}, before)


def test_those_in_no_group_are_not_one(hw):
    write_folder(hw.root, {"groups.csv": "id,group\ns1,-\ns2,-\ns3,None\ns4,none\ns5,\ns6,\n"})
    assert read_groups(hw) == {}


def test_a_copy_follows_what_staff_settle_for_the_original(hw, tmp_path):
    write_folder(hw.root, {"groups.csv": "id,group\n11,Owls\n12,Owls\n"})
    collect(hw, canvas_zip(tmp_path / "c.zip", {"11": A}, late={"11"}))
    (hw.submitted("11") / "late.txt").unlink()
    write_folder(hw.submitted("11"), {"timestamp.txt": "2027-02-01 10:00 UTC"})
    take_in(hw)
    assert submitted(hw)["12"] == A | {"timestamp.txt": "2027-02-01 10:00 UTC"}


def test_a_resubmission_by_another_member_is_the_groups(hw, tmp_path):
    write_folder(hw.root, {"groups.csv": "id,group\n11,Owls\n12,Owls\n13,Owls\n"})
    collect(hw, canvas_zip(tmp_path / "1.zip", {"11": A}))
    for _ in range(2):
        collect(hw, canvas_zip(tmp_path / "2.zip", {"11": A, "12": B}))
        assert (submitted(hw), waiting(hw)) == (dict.fromkeys(["11", "12", "13"], B), {})


def test_differing_work_in_a_group_waits_for_staff(hw, tmp_path):
    write_folder(hw.root, {"groups.csv": "id,group\ns1,Owls\ns2,Owls\ns3,Owls\n"})
    write_folder(hw.submitted("s1"), A)
    write_folder(hw.submitted("s2"), B)
    assert take_in(hw) == {}
    assert "differing work under s1, s2" in waiting(hw)["s1"] == waiting(hw)["s3"]
    hw.submitted("s1").rename(tmp_path / "aside")
    assert (take_in(hw), waiting(hw)) == ({"s1": "s2", "s3": "s2"}, {})


def test_a_copy_waits_once_its_student_has_left_the_group(hw):
    write_folder(hw.root, {"groups.csv": "id,group\ns1,Owls\ns2,Owls\n"})
    write_folder(hw.submitted("s1"), A)
    (hw.submitted("s1") / "link.py").symlink_to(hw.root / "groups.csv")
    take_in(hw)
    assert submitted(hw)["s2"] == A
    (hw.root / "groups.csv").unlink()
    assert have_left(hw) == ["s2"]


def test_one_who_left_a_group_keeps_none_of_its_files(hw, tmp_path):
    answer = {"layer.py": "def layer():\n    return 1"}
    write_folder(hw.root, {"groups.csv": "id,group\n11,Owls\n12,Owls\n"})
    collect(hw, canvas_zip(tmp_path / "1.zip", {"11": answer}))
    write_folder(hw.root, {"groups.csv": "id,group\n11,Owls\n12,\n"})
    collect(hw, canvas_zip(tmp_path / "2.zip", {"12": {"own.py": "b"}}))
    assert (submitted(hw), have_left(hw)) == ({"11": answer, "12": {"own.py": "b"}}, [])


def test_one_whom_the_lms_drops_from_a_group_no_longer_has_its_work(hw, tmp_path):
    for submitters, dropped in [("s1 s2 s3", []), ("s1 s3", ["s2"]), ("s1 s2 s3", [])]:
        export = gradescope_files([(submitters.split(), "2027-02-01 10:00 Z", A)])
        collect(hw, write_zip(tmp_path / "g.zip", export))
        assert (have_left(hw), members(hw)) == (dropped, [tuple(submitters.split())])


def test_one_whom_moodle_moves_has_only_the_new_groups_files(hw, tmp_path):
    answer = {"other.py": "def layer():\n    return 1"}
    download = moodle_files({("Owls R&D", 3): answer, ("Larks", 1): B})
    for group, work in [("Owls: R&D", answer), ("Larks", B), ("Owls: R&D", answer)]:
        write_folder(hw.root, {"roster.csv": WORKSHEET.replace("Owls: R&D", group, 1)})
        collect(hw, write_zip(tmp_path / "m.zip", download))
        assert (submitted(hw)["ada@example.edu"], waiting(hw), have_left(hw)) == (work, {}, [])


def test_an_older_download_drops_nobody(hw, tmp_path):
    for submitters, day, work in [(["s1", "s2", "s3"], 2, B), (["s1", "s2"], 1, A)]:
        export = gradescope_files([(submitters, f"2027-02-0{day} 10:00 Z", work)])
        collect(hw, write_zip(tmp_path / "g.zip", export))
    assert (have_left(hw), members(hw)) == ([], [("s1", "s2", "s3")])


@pytest.mark.parametrize(
    ("groups", "cause"),
    [
        ("id,name\n11,Ada\n", "no column of groups"),
        ("id,group\n11,Owls\nS11,Larks\n", "line 3: 11 is in two groups"),
        ("id,group\n14,Owls\n", "line 2: 14 is not in roster.csv"),
        ("id,group\n,Owls\n", "line 2: no student id"),
        ("id,group\n11 12,Owls\n", "not one id"),
        ("id,group\n11.0,Owls\n", "as a number"),
        ("id,group,homework\n11,Owls,hw9\n", "none of hw1"),
    ],
)
def test_a_faulty_groups_csv_names_the_cause_and_changes_nothing(hw, tmp_path, groups, cause):
    write_folder(hw.root, {"roster.csv": canvas_gradebook(["11", "12"]), "groups.csv": groups})
    before = tree(hw.root)
    with pytest.raises(KitError, match=cause):
        collect(hw, canvas_zip(tmp_path / "c.zip", {"11": A}))
    assert tree(hw.root) == before

import json
import os
import subprocess
import sys
from contextlib import suppress

import pytest
from downloads import (
    bare_assignment,
    canvas_files,
    canvas_zip,
    gradescope_files,
    moodle_files,
    moodle_worksheet,
    submitted,
    tree,
    write_folder,
    write_zip,
)

from autograder.errors import KitError
from autograder.lms import collect as collecting
from autograder.lms.collect import collect
from autograder.lms.partial import UNSEEN_ATTEMPTS
from autograder.records.intake import read_intake

A, B = {"layer.py": "a"}, {"layer.py": "b"}
TIME = "2027-02-01 23:59:00.000000 UTC"
ADA, BO = ("Ada Example", 501), ("Bo Sample", 502)


@pytest.fixture
def hw(tmp_path):
    return bare_assignment(tmp_path / "course")


MOODLE = {"ada-example-501": A, "bo-sample-502": B}
LAYOUTS = [
    ("canvas", canvas_files({"11": A, "12": {"layer-1.py": "b"}}), {"11": A, "12": B}),
    ("canvas", canvas_files({"11": A}, late={"11"}), {"11": A | {"late.txt": ""}}),
    ("canvas", {"de_sample_11_70_1_2_x.py": "a"}, {"11": {"1_2_x.py": "a"}}),
    (
        "canvas",
        {"team_1_107_9008_a.py": "a", "bo_12_9001_b.py": "b", "cy_13_9002_12_9003_c.py": "c"},
        {"107": {"a.py": "a"}, "12": {"b.py": "b"}, "13": {"12_9003_c.py": "c"}},
    ),
    ("moodle", moodle_files({("Jo_Ann Smith", 506): A}), {"jo-ann-smith-506": A}),
    ("canvas", {"sample_11_text.html": "a"}, {"11": {"text.html": "a"}}),
    *(("moodle", moodle_files({ADA: A, BO: B}, joint), MOODLE) for joint in ("_/", "/", "_")),
    (
        "gradescope",
        gradescope_files([(["007", "s2"], "2027-02-01 15:59:00.000000000 -08:00", A)]),
        dict.fromkeys(["007", "s2"], A | {"timestamp.txt": TIME}),
    ),
    ("folder", {"s1/layer.py": "a", "s2/hw1/layer.py": "b"}, {"s1": A, "s2": B}),
    (
        "folder",
        {"a.b@x.edu.zip": "a", "s2.py": "b"},
        {"a.b@x.edu": {"a.b@x.edu.zip": "a"}, "s2": {"s2.py": "b"}},
    ),
]


@pytest.mark.parametrize("wrapper", ["", "class/"])
@pytest.mark.parametrize("write", [write_zip, write_folder])
@pytest.mark.parametrize(("kind", "files", "expected"), LAYOUTS)
def test_each_layout_is_placed_once(hw, tmp_path, wrapper, write, kind, files, expected):
    files = {wrapper + name: content for name, content in files.items()}
    download = write(tmp_path / "download", files | {"__MACOSX/._x": ""})
    first = collect(hw, download)
    assert (first.kind, first.placed, first.unplaced) == (kind, sorted(expected), [])
    assert submitted(hw) == expected
    before, second = tree(hw.root), collect(hw, download)
    assert (second.placed, second.unchanged) == ([], sorted(expected))
    assert tree(hw.root) == before


@pytest.mark.parametrize("name", ["layer.py", "hw1/layer.py", "work.ipynb", "src/work.py"])
def test_a_class_of_one_is_not_taken_for_a_wrapper(hw, tmp_path, name):
    assert collect(hw, write_folder(tmp_path / "in", {f"s1/{name}": "a"})).placed == ["s1"]


def test_a_folder_of_students_as_nbgrader_keeps_it(hw, tmp_path):
    bare_assignment(hw.root, "hw2")
    files = {"s1/hw1/timestamp.txt": "2027-02-01 18:59:00 America/New_York\n", "notes.txt": ""}
    files |= {"s1/hw2/x.py": "", "s2/hw2/x.py": "", "s3/timestamp.txt": "Monday"}
    download = write_folder(tmp_path / "in", files | {"s3/.venv/lib.py": ""})
    (download / "s4").mkdir()
    result = collect(hw, download)
    assert submitted(hw) == {
        "s1": {"timestamp.txt": TIME},
        "s3": {"late.txt": "", "timestamp.txt": "Monday"},
        "s4": {},
    }
    assert [name for name, _ in result.unplaced] == ["notes.txt", "s1/hw2/x.py", "s2/hw2/x.py"]


def old_and_new(kind, folder):
    if kind == "canvas":
        pair = canvas_files({"11": A}), canvas_files({"11": B}, first_upload=8000)
    elif kind == "moodle":
        pair = moodle_files({ADA: A}), moodle_files({ADA: B})
    elif kind == "gradescope":
        pair = [
            gradescope_files([(["s1"], f"2027-02-0{d} 10:00:00 Z", f)]) for d, f in [(1, A), (2, B)]
        ]
    else:
        pair = {"s1/layer.py": "a"}, {"s1/layer.py": "b"}
    return [write_zip(folder / f"{day}.zip", files, day) for day, files in enumerate(pair, 1)]


@pytest.mark.parametrize("kind", ["canvas", "moodle", "gradescope", "folder"])
def test_the_latest_stands_and_the_rest_is_kept(hw, tmp_path, kind):
    old, new = old_and_new(kind, tmp_path)
    *_, last = [collect(hw, download) for download in (old, new, old)]
    [student] = hw.students()
    assert submitted(hw)[student]["layer.py"] == "b"
    assert "older" in dict(last.unplaced)[student]
    assert tree(hw.root / "collected/hw1/students" / student / "1")["layer.py"] == "a"
    kept = {path.read_bytes() for path in hw.root.glob("collected/hw1/downloads/*.zip")}
    assert kept == {old.read_bytes(), new.read_bytes()}


@pytest.mark.parametrize("kind", ["canvas", "moodle", "gradescope"])
def test_an_older_download_never_seen_before_does_not_win(hw, tmp_path, kind):
    for download in reversed(old_and_new(kind, tmp_path)):
        collect(hw, download)
    assert [files["layer.py"] for files in submitted(hw).values()] == ["b"]


def test_a_student_may_go_back_to_earlier_work(hw, tmp_path):
    for upload, files in enumerate([A, B, A], 1):
        collect(hw, canvas_zip(tmp_path / "c.zip", {"11": files}, first_upload=upload))
    assert submitted(hw) == {"11": A}


def test_older_work_is_taken_as_the_message_says(hw, tmp_path):
    old, new = old_and_new("gradescope", tmp_path)
    collect(hw, new)
    assert "move that folder" in dict(collect(hw, old).unplaced)["s1"]
    hw.submitted("s1").rename(tmp_path / "aside")
    assert collect(hw, old).placed == ["s1"]
    assert submitted(hw)["s1"]["layer.py"] == "a"
    assert submitted(hw)["s1"]["timestamp.txt"].startswith("2027-02-01")


def test_a_canvas_name_is_read_for_the_id_that_the_course_knows(hw, tmp_path):
    write_folder(hw.root, {"roster.csv": "id\n107\n"})
    assert collect(hw, write_zip(tmp_path / "c.zip", {"team_1_107_9008_a.py": ""})).placed == [
        "107"
    ]


def test_two_uploads_of_one_file_give_the_later(hw, tmp_path):
    files = {"layer.py": "a", "layer-1.py": "b", "data-2027.csv": "c"}
    result = collect(hw, canvas_zip(tmp_path / "c.zip", {"11": files}))
    assert submitted(hw) == {"11": B | {"data-2027.csv": "c"}}
    assert [name for name, _ in result.unplaced] == ["sample11x_11_7000_layer.py"]


def test_a_folder_made_by_hand_is_matched_and_kept(hw, tmp_path):
    write_folder(hw.submitted("S1"), A)
    collect(hw, write_folder(tmp_path / "in", {"s1/layer.py": "b"}))
    assert submitted(hw) == {"S1": B}
    assert tree(hw.root / "collected/hw1/students/S1/1") == A


@pytest.mark.parametrize("kind", ["canvas", "gradescope"])
def test_a_time_written_by_hand_survives(hw, tmp_path, kind):
    download, _ = old_and_new(kind, tmp_path)
    [student] = collect(hw, download).placed
    write_folder(hw.submitted(student), {"timestamp.txt": TIME})
    assert collect(hw, download).unchanged == [student]
    assert submitted(hw)[student] == A | {"timestamp.txt": TIME}


def test_late_follows_the_lms(hw, tmp_path):
    collect(hw, canvas_zip(tmp_path / "c.zip", {"11": A}, late={"11"}))
    collect(hw, canvas_zip(tmp_path / "c.zip", {"11": A}))
    assert submitted(hw) == {"11": A}
    (hw.root / "roster.csv").write_text(moodle_worksheet([ADA, BO], late={501}))
    collect(hw, write_zip(tmp_path / "m.zip", moodle_files({ADA: A, BO: B})))
    assert submitted(hw) == {"11": A, "ada@example.edu": A | {"late.txt": ""}, "bo@example.edu": B}


@pytest.mark.parametrize(
    "name", ["timestamp.txt", "./Late.txt", "refused.txt/x", "submission_secret.txt"]
)
def test_a_students_file_cannot_pose_as_ours(hw, tmp_path, name):
    collect(hw, write_zip(tmp_path / "m.zip", moodle_files({ADA: {name: TIME}})))
    assert submitted(hw) == {"ada-example-501": {f"student-{name.removeprefix('./')}": TIME}}


def test_nor_by_way_of_the_canvas_suffix(hw, tmp_path):
    collect(hw, canvas_zip(tmp_path / "c.zip", {"11": {"timestamp-1.txt": TIME}}))
    assert submitted(hw) == {"11": {"student-timestamp.txt": TIME}}


@pytest.mark.parametrize(
    ("extra", "cause", "keeps_the_rest"),
    [
        ({"s1/../s2/layer.py": "x"}, "escapes", True),
        ({"s1/..\\..\\x.py": "x"}, "escapes", True),
        ({"s1/link": "../s2/layer.py"}, "symbolic link", True),
        ({"s1/" + "n" * 300: ""}, "too long", True),
        ({"s1/a": "", "s1/a/b": ""}, "also a folder", True),
        ({"s1/big": "0" * 1_100_000}, "limit is 1 MB", False),
        ({f"s1/{n}": "" for n in range(2000)}, "limit is 2000", False),
    ],
)
def test_a_refusal_costs_nobody_else(hw, tmp_path, monkeypatch, extra, cause, keeps_the_rest):
    monkeypatch.setattr(collecting, "MAX_MEGABYTES", 1)
    files = {"s1/layer.py": "a", "s2/layer.py": "b", "../out.py": ""} | extra
    result = collect(hw, write_zip(tmp_path / "in.zip", files, links={"s1/link"}))
    found = submitted(hw)
    assert (result.placed, found["s2"]) == (["s2"], B)
    assert dict(result.unplaced).keys() == {"s1", "../out.py"}
    assert cause in found["s1"]["refused.txt"] == dict(result.unplaced)["s1"]
    assert ("layer.py" in found["s1"]) == keeps_the_rest


def test_links_and_pipes_in_a_folder_are_not_opened(hw, tmp_path):
    download = write_folder(tmp_path / "in", {"s1/layer.py": "a", "s2/layer.py": "b"})
    os.mkfifo(download / "s1/timestamp.txt")
    (download / "s3").symlink_to(download / "s2")
    assert collect(hw, download).placed == ["s2"]
    assert submitted(hw)["s1"].keys() == {"layer.py", "refused.txt"}
    assert submitted(hw)["s3"].keys() == {"refused.txt"}


def test_a_damaged_entry_is_flagged_until_a_sound_download_comes(hw, tmp_path):
    sound = canvas_zip(tmp_path / "c.zip", {"11": A, "12": B})
    damaged = bytearray(sound.read_bytes())
    damaged[damaged.index(b"layer.py") + len("layer.py")] ^= 0xFF
    (tmp_path / "damaged.zip").write_bytes(damaged)
    for _ in range(2):  # with no earlier work, then with some
        assert "damaged" in dict(collect(hw, tmp_path / "damaged.zip").unplaced)["11"]
        assert "refused.txt" in submitted(hw)["11"]
        collect(hw, sound)
        assert submitted(hw) == {"11": A, "12": B}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"notes.txt": ""}, "no work"),
        ({"layer.py": ""}, "one student's work"),
        ({"anon_aB3xZ_70_layer.py": ""}, "anonymous"),
        ({"submission_metadata.yml": "- ["}, "damaged"),
    ],
)
def test_an_unusable_download_says_why(hw, tmp_path, files, cause):
    with pytest.raises(KitError, match=cause):
        collect(hw, write_zip(tmp_path / "in.zip", files))


def test_a_wrong_path_says_why(hw):
    paths = {"source/hw1/assignment.toml": "zip", "nowhere": "not exist", ".": "overlaps"}
    for path, cause in paths.items():
        with pytest.raises(KitError, match=cause):
            collect(hw, hw.root / path)


def test_stopping_at_any_rename_loses_nothing(tmp_path, monkeypatch):
    old, new = old_and_new("canvas", tmp_path)

    def run(stop_at):
        hw, renames = bare_assignment(tmp_path / str(stop_at)), []
        collect(hw, old)

        def rename(source, target, rename=os.replace):
            renames.append(target)
            if len(renames) == stop_at:
                raise KeyboardInterrupt
            rename(source, target)

        with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
            patch.setattr(os, "rename", rename)
            patch.setattr(os, "replace", rename)
            collect(hw, new)
        collect(hw, new)
        return tree(hw.root), len(renames)

    whole, steps = run(None)
    assert steps >= 4
    assert [run(step)[0] for step in range(1, steps + 1)] == [whole] * steps


def test_neither_torch_nor_nbgrader_is_imported():
    code = "import sys, autograder.lms.collect, autograder.lms.export; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "nbgrader"} & set(modules)


def refused(hw, download, cause, **options):
    before = sorted(hw.root.rglob("*")), tree(hw.root)
    with pytest.raises(KitError, match=cause):
        collect(hw, download, **options)
    assert (sorted(hw.root.rglob("*")), tree(hw.root)) == before


@pytest.mark.parametrize(
    "names",
    [
        ["hw_1_20231_ann.ipynb", "hw_1_20232_bob.ipynb", "hw_1_20233_cy.ipynb"],
        ["lab_2_11_ann.py", "lab_2_12_bob.py"],
        ["ann_1_20231_work.ipynb", "bob_1_20232_work.ipynb"],
        ["ann_20231_1_work.ipynb", "bob_20232_1_work.ipynb"],
        ["graphs_20231_1_ann.ipynb", "graphs_20232_2_bob.ipynb"],
        ["ann_2027_02_work.ipynb", "bob.ipynb"],
        ["hw_1_20231_ann.ipynb"],
    ],
)
def test_names_that_only_look_like_canvas_are_asked_about(hw, tmp_path, names):
    download = write_folder(tmp_path / "in", {name: name for name in names})
    refused(hw, download, "--from canvas.*--from folder")
    assert len(collect(hw, download, "folder").placed) == len(names)


def test_from_canvas_settles_it_for_good(hw, tmp_path):
    download = canvas_zip(tmp_path / "c.zip", {"11": {"a.ipynb": "a", "b.ipynb": "b"}})
    refused(hw, download, "--from canvas")
    refused(hw, download, "Read as a Gradescope export", source="gradescope")
    assert collect(hw, download, "canvas").placed == collect(hw, download).unchanged == ["11"]


@pytest.mark.parametrize(
    ("system", "name"),
    [
        ("Blackboard", "Sheet 1_jo_ann_attempt_2027-03-01-09-05-00_work.ipynb"),
        ("Blackboard", "HW_1_107_attempt_2027-03-01-09-05-00.txt"),
        ("Brightspace", "77-9 - Bo Sample - Mar 1, 2027 905 AM/work.ipynb"),
    ],
)
def test_other_systems_are_refused_by_name(hw, tmp_path, system, name):
    refused(hw, write_zip(tmp_path / "in.zip", {name: "", "index.html": ""}), system)


def test_gradescope_may_end_a_document_between_two_entries(hw, tmp_path):
    files = gradescope_files([(["s1"], TIME, A), (["s2"], TIME, B)])
    files = {n: text.replace("submission_2:", "...\nsubmission_2:") for n, text in files.items()}
    assert collect(hw, write_zip(tmp_path / "g.zip", files)).placed == ["s1", "s2"]


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ({"hw2.ipynb": "{}"}, "work for hw2"),  # one of the kit's, which this course lacks
        ({"mine.ipynb": '"class GATLayer(nn.Module):"'}, "work for hw5"),
        ({"essay.pdf": ""}, "names an exercise of hw1"),
    ],
)
def test_another_homework_is_refused(hw, tmp_path, other, cause):
    collect(hw, canvas_zip(tmp_path / "1.zip", {"11": A, "12": A}))
    wrong = canvas_zip(tmp_path / "2.zip", {"11": other, "12": other}, first_upload=9000)
    refused(hw, wrong, cause, source="canvas")
    assert collect(hw, wrong, anyway=True).placed == ["11", "12"]


def test_one_students_wrong_homework_stops_nobody(hw, tmp_path):
    download = canvas_zip(tmp_path / "c.zip", {"11": A, "12": {"hw2.ipynb": "{}"}})
    assert collect(hw, download).placed == ["11", "12"]


TWO = '[[exercise]]\nid = "pool"\ndefines = ["pool"]\npoints = 5\n'
LAYER, POOL = "def layer(x):\n    return x\n", "def pool(x):\n    return 1\n"
MENDED = POOL.replace("1", "2")


@pytest.mark.parametrize("order", [[0, 1], [1, 0], [0, 1, 0, 1]])
def test_a_resubmission_of_one_file_keeps_the_others(tmp_path, order):
    hw = bare_assignment(tmp_path / "course", more=TWO)
    downloads = [
        canvas_zip(tmp_path / "1.zip", {"11": {"layer.py": LAYER, "pool.py": POOL}}),
        canvas_zip(tmp_path / "2.zip", {"11": {"pool-1.py": MENDED}}, {"11"}, first_upload=8000),
    ]
    for index in order:
        collect(hw, downloads[index])
    assert submitted(hw) == {"11": {"layer.py": LAYER, "pool.py": MENDED, "late.txt": ""}}
    assert read_intake(hw)["11"].holds == []


def test_a_whole_resubmission_replaces_the_earlier_files(tmp_path):
    hw, whole = bare_assignment(tmp_path / "course", more=TWO), {"all.py": LAYER + MENDED}
    collect(hw, canvas_zip(tmp_path / "1.zip", {"11": {"layer.py": LAYER, "pool.py": POOL}}))
    collect(hw, canvas_zip(tmp_path / "2.zip", {"11": whole}, first_upload=8000))
    assert submitted(hw) == {"11": whole}


def test_a_resubmission_whose_first_attempt_was_never_seen_waits(tmp_path):
    hw = bare_assignment(tmp_path / "course", more=TWO)
    work = {"11": {"pool-1.py": POOL}, "12": {"pool.py": POOL}, "13": {"pool-1.py": LAYER + POOL}}
    download = canvas_zip(tmp_path / "c.zip", work)
    [(student, remark)] = collect(hw, download).remarks
    assert student == "11" and UNSEEN_ATTEMPTS in remark
    (hw.submitted("11") / "held.txt").unlink()
    assert collect(hw, download).remarks == []


def test_what_the_first_release_collected_is_still_understood(hw, tmp_path):
    record = {"format": 1, "versions": [], "marks": {"late.txt": None}, "ranks": {"canvas": 8000}}
    write_folder(hw.root, {"collected/hw1/students/11/record.json": json.dumps(record)})
    write_folder(hw.submitted("11"), B)
    assert read_intake(hw)["11"].lateness == "on time"
    assert "older" in dict(collect(hw, canvas_zip(tmp_path / "c.zip", {"11": A})).unplaced)["11"]

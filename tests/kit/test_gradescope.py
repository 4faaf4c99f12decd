import json
import os
import subprocess
import sys
import zipfile

import pytest
from helpers import add_settings, edit, make_course, run, solved
from real_class import MARKUP, RIGHT, function, hand_in, modules, peeking

from autograder.gradescope.rehearsal import lay_out, rehearse

pytestmark = pytest.mark.slow


def build_zip(course):
    run("autograder", "gradescope", "hw1", "-o", "hw1.zip", cwd=course)
    return course / "hw1.zip"


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    course = make_course(tmp_path_factory.mktemp("course"))
    add_settings(course, '[deadline]\ndue = 2027-01-01T00:00:00\ntimezone = "UTC"')
    add_settings(course, "extensions = { made-up-7 = 2027-02-01T00:00:00 }")
    return build_zip(course)


def results_of(package, tmp_path, files):
    hand_in(tmp_path / "work", files)
    rehearse(package, tmp_path / "work", tmp_path / "results.json")
    return json.loads((tmp_path / "results.json").read_bytes())


def test_the_zip(package):
    with zipfile.ZipFile(package) as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        assert b"@" not in archive.read("setup.sh")
        requirements = archive.read("requirements.txt").decode()
        assert "+cpu\n" in requirements and "nbgrader" not in requirements
        assert b"made-up-7" not in archive.read("course/source/hw1/assignment.toml")


def test_what_shows_early_has_seen_no_hidden_input(package, tmp_path):
    # The hidden tests alone have graphs of 7 nodes.
    telling = function(
        "if len(A) == 7: print('HIDDEN-' + 'INPUT'); raise ValueError('HIDDEN-' + 'INPUT')",
        f"return {RIGHT}",
    )
    results = results_of(package, tmp_path, modules(telling, **{f"{MARKUP[:8]}.ipynb": ""}))
    early = [results["output"], *(t for t in results["tests"] if t["visibility"] == "visible")]
    late = [test for test in results["tests"] if test["visibility"] == "after_published"]
    assert "HIDDEN-INPUT" in json.dumps(late) and "HIDDEN-INPUT" not in json.dumps(early)
    assert "gcn_norm.py" in results["output"] and "<script>" in results["output"]
    assert {each["output_format"] for each in [results, *results["tests"]]} == {"text"}
    assert "WERE NOT READ" in results["output"] and "Hand code in as" in results["output"]
    assert results["stdout_visibility"] == "hidden"
    assert results["score"] == sum(test["score"] for test in results["tests"]) == 26
    assert sum(test["max_score"] for test in results["tests"]) == 100


def test_a_crash_leaves_the_fallback(package, tmp_path):
    hand_in(tmp_path / "work", {})
    lay_out(package, tmp_path / "work", home := tmp_path / "home")
    places = {"AUTOGRADER_HOME": str(home), "AUTOGRADER_PYTHON": "false"}
    assert subprocess.run([home / "run_autograder"], env=os.environ | places).returncode
    results = json.loads((home / "results/results.json").read_bytes())
    assert "stopped" in results["output"] and len(results["tests"]) == 16
    assert sum(test["max_score"] for test in results["tests"]) == 100


def test_without_landlock_the_results_and_the_source_are_closed(package, tmp_path):
    if os.geteuid():
        pytest.skip("needs root")

    home = tmp_path / "home"
    peek = peeking(home / "results/results.json", home / "source/course/solutions/hw1/masks.py")
    hand_in(tmp_path / "work", modules(peek))
    lay_out(package, tmp_path / "work", home)
    places = {"AUTOGRADER_HOME": str(home), "AUTOGRADER_PYTHON": sys.executable}
    run_as = os.path.join(os.path.dirname(__file__), "run_as.py")
    run("python", run_as, "no-landlock", "--", "./run_autograder", cwd=home, env=places)
    assert json.loads((home / "results/results.json").read_bytes())["score"] == 15
    assert not any((home / name).stat().st_mode & 0o007 for name in ("source", "results"))


def test_it_stops_itself_and_keeps_the_points_earned(course, tmp_path):
    add_settings(course, "[gradescope]\ntimeout_minutes = 0.3")
    edit(course / "source/hw1/assignment.toml", "call_seconds = 1.5", "call_seconds = 600")
    asleep_on_cora = solved("masks").replace(
        "order =", "time.sleep(600 * (num_nodes > 2000)); order ="
    )
    files = {"lazy_layer.py": solved("lazy_layer"), "masks.py": f"import time\n{asleep_on_cora}"}
    results = results_of(build_zip(course), tmp_path, files)
    assert results["score"] == 15 + 3 and "stopped" in results["output"]

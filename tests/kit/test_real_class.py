"""One class with every fault in it, through all three doors."""

import json
import shutil

import psutil
import pytest
from helpers import ROOT, grade, gradebook_rows, make_course, run
from real_class import LINGERER, MARKUP, cases, hand_in

from autograder.gradescope.rehearsal import rehearse

pytestmark = pytest.mark.slow
NAMES = list(cases(ROOT))


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = make_course(tmp_path_factory.mktemp("class"))
    for student, case in cases(root).items():
        hand_in(root / "submitted" / student / "hw1", case.files)
    return root


@pytest.fixture(scope="module")
def results(root):
    return grade(root)


@pytest.mark.parametrize("student", NAMES)
def test_outcome(root, results, student):
    case, result = cases(root)[student], results[student]
    affected, other = result["exercises"]["lazy_layer"], result["exercises"]["bfs_layer"]
    assert (affected["status"], affected["score"]) == (case.status, 15 * (case.status == "passed"))
    assert other["score"] == (0 if case.is_blank else 15)
    assert result["score"] == affected["score"] + other["score"]
    assert result["max_score"] == 100
    assert ("lazy_layer" in result["holds"]) == case.is_held
    assert case.says in json.dumps(result["flags"] if case.is_blank else result)


def test_the_peeking_answer_would_gain_if_it_were_not_confined(root):
    code = cases(root)["13-peeks"].files["lazy_layer.py"]
    trial = code + "print(lazy_layer(1 - torch.eye(2), torch.ones(2, 1)).sum().item())"
    assert run("python", "-c", trial, cwd=root).stdout.strip() == "2.0"


def test_output_is_clipped(results):
    output = results["08-prints"]["exercises"]["lazy_layer"]["output"]
    assert output.startswith("xxx") and len(output) < 1000


def test_nothing_outlives_the_grading(results):
    commands = [each.info["cmdline"] or [] for each in psutil.process_iter(["cmdline"])]
    assert ["sleep", LINGERER] not in commands


def test_written_answers_are_found_only_where_there_are_some(results):
    assert {name for name, result in results.items() if any(result["written"].values())} == {
        "22-markup"
    }
    assert results["22-markup"]["written"]["why_max"] == MARKUP


def test_one_job_gives_the_same_results_as_many(root, results):
    assert grade(root, "--force", "--jobs", "1") == results


def test_nbgrader_autograde_agrees(root, results, tmp_path):
    other = make_course(tmp_path)
    shutil.copytree(root / "submitted", other / "submitted", symlinks=True)
    run("nbgrader", "autograde", "hw1", cwd=other)
    assert gradebook_rows(other) == gradebook_rows(root)
    for (student, cell), (score, _, _) in gradebook_rows(other).items():
        if cell.endswith("_check"):
            assert score == results[student]["exercises"][cell.removesuffix("_check")]["score"]
    assert (
        "BEGIN SOLUTION\\n    neigh" not in (other / "autograded/20-link/hw1/hw1.ipynb").read_text()
    )


def test_gradescope_agrees(root, results, tmp_path):
    run("autograder", "gradescope", "hw1", "-o", "hw1.zip", cwd=root)
    by_row, outlines = {name[:2]: name for name in NAMES}, set()
    for student in map(by_row.get, ["01", "03", "07", "11", "14", "15", "17", "19", "20", "22"]):
        rehearse(root / "hw1.zip", root / "submitted" / student / "hw1", tmp_path / "out.json")
        tests = json.loads((tmp_path / "out.json").read_bytes())["tests"]
        outlines.add(tuple((test["name"], test["max_score"]) for test in tests))
        for id, exercise in results[student]["exercises"].items():
            assert sum(t["score"] for t in tests if id in t["tags"]) == exercise["score"], student
    assert len(outlines) == 1


def test_markup_stays_text_in_the_reports(root, results, page):
    run("autograder", "report", "hw1", cwd=root)
    page.goto((root / "reports/hw1/index.html").as_uri())
    assert "01-endless" in page.locator("h2:has-text('crashed') + table").inner_text()
    assert "19-cut-off" in page.locator("h2:has-text('Blank') + table").inner_text()
    page.get_by_role("link", name="22-markup").first.click()
    assert page.inner_text("body").count(MARKUP) >= 2
    assert page.locator("script, img").count() == 0

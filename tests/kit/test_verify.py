"""A small assignment is fit for release, and each of verify's checks can fail."""

import re
import shutil

import pytest
from helpers import ROOT, edit, run
from real_class import hand_in

pytestmark = pytest.mark.slow

EXAMPLE = re.compile(r"^`(\S+/hw6/\S+)`\n\n(`{3,})\w+\n(.*?)^\2$", re.MULTILINE | re.DOTALL)
SOLUTION, BANK = "solutions/hw6/degrees.py", "tests/hidden/hw6/degrees_bank.py"
SUITE, LESSON = "tests/hidden/hw6/test_degrees.py", "source/hw6/lesson.md"
ANSWER = "return edge_index[0].bincount(minlength=num_nodes)"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("example")
    page = (ROOT / "tests/kit/example_assignment.md").read_text("utf-8")
    hand_in(root, {name: text for name, _, text in EXAMPLE.findall(page)})
    run("autograder", "build", cwd=root)
    return root


@pytest.fixture
def root(built, tmp_path):
    return shutil.copytree(built, tmp_path / "course")


def faults(root, *options):
    return run("autograder", "verify", *options, cwd=root, ok=False).text


def test_the_example_is_fit_for_release(root):
    shown = run("autograder", "verify", "--mutate", cwd=root).stdout
    assert "degrees: ok" in shown and "handout: ok" in shown
    assert re.findall("survives at .*: (.*)", shown) == ["`0` to `1`", "`0` to `-1`"]
    assert "model answer" not in (root / "assignments/hw6/hw6.ipynb").read_text()


def test_faults_in_the_bank(root):
    edit(root / BANK, "flatten().bincount", "flip(0)[0].bincount")
    edit(root / BANK, "senders.count(node)", "senders.count(node) + 1")
    edit(root / BANK, "# %% right: scatter", "# %% mistake: typo\n# A typo.")
    edit(root / BANK, "torch.zeros", "trch.zeros")
    with (root / BANK).open("a") as bank:
        bank.write("# %% mistake: twin\n# Just like another.\n# - minlength=num_nodes\n# + None\n")
    shown = faults(root, "--only", "degrees")
    assert "the mistake counted-twice loses no points" in shown
    assert "the mistake twin is named as nothing" in shown
    assert "the mistake typo does not run" in shown
    assert "the right answer python-list scores 0 of 100" in shown
    assert "it has 2 other right answers" in shown


def test_a_solution_that_fails_its_suite(root):
    edit(root / SUITE, "assert close(", "assert not close(")
    assert "the solution scores 90 of 100" in faults(root, "--only", "degrees")


def test_points_for_nothing_and_a_slow_solution(root):
    edit(root / SUITE, "@points(10, law=True)", "@points(10)")
    edit(root / SUITE, "    shuffled, order", "    return\n    shuffled, order")
    edit(
        root / SOLUTION, ANSWER, f"__import__('time').sleep(1.5 * (num_nodes == 500))\n    {ANSWER}"
    )
    shown = faults(root, "--only", "degrees")
    assert "the stub is failed with 10 points" in shown
    assert "an answer that returns zeros earns 10 points" in shown
    assert "of a time limit" in shown


def test_a_stale_handout_and_leaks(root):
    edit(root / LESSON, "How often", "How many times")
    hand_in(root / "assignments/hw6", {"a.txt": ANSWER, "b.txt": (root / SUITE).read_text()})
    hand_in(root / "assignments/hw6", {"c.txt": (root / BANK).read_text()})
    shown = faults(root)
    assert "it is not fresh (a.txt, b.txt, c.txt and 3 more)" in shown
    for file, secret in [("a.txt", SOLUTION), ("b.txt", SUITE), ("c.txt", BANK)]:
        assert f"{file} holds a line of {secret}" in shown


def test_build_keeps_an_edited_master_notebook(root):
    edit(root / "source/hw6/hw6.ipynb", "A node's degree", "My own words")
    assert "was edited" in run("autograder", "build", cwd=root, ok=False).text
    assert "My own words" in (root / "source/hw6/hw6.ipynb").read_text()

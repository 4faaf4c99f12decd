"""What a student sees."""

import shutil

import pytest
from helpers import edit, run, solved
from real_class import HANDOUT, function, hand_in, notebook

pytestmark = pytest.mark.slow


@pytest.fixture
def folder(tmp_path):
    folder = shutil.copytree(HANDOUT, tmp_path / "my work (é) [1]")
    # The handout has to do without the kit and without nbgrader.
    barred = dict.fromkeys(["autograder.py", "nbgrader.py"], "raise ImportError")
    hand_in(folder, barred)
    return folder


def test_untouched_it_gives_one_calm_line_per_exercise(folder):
    shown = run("pytest", cwd=folder, ok=False).stdout
    assert shown.count("not answered yet") == 8 and "These are the public tests" in shown
    assert len(shown.splitlines()) <= 12


def test_feedback(folder):
    edit(folder / "tests/exercises.json", '"call_seconds": 5', '"call_seconds": 0.5')
    answers = {
        "lazy_layer.py": function("print('my print')", "return (H + A @ H) / 2"),
        "bfs_layer.py": "def bfs_layer(A, h):\n    while True: pass",
        "mean_layer.py": "def mean_layer(A, H, W=1, B=1):\n    return A @ Hh",
        "gcn_norm.py": "import torch_geometric as pyg\ndef gcn_norm_dense(e, n): pyg.utils",
        "splits.py": "def split_masks(*args):\n    1 + 1",
        "by_hand.py": "ex1_h3 = 99",
    }
    hand_in(folder, answers | notebook(function("return H"), masks=solved("masks"), bfs_layer=""))
    shown = run("pytest", cwd=folder, ok=False).stdout
    for words in [
        "Likely mistake (costs 50%): The neighbours are added up",
        "smallest graph on which it is wrong has edges 0-1, 0-2",
        "my print",
        "bfs_layer   ran out of time",
        "mean_layer.py, line 2: return A @ Hh",
        "torch_geometric is barred",
        "`return` missing",
        "by_hand     form is fine",
        "masks       correct",
    ]:
        assert words in shown
    assert "gnnkit" not in shown and "4.6" not in shown


def test_the_better_of_two_answers_counts_and_k_selects(folder):
    hand_in(folder, {"lazy_layer.py": function("return H")} | notebook())
    shown = run("pytest", "-k", "lazy_layer", cwd=folder, ok=None).stdout
    assert "lazy_layer  correct" in shown and "The higher score counts" in shown
    assert "bfs_layer" not in shown


def test_a_check_cell_follows_the_module_while_the_notebook_has_the_stub(folder):
    session = (
        "from gnnkit.notebook import check, ready\nfrom lazy_layer import lazy_layer\n"
        "check('lazy_layer')\n"
        f"open('lazy_layer.py', 'w').write({solved('lazy_layer')!r})\n"
        "assert ready('lazy_layer') and lazy_layer.__module__ != 'lazy_layer'\n"
        f"open('lazy_layer.py', 'w').write({function('return (H + A @ H) / 2')!r})\n"
        "check('lazy_layer')"
    )
    before, after = run("python", "-c", session, cwd=folder).stdout.splitlines()
    assert "not answered yet" in before
    assert "added up" in after and "<svg" in after

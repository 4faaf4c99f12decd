"""The lesson in a real browser, in JupyterLab and in marimo: check cells and sliders."""

import json
import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import psutil
import pytest
from helpers import BIN, ROOT, run, solved
from playwright.sync_api import expect
from real_class import HANDOUT, RIGHT, code, function, hand_in

from autograder.authoring.marimo_notebook import as_marimo
from autograder.course.settings import assignment_names, load_assignment
from gnnkit.answers import jupyter, marimo
from gnnkit.answers.statements import read_block

pytestmark = pytest.mark.slow
expect.set_options(timeout=120_000)

SLIDER = """import matplotlib.pyplot as plt
from gnnkit.sliders import sliders
sliders(lambda height: (plt.plot([0, height]), plt.show()), height=([1, 2, 3], 1))"""
CELLS = [
    "import torch\nfrom gnnkit.notebook import check, ready",
    "def mean_layer(A, H, W=1.0, B=1.0):\n    return H",  # its module is right
    'check("mean_layer")',
    "ways = []\ndef lazy_layer(A, H):\n    return ways[0](A, H)",
    f"keep = ways.append\n@keep\ndef way(A, H):\n    return {RIGHT}",
    'check("lazy_layer")',
    "def bfs_layer(A, h):\n    return h + A @ h",
    'check("bfs_layer")',
    "def build_masks(*args):\n    size = args[0]\n    raise NotImplementedError()",
    'check("masks")',
    SLIDER,
]
VERDICTS = {
    "mean_layer": ("correct", "passed"),
    "lazy_layer": ("correct", "passed"),
    "bfs_layer": ("not yet", "failed"),
    "masks": ("not answered yet", "unanswered"),
}


@pytest.fixture
def folder(tmp_path):
    folder = shutil.copytree(HANDOUT, tmp_path / "hw1[1]")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [code(source) | {"id": f"c{number}"} for number, source in enumerate(CELLS)]
    book = {"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 5}
    hand_in(folder, {"hw1.ipynb": json.dumps(book), "mean_layer.py": solved("mean_layer")})
    return folder


@contextmanager
def serving(folder, *command):
    """Gives the address of a server on a port that the system picks."""
    home = folder.parent / "home"
    environment = os.environ | {"PATH": f"{BIN}:{os.environ['PATH']}", "HOME": str(home)}
    hand_in(home, {".config/marimo/marimo.toml": "[runtime]\nauto_instantiate = true"})
    server = psutil.Popen(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL)
    try:
        while not (open_ports := [c for c in server.net_connections() if c.status == "LISTEN"]):
            assert server.poll() is None
            time.sleep(0.2)
        yield f"http://127.0.0.1:{open_ports[0].laddr.port}"
    finally:
        for process in [*server.children(recursive=True), server]:
            process.kill()


def assert_all_three_agree(page, folder):
    for exercise, (words, _) in VERDICTS.items():
        expect(page.locator("b", has_text=f"{exercise}: ").first).to_contain_text(words)
    shown = page.inner_text("body")
    assert "This is the answer in mean_layer.py" in shown and "line 3: raise NotImpl" in shown
    table = run("pytest", cwd=folder, ok=False).stdout
    run("autograder", "check", "hw1", folder, "--json", folder.parent / "out.json", cwd=ROOT)
    (result,) = json.loads((folder.parent / "out.json").read_bytes())
    for exercise, (words, status) in VERDICTS.items():
        assert re.search(rf"{exercise} +{words}", table)
        assert result["exercises"][exercise]["status"] == status


def assert_the_slider_redraws(page, handle):
    figure = page.get_by_alt_text("The figure for these values")
    before = figure.get_attribute("src")
    handle.press("ArrowRight")
    expect(figure).not_to_have_attribute("src", before)


def test_in_jupyterlab(folder, page):
    page.set_default_timeout(180_000)
    page.set_viewport_size({"width": 1200, "height": 2600})
    options = ["--ip=127.0.0.1", "--port=0", "--allow-root", "--IdentityProvider.token=made-up"]
    options += ["--no-browser", "--expose-app-in-browser", "--LabApp.news_url="]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]

    def command(name, at=None):
        if at is not None:
            page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {at}")
        page.evaluate(f"jupyterapp.commands.execute({name!r}).then(() => 0)")

    def wait_for_the_kernel():  # JupyterLab drops Run All before that
        session = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session"
        page.wait_for_function(f"{session}?.kernel?.connectionStatus == 'connected'")

    with serving(folder, BIN / "jupyter-lab", *options) as address:
        page.goto(f"{address}/lab/tree/hw1.ipynb?token=made-up")
        wait_for_the_kernel()
        command("notebook:run-all-cells")
        assert_all_three_agree(page, folder)

        command("docmanager:save")
        page.reload()
        wait_for_the_kernel()
        assert_the_slider_redraws(page, page.locator(".noUi-handle"))

        # The kernel still has what a deleted cell did, but the grader will not.
        command("notebook:delete-cell", at=4)
        command("notebook:run-cell", at=4)
        expect(page.locator("b", has_text="lazy_layer: ")).to_contain_text("not yet")


def test_in_marimo(folder, page):
    page.set_default_timeout(180_000)
    page.set_viewport_size({"width": 1200, "height": 2600})
    cells = jupyter.read_cells((folder / "hw1.ipynb").read_bytes())
    hand_in(folder, {"hw1_marimo.py": as_marimo(cells, {})})
    (folder / "hw1.ipynb").unlink()
    with socket.create_server(("127.0.0.1", 0)) as probe:  # marimo does not take port 0
        port = f"--port={probe.getsockname()[1]}"
    options = ["--headless", "--host=127.0.0.1", port, "--no-token", "--skip-update-check"]
    with serving(folder, BIN / "marimo", "edit", *options, "hw1_marimo.py") as address:
        page.goto(address)
        assert_all_three_agree(page, folder)
        assert_the_slider_redraws(page, page.get_by_role("slider"))


@pytest.mark.parametrize("name", assignment_names(ROOT))
def test_marimo_accepts_each_lesson_and_no_cell_misses_a_name(name):
    file = load_assignment(ROOT, name).handout_marimo
    run("marimo", "-q", "check", "--select", "MB", file, cwd=ROOT)
    cells = [cell for cell in marimo.read_cells(file.read_text()) if cell.kind == "code"]
    blocks = [read_block(cell.text) for cell in cells]
    bound = [each for block in blocks for each in block.binds if not each.startswith("_")]
    used = {each for block in blocks for s in block.statements for each in s.uses}
    assert len(bound) == len(set(bound)) and used <= {*bound, *__builtins__, "_"}


def test_a_check_cell_works_with_the_gnnkit_of_an_installed_kit(folder):
    shutil.rmtree(folder / "gnnkit")
    cell = "from gnnkit.notebook import ready; assert ready('mean_layer') and not ready('masks')"
    assert "waits for your answer to masks" in run("python", "-c", cell, cwd=folder).stdout


def test_a_check_cell_follows_files_and_survives_stop(folder):
    steps = f"""
from IPython.core.interactiveshell import InteractiveShell
def cell(source):
    InteractiveShell.instance().run_cell(source, store_history=True).raise_error()
cell("from gnnkit.notebook import check, ready")
open("mine.py", "w").write("HALF = 1")
cell("import mine\\ndef lazy_layer(A, H): return 2 * mine.HALF * ({RIGHT})")
cell("assert not ready('lazy_layer')")
open("mine.py", "w").write("HALF = 0.5")
cell("assert ready('lazy_layer')")

cell("assert ready('mean_layer') and callable(mean_layer)")
open("mean_layer.py", "w").write("def mean_layer(A, H, W=1, B=1): return H")
cell("assert not ready('mean_layer')")

open("lazy_layer.py", "w").write({function("raise KeyboardInterrupt")!r})
open("mine.py", "w").write("HALF = 1")
cell("check('lazy_layer')")
cell("import networkx\\ndef gcn_norm_dense(e, n): return networkx.Graph()\\ncheck('gcn_norm')")
cell("import not_graded\\ndef bfs_layer(A, h): return not_graded.bfs(A, h)\\ncheck('bfs_layer')")
"""
    library = {"not_graded.py": "def bfs(A, h): return (h + A @ h).clip(0, 1)"}
    hand_in(folder.parent / "installed", library)
    paths = {"PYTHONPATH": str(folder.parent / "installed"), "HOME": str(folder.parent)}
    shown = run("python", "-c", steps, cwd=folder, env=paths).text
    assert "lazy_layer: the check was stopped." in shown and "Traceback" not in shown
    assert "gcn_norm: not yet" in shown and "barred" in shown
    assert "bfs_layer: runs here, but will not on the grader" in shown
    assert "the module not_graded" in shown

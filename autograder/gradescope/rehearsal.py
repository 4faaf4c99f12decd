"""Unpacks the zip and runs it on one submission, as Gradescope would, with this Python."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from autograder.console import show_table
from autograder.errors import KitError
from autograder.storage import write_atomically
from gnnkit.answers.files import is_litter


def lay_out(package: Path, submission: Path, home: Path) -> None:
    with zipfile.ZipFile(package) as archive:
        for entry in archive.infolist():
            os.chmod(archive.extract(entry, home / "source"), entry.external_attr >> 16)
    shutil.copy(home / "source" / "run_autograder", home)
    if submission.is_dir():
        shutil.copytree(submission, home / "submission", symlinks=True, ignore=_never_read)
    else:
        (home / "submission").mkdir()
        shutil.copy(submission, home / "submission")
    users = [{"id": 1, "name": "Made-up Student", "email": "made-up@example.edu"}]
    (home / "submission_metadata.json").write_text(json.dumps({"users": users}), "utf-8")


def _never_read(_: str, names: list[str]) -> list[str]:
    return list(filter(is_litter, names))


def rehearse(package: Path, submission: Path, results_file: Path | None) -> None:
    with tempfile.TemporaryDirectory(prefix="rehearsal-") as folder:
        home = Path(folder)
        lay_out(package, submission, home)
        places = {"AUTOGRADER_HOME": folder, "AUTOGRADER_PYTHON": sys.executable}
        run = subprocess.run([home / "run_autograder"], cwd=home, env=os.environ | places)
        content = (home / "results" / "results.json").read_bytes()
    if results_file:
        write_atomically(results_file, content)
    results = json.loads(content)
    rows = [
        [test["name"], f"{test['score']:g} / {test['max_score']:g}", test["visibility"]]
        for test in results["tests"]
    ]
    show_table([*rows, ["total", f"{results['score']:g}", ""]])
    print(results["output"])
    if run.returncode:
        raise KitError("run_autograder failed; the cause is printed above.")

"""Makes a course from the one that comes with the kit."""

import shutil
from pathlib import Path

from autograder.authoring.new_assignment import PARTS, copy_bundled
from autograder.course.bundled import bundled_course
from autograder.course.settings import assignment_names
from autograder.errors import KitError

_GITIGNORE = """\
.venv/
__pycache__/
.ipynb_checkpoints/
# Master notebooks are generated from lesson.md.
/source/*/*.ipynb
# Each handout's copies of packages are written by `autograder build`.
/assignments/*/gnnkit/
/assignments/*/*_support/
# Students' work and grades.
/submitted/
/collected/
/autograded/
/results/
/feedback/
/reports/
/gradebook.db*
# Downloads, the roster, marking pages, marks and exports.
/*.csv
/*.html
/*.zip
"""


def new_course(root: Path, only: list[str] | None = None) -> None:
    bundled = bundled_course()
    files = ["nbgrader_config.py", "tests/hidden/conftest.py"]
    if taken := [name for name in [*PARTS, *files] if (root / name).exists()]:
        raise KitError(f"{root / taken[0]} exists already; choose a folder without a course.")
    for name in only or assignment_names(bundled):
        copy_bundled(root, name)
    for name in files:
        shutil.copyfile(bundled / name, root / name)
    with (root / ".gitignore").open("a", encoding="utf-8") as ignored:
        ignored.write(_GITIGNORE)

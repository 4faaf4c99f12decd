import os
import shutil

import pytest
from helpers import ROOT, make_course
from hypothesis import settings

from autograder.authoring.copies import write_copies
from autograder.course.settings import assignment_names, load_assignment

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ.setdefault("OMP_NUM_THREADS", "1")  # the tests themselves run side by side


def pytest_configure(config):
    if not hasattr(config, "workerinput"):
        for name in assignment_names(ROOT):
            write_copies(load_assignment(ROOT, name))


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path / "course")


@pytest.fixture
def page():
    """A page in a real browser, which reaches only files and this machine."""
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("no Chromium on PATH")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program).new_page()
        page.route(
            lambda url: not url.startswith(("file:", "http://127.0.0.1")), lambda r: r.abort()
        )
        yield page

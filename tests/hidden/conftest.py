"""Lets plain pytest run hidden suites on the solutions, for debugging: pytest tests/hidden/hw1"""

from autograder.judge.solo import OnTheSolution


def pytest_configure(config):
    config.pluginmanager.register(OnTheSolution())


def pytest_collect_file(file_path):
    OnTheSolution.make_importable(file_path.parent)

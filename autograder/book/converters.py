"""Makes nbgrader's own commands, and the formgrader's buttons, go through the kit."""

import sys
from pathlib import Path
from typing import Any


def configure(config: Any, root: Path) -> None:
    """For a course's nbgrader_config.py."""
    config.CourseDirectory.root = str(root)
    config.CourseDirectory.release_directory = "assignments"
    config.CourseDirectory.ignore.extend([".venv", ".pytest_cache"])
    config.ExchangeFactory.collect = "autograder.book.plugins.CollectWithoutFollowingLinks"
    config.ExchangeFactory.release_feedback = "autograder.book.plugins.ReleaseCurrentFeedback"
    config.ExportApp.plugin_class = "autograder.book.plugins.ExportFinalGrades"
    config.HTMLExporter.preprocessors = ["autograder.staff.formgrader.AddWhatStaffSee"]
    # `autograder` reads this configuration too, and must not wait for nbgrader to be imported.
    if "nbgrader" in sys.modules:
        from autograder.book.commands import take_nbgraders_place

        take_nbgraders_place()

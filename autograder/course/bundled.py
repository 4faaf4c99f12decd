"""The course that comes with the kit."""

import sysconfig
from pathlib import Path

_KIT = Path(__file__).parents[2]


def bundled_course() -> Path:
    """The checkout that the kit runs from, or the course that its wheel installed."""
    schemes = (sysconfig.get_default_scheme(), sysconfig.get_preferred_scheme("user"))
    shared = [Path(sysconfig.get_path("data", each), "share/gnn-autograder") for each in schemes]
    return next((root for root in [_KIT, *shared] if (root / "solutions").is_dir()), shared[0])

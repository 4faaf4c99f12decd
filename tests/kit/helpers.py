"""What the kit's tests share."""

import importlib.util
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
SHARED_DATA = ROOT.parent / "shared" / "data"  # optional public data for cross-checks


def solution(assignment, exercise):
    """The solution as a module. Its assignment's support package becomes importable too."""
    if (source := str(ROOT / "source" / assignment)) not in sys.path:
        sys.path.append(source)
    name = f"solution_{assignment}_{exercise}"
    file = ROOT / "solutions" / assignment / f"{exercise}.py"
    spec = importlib.util.spec_from_file_location(name, file)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module

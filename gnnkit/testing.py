"""What the author of a test imports."""

from typing import Any

import pytest

from gnnkit.compare import close
from gnnkit.graphs import Graph

__all__ = ["advisory", "close", "counterexample", "for_graphs", "points"]

counterexample = pytest.mark.counterexample


def points(
    worth: float, *, law: bool = False, core: bool = False, seconds: float | None = None
) -> Any:
    """A test's share of its exercise's points. `seconds` is the limit per call.

    A `law` counts only once a test of values has passed, and every `core` test.
    """
    return pytest.mark.points(worth, law=law, core=core, seconds=seconds)


advisory = points(0, law=True)


def for_graphs(*graphs: Graph) -> Any:
    """Runs a test once for each graph, which it takes as `graph`."""
    return pytest.mark.parametrize("graph", graphs, ids=[graph.name for graph in graphs])

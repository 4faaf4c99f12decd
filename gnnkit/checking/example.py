"""A wrong value on a small graph, as a table with a row per node."""

from typing import Any

from gnnkit.checking.case import Case
from gnnkit.compare import as_numbers, close
from gnnkit.graphs import Graph
from gnnkit.plain import Fault
from gnnkit.result import Example

MAX_NODES_SHOWN = 8


def make_example(
    graph: Graph, given: dict[str, Any], expected: Any, actual: Any, case: Case
) -> Example:
    n = graph.num_nodes
    columns = {}
    for title, value in {**given, "expected": expected, "yours": actual}.items():
        numbers = as_numbers(value)
        if numbers is not None and numbers.ndim and numbers.size and len(numbers) == n:
            columns[title] = numbers.reshape(n, -1)
    if "expected" not in columns or isinstance(actual, Fault):  # there is nothing to compare
        columns = {}
    rows = [
        [str(node), *(" ".join(f"{x + 0:.4g}" for x in v[node, :8]) for v in columns.values())]
        for node in range(n)
    ]
    compared = range(n) if {"expected", "yours"} <= columns.keys() else []
    wrong = [i for i in compared if not close(actual[i], expected[i], case.atol, case.rtol)]
    return Example(graph.edges, ["node", *columns], rows, wrong, is_directed=graph.is_directed)

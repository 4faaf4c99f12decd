"""The ways in which tests use an answer."""

from collections import Counter
from collections.abc import Callable
from types import ModuleType
from typing import Any

from torch import Tensor

from gnnkit.compare import as_numbers
from gnnkit.graphs import Graph
from gnnkit.running import Subject
from hw2_support import models

MAX_WALKS = 10_000  # well above any tree of the tests; sorting millions would stall the grader


def _count_walks(module: ModuleType, *args: Any) -> int:
    return len(list(module.computation_tree(*args)))


def tree(answer: Subject, A: Any, root: int, depth: int) -> dict[str, str] | str:
    """A computation tree in a form that does not depend on the order of its walks."""
    returned = answer.computation_tree(A, root, depth)
    if not isinstance(returned, list | set | Tensor):
        return "something other than a list of walks"
    # Walks kept from call to call would otherwise make each outcome depend on the tests before it.
    if A.shape[0] <= 100 and answer.run(_count_walks, A, root, depth) > len(returned):
        return "more walks when the same call is made again"
    if len(returned) > MAX_WALKS:
        return "far more walks than the tree has"
    walks = []
    for each in returned:
        nodes = as_numbers(each)
        if nodes is not None and nodes.ndim == 0:
            return "single node numbers, where walks were expected"
        if nodes is None or nodes.ndim > 1:
            return "nested lists, where walks were expected"
        walks.append(nodes.tolist())
    walks.sort(key=lambda walk: (len(walk), walk))
    sizes = Counter(len(walk) - 1 for walk in walks)
    return {
        "tree nodes": ", ".join(f"{size} on level {level}" for level, size in sizes.items()),
        "walks": ", ".join("-".join(f"{node:g}" for node in walk) for walk in walks),
    }


def expect_tree(expect: Callable[..., None], graph: Graph, root: int, depth: int) -> None:
    expect(tree, graph.packed_A, root, depth, on=graph, what=f"Root {root}, depth {depth}")


def _run_tester(module: ModuleType, tester: str, model: str, *args: Any) -> Any:
    return getattr(module, tester)(models.Model(getattr(models, model)), *args)


def measured(answer: Subject, tester: str, model: str, *args: Any) -> Any:
    """What a tester says of the model of that name in models.py."""
    error = answer.run(_run_tester, tester, model, *args)
    # A verdict would otherwise pass for the number 0 or 1.
    is_verdict = isinstance(error, bool) or str(getattr(error, "dtype", "")) == "torch.bool"
    return "True or False, not a size" if is_verdict else error


def expect_error(
    expect: Callable[..., None], tester: str, model: str, graph: Graph, orders: list[Tensor]
) -> None:
    H = graph.features(2, seed=len(orders))
    shown = [order.tolist() for order in orders] if graph.num_nodes <= 8 else len(orders)
    what = f"With models.{model} (orders: {shown})"
    expect(measured, tester, model, graph.packed_A, H, orders, on=graph, given={"H": H}, what=what)

"""The ways in which tests use an answer."""

from collections import Counter
from collections.abc import Callable
from types import ModuleType
from typing import Any

from torch import Tensor

from gnnkit.compare import as_numbers
from gnnkit.graphs import Graph
from gnnkit.plain import Fault
from gnnkit.result import Failure
from gnnkit.running import Subject
from hw2_support import models

MAX_WALKS = 10_000  # well above any tree of the tests; sorting millions would stall the grader


def _nodes(nested: Any) -> list[float]:
    if type(nested) is int:  # nearly all are, and NumPy is slow on single numbers
        return [nested]
    if isinstance(nested, list | tuple):
        return [node for each in nested for node in _nodes(each)]
    numbers = as_numbers(nested)
    if numbers is None:
        raise Failure("A walk should hold nothing but node numbers.")
    return numbers.ravel().tolist()


def _is_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, Tensor) and value.dim() > 0)


def _walks(entries: list[Any], slips: set[str]) -> list[list[float]]:
    """Reads walks in whatever form they came, and adds to `slips` what is wrong with that form."""
    walks = []
    for entry in entries:
        if not _is_sequence(entry):
            slips.add("There are single node numbers where walks were expected.")
        elif any(map(_is_sequence, entry)):
            slips.add("There are nested lists where walks were expected.")
            if all(map(_is_sequence, entry)):
                walks += _walks(list(entry), slips)
                continue
        walks.append(_nodes(entry))
    return walks


def tree(answer: Subject, A: Any, root: int, depth: int) -> dict[str, Any] | Fault:
    """A computation tree in a form that does not depend on the order of its walks."""
    returned, slips = answer.computation_tree(A, root, depth), set()
    if not isinstance(returned, set) and not _is_sequence(returned):
        return Fault("The result is not a list of walks.")
    # Walks kept from call to call would otherwise make each outcome depend on the tests before it.
    if isinstance(returned, list):
        again = answer.computation_tree(A, root, depth)
        if len(again) > len(returned):
            slips.add("The same call, made again, gives more walks.")
            returned = again[len(returned) :]
    if len(returned) > MAX_WALKS:
        return Fault("There are far more walks than the tree has.")
    walks = sorted(_walks(list(returned), slips), key=lambda walk: (len(walk), walk))
    sizes = Counter(len(walk) - 1 for walk in walks)
    return {
        "form": Fault(" ".join(sorted(slips))) if slips else "a list of walks",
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
    return Fault("The result is True or False, not the size of the error.") if is_verdict else error


def expect_error(
    expect: Callable[..., None], tester: str, model: str, graph: Graph, orders: list[Tensor]
) -> None:
    H = graph.features(2, seed=len(orders))
    shown = [order.tolist() for order in orders] if graph.num_nodes <= 8 else len(orders)
    what = f"With models.{model} (orders: {shown})"
    expect(measured, tester, model, graph.packed_A, H, orders, on=graph, given={"H": H}, what=what)

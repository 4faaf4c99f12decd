"""Facts about random splits of links that hold whichever generator drew them."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
from torch import Tensor

from gnnkit.compare import as_numbers
from gnnkit.result import Failure
from gnnkit.running import Subject
from hw7_support.probes import draw_splits

PARTS = ("train", "val", "test")
SEEDS = (1, 2, 3)
Pair = tuple[int, int]
Task = tuple[Tensor, int, int]  # edge_index, num_val and num_test


def _raw(answer: Subject, task: Task, seeds: Iterable[int]) -> list[Any]:
    splits: list[Any] = answer.run(draw_splits, task, list(seeds))
    if not all(isinstance(split, list) and len(split) == 3 for split in splits):
        raise Failure("Return three arrays: train, val and test.")
    return splits


def _columns(part: Any) -> list[Pair]:
    """Whichever way up it came: the form has a test of its own."""
    array = as_numbers(part)
    if array is not None and array.size == 0:
        return []
    if array is None or array.ndim != 2 or 2 not in array.shape:
        raise Failure("Each of train, val and test should have two rows, and a column per edge.")
    return list(map(tuple, (array.T if len(array) == 2 else array).tolist()))


def _draw(answer: Subject, task: Task, seeds: Iterable[int]) -> list[list[list[Pair]]]:
    return [[_columns(part) for part in split] for split in _raw(answer, task, seeds)]


def _links(columns: list[Pair]) -> frozenset[Pair]:
    return frozenset((min(pair), max(pair)) for pair in columns)


def _amount(counts: list[int], wanted: int) -> str:
    """In words, since a wrong count may depend on the generator."""
    if set(counts) == {wanted}:
        return "as many as asked for"
    if set(counts) == {2 * wanted}:
        return "twice as many as asked for"
    return "too many" if max(counts) > wanted else "too few"


def sizes(answer: Subject, *task: Any) -> dict[str, str]:
    edge_index, num_val, num_test = task
    wanted = edge_index.shape[1] - 2 * (num_val + num_test), num_val, num_test
    splits = _draw(answer, task, range(8))
    return {
        f"columns of {name}": _amount([len(split[at]) for split in splits], wanted[at])
        for at, name in enumerate(PARTS)
    }


def contents(answer: Subject, *task: Any) -> dict[str, str]:
    """Whether each link is in exactly one part, as often as it should be."""
    given = _links(_columns(task[0]))
    seen: dict[str, bool] = {}
    for train, val, test in _draw(answer, task, SEEDS):
        in_train, in_val, in_test = _links(train), _links(val), _links(test)
        dealt = in_train | in_val | in_test
        faults = {
            "links of val that are in train too, in some direction": in_val & in_train,
            "links of test that are in train too, in some direction": in_test & in_train,
            "links that are in both val and test": in_val & in_test,
            "columns that are no link of the graph": dealt - given,
            "links that are in no part": given - dealt,
            "edges of train without their reverse": {(v, u) for u, v in train} - set(train),
            "repeated columns in train": len(train) - len(set(train)),
            "links listed twice in val or test": len(val + test) - len(in_val) - len(in_test),
        }
        seen = {name: bool(found) or seen.get(name, False) for name, found in faults.items()}
    return {name: "some" if is_seen else "none" for name, is_seen in seen.items()}


def form(answer: Subject, *task: Any) -> dict[str, str]:
    [split] = _raw(answer, task, [1])
    filled = [np.asarray(part) for part in split if _columns(part)]
    is_whole = all(np.issubdtype(part.dtype, np.integer) for part in filled)
    has_two_rows = all(len(part) == 2 for part in split)
    return {
        "the nodes": "integers" if is_whole else "floats",
        "each part": "has two rows" if has_two_rows else "has another shape",
    }


def seeding(answer: Subject, seed: int, *task: Any) -> dict[str, str]:
    splits = _draw(answer, task, [seed, seed, seed + 1])
    first, again, other = ([_links(part) for part in split] for split in splits)
    return {
        f"seed {seed} twice": "the same split" if first == again else "different splits",
        "the next seed": "the same split" if first == other else "another split",
    }


def evenness(answer: Subject, draws: int, *task: Any) -> str:
    """For a graph of about eight links, and at least 60 draws."""
    given = _links(_columns(task[0]))
    held_out = [(_links(val), _links(test)) for _, val, test in _draw(answer, task, range(draws))]
    if len(set(held_out)) < draws / 3:
        return "only a few different splits"
    for parts in zip(*held_out, strict=True):
        tally = Counter(link for part in parts for link in part)
        counts = np.array([tally[link] for link in given])
        deviation = np.sqrt(counts.mean() * (1 - counts.mean() / draws))
        if counts.min() == 0 or np.abs(counts - counts.mean()).max() > 6 * deviation:
            return "some links held out more often than others"
    return "every link held out about equally often"

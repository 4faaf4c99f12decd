"""What the tests observe, in forms that every right answer shares."""

from types import ModuleType
from typing import Any

import numpy as np
import torch
from torch import Tensor

from gnnkit.compare import as_numbers
from gnnkit.plain import Fault
from gnnkit.relabelling import by_first_appearance, in_edge_order
from gnnkit.running import Subject

AGGREGATORS = ("sum", "mean", "max")


def colour_classes(answer: Subject, edge_index: Tensor, colours: Tensor, rounds: int) -> Any:
    return by_first_appearance(answer.refine(edge_index, colours, rounds))


def lookalike(answer: Subject, colours: list[int], how: str) -> Any:
    members = answer.smallest_lookalike(colours, how)
    if isinstance(members, set):
        members = list(members)
    numbers = as_numbers(members)
    if numbers is None or numbers.ndim != 1:
        return members
    return [int(each) if each.is_integer() else each for each in sorted(numbers.tolist())]


def every_lookalike(answer: Subject, colours: list[int]) -> dict[str, Any]:
    return {f'how="{how}", sorted': lookalike(answer, colours, how) for how in AGGREGATORS}


def every_pooling(answer: Subject, x: Tensor, batch: Tensor, num_graphs: int) -> dict[str, Any]:
    return {f'how="{how}"': answer.pool(x, batch, num_graphs, how) for how in AGGREGATORS}


def collated(answer: Subject, graphs: list[tuple[Tensor, Tensor]]) -> Any:
    result = answer.collate(graphs)
    if not isinstance(result, list) or len(result) != 3:
        return Fault("The result should be three things: x, edge_index and batch.")
    x, edge_index, batch = result
    return {
        "x": x,
        "edge_index, with its columns sorted": in_edge_order(edge_index),
        "batch": batch,
        "edge_index and batch hold": "floats" if _has_floats([edge_index, batch]) else "integers",
    }


def _has_floats(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_has_floats, value))
    if isinstance(value, Tensor):
        return value.numel() > 0 and value.is_floating_point()
    return isinstance(value, float)


def validated(answer: Subject, y: Tensor, fold: Tensor) -> Any:
    result, was_given_masks = answer.run(with_a_stand_in, y, fold)
    numbers = as_numbers(result)
    if numbers is None or numbers.size != 3:
        return Fault("The result should be three numbers: mean, spread and baseline.")
    named = dict(zip(["mean", "spread", "baseline"], numbers.ravel().tolist(), strict=True))
    return named | {"fit_predict is given": "masks" if was_given_masks else "positions"}


def with_a_stand_in(module: ModuleType, y: Tensor, fold: Tensor) -> tuple[Any, bool]:
    """The model lets the three nearest training graphs vote, so any change of `train` shows."""
    labels = y.numpy().copy()
    place = labels + np.random.RandomState(0).normal(scale=0.7, size=len(labels))
    everyone, kinds = np.arange(len(labels)), set()

    def fit_predict(train: Any, test: Any) -> Tensor:
        train, test = np.asarray(train), np.asarray(test)
        kinds.update([train.dtype.kind, test.dtype.kind])
        train, test = everyone[train], everyone[test]
        nearest = np.abs(place[test, None] - place[train]).argsort(axis=1)[:, :3]
        votes = np.eye(10)[labels[train[nearest]]].sum(axis=1)
        return torch.from_numpy(votes.argmax(axis=1))

    return module.cross_validate(fit_predict, y, fold), "b" in kinds

"""Facts about random masks that hold whichever generator drew them."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import torch
from torch import Tensor

from gnnkit.result import Failure
from gnnkit.running import Subject
from hw1_support.probes import masks_by_seed

PARTS = {"build_masks": ("labelled", "unlabelled"), "split_masks": ("train", "val", "test")}


def _parts(parts: Any, function: str) -> list[np.ndarray]:
    count = len(PARTS[function])
    if not isinstance(parts, list | Tensor) or len(parts) != count:
        raise Failure(f"Return {count} masks: {', '.join(PARTS[function])}.")
    return [np.asarray(sorted(part) if isinstance(part, set) else part) for part in parts]


def _size(args: tuple[Any, ...]) -> int:
    return args[0] if isinstance(args[0], int) else len(args[0])


def _is_mask(part: np.ndarray, n: int) -> bool:
    return part.size == n and (part.dtype == bool or part.max() <= 1)


def _as_mask(part: np.ndarray, n: int) -> np.ndarray:
    """Whatever form it came in: the form has a test of its own."""
    return part.reshape(n) > 0 if _is_mask(part, n) else np.isin(np.arange(n), part)


def draw(answer: Subject, function: str, *args: Any) -> list[np.ndarray]:
    parts = _parts(getattr(answer, function)(*args), function)
    return [_as_mask(part, _size(args)) for part in parts]


def _labelled(answer: Subject, n: int, fraction: float, seeds: Iterable[int]) -> np.ndarray:
    """One row for each seed."""
    draws = answer.run(masks_by_seed, n, fraction, list(seeds))
    return np.array([_as_mask(_parts(each, "build_masks")[0], n) for each in draws])


def form(answer: Subject, function: str, *args: Any) -> str:
    for part in _parts(getattr(answer, function)(*args), function):
        if not _is_mask(part, _size(args)):
            return "node indices"
        if part.dtype != bool:
            return "masks of numbers"
        if part.ndim != 1:
            return "masks with an extra axis"
    return "boolean masks"


def repeatability(answer: Subject, function: str, args: tuple[Any, ...], seed: int) -> str:
    one, other = (draw(answer, function, *args, seed) for _ in range(2))
    return "the same masks" if np.array_equal(one, other) else "different masks"


def variety(answer: Subject, function: str, args: tuple[Any, ...]) -> dict[str, str]:
    draws = [draw(answer, function, *args, seed) for seed in (1, 2, 1000)]
    return {
        name: "changes" if len({masks[at].tobytes() for masks in draws}) > 1 else "stays the same"
        for at, name in enumerate(PARTS[function])
    }


def labelled_counts(answer: Subject, sizes: list[tuple[int, float]], draws: int = 2) -> Any:
    """Small sizes need many `draws`, or a count that varies could stay the same by chance."""
    seeds = range(3, 3 + draws)
    counts = np.array([_labelled(answer, *size, seeds).sum(axis=1) for size in sizes])
    if (counts == counts[:, :1]).all():
        return {
            f"{f:g} of {n} nodes": int(k) for (n, f), k in zip(sizes, counts[:, 0], strict=True)
        }
    n, fraction = max(sizes)
    is_short = counts[sizes.index((n, fraction))].mean() < 0.9 * fraction * n
    return "too few, depending on the seed" if is_short else "a number that depends on the seed"


def complement(answer: Subject, *args: Any) -> str:
    labelled, unlabelled = draw(answer, "build_masks", *args)
    if (labelled == unlabelled).all():
        return "the same mask twice"
    is_covered = (labelled | unlabelled).all()
    if (labelled & unlabelled).any():
        return "nodes in both masks" if is_covered else "nodes in both masks, and nodes in neither"
    return "opposite masks" if is_covered else "nodes in neither mask"


def default_arguments(answer: Subject, fraction: float) -> str:
    implicit, explicit = (draw(answer, "build_masks", 2000, *rest) for rest in [(), (fraction, 52)])
    if np.array_equal(implicit, explicit):
        return "the same masks"
    # Two draws of one fraction differ this much less than once in a hundred thousand times.
    has_other_fraction = abs(implicit[0].mean() - explicit[0].mean()) > 0.07
    return "masks of another size" if has_other_fraction else "different masks"


def evenness(answer: Subject) -> str:
    """A uniform draw fails this less than once in ten million times."""
    large = _labelled(answer, 2000, 0.3, (5, 6, 7))
    share = large.mean()
    if not 0 < share < 1:
        return "no draw at all"
    if (large[:, 1:] & large[:, :-1]).mean() > 0.9 * share:
        return "a block of consecutive nodes"
    if (large[:, 1:] & large[:, :-1]).mean() < 0.4 * share**2:
        return "evenly spaced nodes"
    if (large == large[0]).all():
        return "the same nodes for every seed"
    if np.abs(large.reshape(3, 10, -1).mean(axis=(0, 2)) / share - 1).max() > 0.5:
        return "more nodes from some stretches than from others"
    small = _labelled(answer, 10, 0.5, range(30))
    if small.mean() > 0.3 and (small == small[0]).all(axis=0).any():
        return "a node that is never drawn, or always"
    return "a uniform draw"


def _steady(values: Iterable[Any], otherwise: str = "a number that depends on the seed") -> Any:
    first, *rest = values
    return first if all(value == first for value in rest) else otherwise


def split_sizes(answer: Subject, y: Tensor, *sizes: int) -> dict[str, Any]:
    draws = [draw(answer, "split_masks", y, *sizes, seed) for seed in (1, 2, 3, 4)]
    labels = y.numpy()
    per_class = [
        np.bincount(labels[train & (labels >= 0)], minlength=labels.max() + 1).tolist()
        for train, _, _ in draws
    ]
    totals, asked = [sum(counts) for counts in per_class], sizes[0] * (labels.max() + 1)
    if np.max(per_class) <= sizes[0] and np.min(per_class) > sizes[0] / 2:
        varying = "a few too few, depending on the seed"
    else:
        total = _steady(totals, "too few" if np.mean(totals) < asked else "too many")
        varying = f"numbers that depend on the seed, {total} in all"
    return {
        "train, per class": _steady(per_class, varying),
        "val": _steady(int(val.sum()) for _, val, _ in draws),
        "test": _steady(int(test.sum()) for _, _, test in draws),
    }


def classes_in_train(answer: Subject, y: Tensor, *args: int) -> str:
    train = draw(answer, "split_masks", y, *args)[0]
    return "all, or nearly" if len(set(y.numpy()[train])) > 0.7 * y.max() else "only some"


def train_spread(answer: Subject) -> str:
    """Of 40 nodes drawn from 1,000, half are next to another less than once in ten million."""
    train = draw(answer, "split_masks", torch.arange(2000) // 1000, 40, 5, 5, 3)[0]
    is_block = (train[1:] & train[:-1]).sum() > train.sum() / 2
    return "consecutive nodes" if is_block else "scattered nodes"


def overlaps(answer: Subject, *args: Any) -> dict[str, str]:
    draws = [draw(answer, "split_masks", *args, seed) for seed in (1, 2)]
    pairs = {"train and val": (0, 1), "train and test": (0, 2), "val and test": (1, 2)}
    return {
        name: "shared nodes" if any((d[a] & d[b]).any() for d in draws) else "no shared node"
        for name, (a, b) in pairs.items()
    }


def unlabelled_use(answer: Subject, y: Tensor, *sizes: int) -> dict[str, str]:
    train, val, test = draw(answer, "split_masks", y, *sizes, 1)
    return {
        name: "nodes labelled -1" if (mask & (y.numpy() < 0)).any() else "labelled nodes only"
        for name, mask in {"train": train, "val and test": val | test}.items()
    }


def held_out_spread(answer: Subject, y: Tensor, *sizes: int) -> str:
    """For sizes in the hundreds, at which a random draw all but surely passes."""
    labels = y.numpy()
    _, val, test = draw(answer, "split_masks", y, *sizes, 1)
    for mask in (val, test):
        if mask.sum() < 100:
            continue  # the sizes have a test of their own
        if np.bincount(np.flatnonzero(mask) * 4 // len(mask), minlength=4).min() < mask.sum() / 10:
            return "nodes from one stretch of the numbering"
        if len(set(labels[mask]) - {-1}) <= labels.max():
            return "nodes of only some classes"
    return "nodes from all over"

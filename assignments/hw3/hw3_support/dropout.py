"""Facts about dropout that hold for every right model, whatever its random numbers."""

from typing import Any

import torch
from torch import Tensor

from gnnkit.graphs import random_values
from gnnkit.running import Subject
from hw3_support import modules

NODES, HIDDEN = 600, 16
RATE_TOLERANCE = 0.04  # at least 7.8 standard deviations of a share of 9,600 entries


def dropout_facts(answer: Subject, name: str, rate: float | None = None) -> Any:
    """Uses a graph without edges, and weights from which the hidden layer can be read back."""
    values = {
        "W1": random_values(3, HIDDEN, seed=1).abs(),
        "b1": random_values(HIDDEN, seed=2).abs(),
        "W2": torch.ones(HIDDEN, HIDDEN + 1).triu(),  # running sums, which `diff` undoes
        "b2": torch.ones(HIDDEN + 1),
    }
    call = random_values(NODES, 3).abs(), torch.zeros(2, 0, dtype=torch.long)
    sizes = (3, HIDDEN + 1) if rate is None else (3, HIDDEN + 1, HIDDEN, rate)
    modes = [False, True, True, False]
    seen = answer.run(modules.outputs, name, sizes, values, [call] * 4, modes)
    if isinstance(seen, str):
        return seen
    calm, first, second, calm_again = (torch.as_tensor(each).double() for each in seen)
    if calm.shape != (NODES, HIDDEN + 1):
        return "an output of another shape"
    if not calm.isfinite().all():
        return "scores that are infinite or NaN"
    if not torch.allclose(calm, calm_again, atol=1e-4):
        return "random outputs in evaluation mode"
    if torch.allclose(calm, first, atol=1e-4):
        return "no dropout in training mode"
    if (first == 0).any() and calm.all():
        return "dropout on the scores"
    kept = _hidden_layer(first) / _hidden_layer(calm)
    dropped = kept.abs() < 0.01
    if dropped.all() or not (kept[~dropped] - kept.max()).abs().max() < 0.01 * kept.max():
        return "noise that is not dropout on the hidden layer alone"
    share = dropped.double().mean().item()
    is_shared = (dropped == dropped[:1]).all() or (dropped == dropped[:, :1]).all()
    if is_shared:
        return "whole rows or columns dropped"
    is_rescaled = abs(1 - 1 / kept.max() - share) < RATE_TOLERANCE
    return {
        "the share of dropped entries": _name_of(share, 0.5 if rate is None else rate),
        "the other entries": "rescaled to keep the mean" if is_rescaled else "scaled otherwise",
        "a second call": "drops the same" if torch.equal(first, second) else "drops others",
    }


def _hidden_layer(scores: Tensor) -> Tensor:
    return scores[:, :HIDDEN].diff(dim=1, prepend=torch.ones(NODES, 1))


def _name_of(share: float, rate: float) -> str:
    for name, value in {"`dropout`": rate, "1 - `dropout`": 1 - rate}.items():
        if abs(share - value) < RATE_TOLERANCE:
            return name
    return "another number"

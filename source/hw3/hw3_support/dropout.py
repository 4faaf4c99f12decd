"""Facts about dropout that hold for every right model, whatever its random numbers."""

from dataclasses import replace
from functools import cache
from typing import Any

import torch
from torch import Tensor

from gnnkit.graphs import random_values
from gnnkit.layers import Layer, Loaded, Unfit
from gnnkit.plain import Fault
from gnnkit.running import Subject
from hw3_support.layers import model

NODES, HIDDEN = 600, 16
RATE_TOLERANCE = 0.04  # at least 7.8 standard deviations of a share of 9,600 entries
UNREADABLE = Fault("Dropout cannot be checked until the scores in evaluation mode are right.")

# All positive, so that only dropout makes a zero. The scores are running sums of the hidden layer.
_VALUES = {
    "W1": random_values(3, HIDDEN, seed=1).abs() / 20,
    "b1": random_values(HIDDEN, seed=2).abs() / 20 + 0.1,
    "W2": torch.ones(HIDDEN, HIDDEN + 1).triu(1),
    "b2": torch.ones(HIDDEN + 1),
}
_X = random_values(NODES, 3).abs()


@cache
def _transparent(name: str, rate: float | None) -> Layer:
    options = () if rate is None else (HIDDEN, rate)
    return replace(model(name, 3, HIDDEN + 1, *options), values=_VALUES)


def _both_modes(layer: Loaded, x: Tensor, edge_index: Tensor) -> list[Tensor]:
    """Runs next to the answer. The scores in evaluation mode, and twice in training mode."""
    with torch.no_grad():
        calm = layer(x, edge_index)
        layer.module.train()
        first, second = layer(x, edge_index), layer(x, edge_index)
        layer.module.eval()
        if not torch.allclose(calm, layer(x, edge_index), atol=1e-4, equal_nan=True):
            raise Unfit("The output changes from call to call in evaluation mode.")
    return [calm, first, second]


def dropout_facts(answer: Subject, name: str, rate: float | None = None) -> Any:
    """Uses a graph without edges, and weights from which the hidden layer can be read back."""
    no_edges = torch.zeros(2, 0, dtype=torch.long)
    seen = _transparent(name, rate).run(answer, _both_modes, _X, no_edges)
    if isinstance(seen, Fault):
        return seen
    calm, first, second = (each.double() for each in seen)
    if calm.shape != (NODES, HIDDEN + 1) or not (_hidden_layer(calm).abs() > 1e-6).all():
        return UNREADABLE
    if torch.allclose(calm, first, atol=1e-6):
        return Fault("Nothing is dropped in training mode.")
    if (first == 0).any() and calm.all():
        return Fault("In training mode some scores are dropped.")
    kept = _hidden_layer(first) / _hidden_layer(calm)
    dropped = kept.abs() < 0.01
    if dropped.all() or not (kept[~dropped] - kept.max()).abs().max() < 0.01 * kept.max():
        wanted = (_X @ _VALUES["W1"] + _VALUES["b1"]).double()
        if not torch.allclose(_hidden_layer(calm), wanted, atol=1e-3):
            return UNREADABLE
        return Fault("The noise in training mode is not dropout on the hidden layer alone.")
    if (dropped == dropped[:1]).all() or (dropped == dropped[:, :1]).all():
        return Fault("Whole rows or columns of the hidden layer are dropped together.")
    share = dropped.double().mean().item()
    facts = {"the rate": _rate(share, 0.5 if rate is None else rate)}
    facts |= {"the scale": "keeps the mean", "a second call": "drops others"}
    if abs(1 - 1 / kept.max() - share) > RATE_TOLERANCE:
        facts["the scale"] = Fault("The entries that survive are not scaled to keep the mean.")
    if torch.equal(first, second):
        facts["a second call"] = Fault("It drops the same entries as the first.")
    return facts


def _hidden_layer(scores: Tensor) -> Tensor:
    """Differences undo the running sums. A softmax at the end, a mistake, does not hide them."""
    are_chances = (scores > 0).all() and (scores.sum(dim=1) - 1).abs().max() < 1e-3
    return (scores.log() if are_chances else scores).diff(dim=1)


def _rate(share: float, rate: float) -> str | Fault:
    if abs(share - rate) < RATE_TOLERANCE:
        return "as given"
    if abs(share - (1 - rate)) < RATE_TOLERANCE:
        return Fault("The share of dropped entries is 1 - `dropout`, not `dropout`.")
    return Fault("The share of dropped entries is not `dropout`.")


def _partners(layer: Loaded, x: Tensor, edge_index: Tensor) -> str:
    """Runs next to the answer. Partners with equal scores can only be parted by late noise."""
    for is_training in (False, True):
        layer.module.train(is_training)
        scores = layer(x, edge_index)
        if not torch.allclose(scores[::2], scores[1::2], atol=1e-4, equal_nan=True):
            mode = "training" if is_training else "evaluation"
            raise Unfit(f"In {mode} mode, two nodes with the same row of Â get different scores.")
    return "equal scores"


def partners(answer: Subject, x: Tensor, edge_index: Tensor) -> Any:
    """For a graph that links node 0 to 1, 2 to 3 and so on."""
    return model("GCN", x.shape[1], 4).run(answer, _partners, x, edge_index)

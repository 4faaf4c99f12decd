"""What a GATLayer does in training mode and with large scores, whatever its other faults."""

from dataclasses import replace
from functools import cache
from typing import Any

import torch
from torch import Tensor

from gnnkit.graphs import batched, from_edges
from gnnkit.layers import Layer, Loaded, Unfit
from gnnkit.plain import Fault
from gnnkit.running import Subject
from hw5_support.cases import KITE

TRIANGLE = from_edges("a triangle", 3, [(0, 1), (1, 2), (0, 2)])
TRIANGLES = batched("many triangles", [TRIANGLE] * 100).shuffled()
TWO_TRIANGLES = batched("two triangles", [TRIANGLE] * 2).shuffled()
CALLS = 4
RATE_TOLERANCE = 0.04  # docs/course/hw5.md has the method


@cache
def _transparent(layer: Layer) -> Layer:
    """With a positive W and no bias, a positive input's output is zero only if its weights are."""
    return replace(layer, values={"W": layer.weights["W"].abs(), "b": 0 * layer.weights["b"]})


def _training_ratios(layer: Loaded, x: Tensor, edge_index: Tensor) -> Tensor:
    """Runs next to the answer. Outputs in training mode, divided by the one in evaluation mode."""
    with torch.no_grad():
        steady = layer(x, edge_index)
        if not torch.allclose(steady, layer(x, edge_index), atol=1e-4, equal_nan=True):
            raise Unfit("The output changes from call to call in evaluation mode.")
        layer.module.train()
        return torch.stack([layer(x, edge_index) / steady for _ in range(CALLS)])


def dropout(answer: Subject, layer: Layer) -> Any:
    """All rows of x point one way, so each ratio says how much of a node's attention survived."""
    d_in, d_out, heads, rate = layer.arguments
    x = torch.tensor([[0.2], [0.3], [0.4]]).repeat(100, d_in)
    ratios = _transparent(layer).run(answer, _training_ratios, x, TRIANGLES.edge_index)
    if isinstance(ratios, Fault):
        return ratios
    if ratios.shape != (CALLS, 300, heads * d_out) or not ratios.isfinite().all():
        return Fault("Dropout cannot be checked: the output has another shape, or NaN, or zeros.")
    ratios = ratios.view(CALLS, 100, 3, heads, d_out)
    if sentence := _wrong_pattern(ratios):
        return Fault(sentence)
    largest = float(ratios.max())
    kept = float(ratios.mean()) / largest
    facts: dict[str, str | Fault] = {"the rate": "as given", "the scale": "keeps the mean"}
    if abs(1 - kept - rate) > RATE_TOLERANCE:
        facts["the rate"] = Fault("Weights are not dropped with the probability `dropout`.")
    if abs(1 / largest - kept) > RATE_TOLERANCE:
        facts["the scale"] = Fault("The weights that survive are not scaled to keep the mean.")
    return facts


def _wrong_pattern(ratios: Tensor) -> str:
    """`ratios` has the axes call, triangle, node, head and channel."""
    if (ratios - 1).abs().max() < 1e-3:
        return "Nothing is dropped in training mode."
    if (ratios - ratios[:1]).abs().max() < 1e-3:
        return "Every call drops the same weights."
    if (ratios - ratios[..., :1]).abs().max() > 1e-3:
        return "A head's channels are not dropped together, as they are if they share one weight."
    is_silent = ratios.abs() < 1e-3
    if not is_silent.any():
        return "No node ever loses all of its weights, so some weights are never set to 0."
    if (is_silent == is_silent[:, :, :, :1]).all():
        return "All heads drop the same edges."
    if (is_silent | (ratios > ratios.max() - 1e-3)).all():
        return "A node's weights are dropped all together, not one by one."
    if (is_silent == is_silent[:, :, :1]).all():
        return "A sender is dropped for all of its receivers at once, not edge by edge."
    return ""


def large_scores(answer: Subject, layer: Layer) -> Any:
    """How a softmax breaks depends on its style, so one sentence stands for all the ways."""
    d_in = layer.arguments[0]
    # A triangle's nodes are alike, so whatever weights they get, they hear the same.
    x = KITE.features(d_in, seed=5)[[0, 0, 0, 1, 1, 1]]
    calm, loud = (
        _transparent(layer).output(answer, scale * x, TWO_TRIANGLES.edge_index)
        for scale in (1, 150)
    )
    if isinstance(calm, Fault):
        return calm
    output = layer.output(answer, 200 * KITE.features(d_in, seed=5), KITE.edge_index)
    is_finite = not isinstance(loud, Fault) and not isinstance(output, Fault)
    if not is_finite or ((loud.abs() < 1e-4) & (calm.abs() > 1e-2)).any():
        return Fault("With scores in the hundreds, some node's weights become NaN or all zero.")
    return output

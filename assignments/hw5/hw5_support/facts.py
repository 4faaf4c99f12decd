"""Facts about a layer's random behaviour that hold whichever generator it uses."""

import torch
from torch import Tensor


def describe_start(parameters: list[Tensor], d_in: int) -> str:
    if not all(parameter.isfinite().all() for parameter in parameters):
        return "parameters that were never given values"
    matrices = [p for p in parameters if p.numel() % d_in == 0]
    if any(matrix.min() == matrix.max() for matrix in matrices):
        return "a weight matrix whose entries are all equal"
    return "random weights"


def _count_distinct(rows: Tensor, tolerance: float, limit: int) -> int:
    count = 0
    while len(rows) and count < limit:
        rows = rows[(rows - rows[0]).abs().amax(dim=1) > tolerance]
        count += 1
    return count


def describe_dropout(steady: Tensor, draws: Tensor, heads: int, p: float) -> str:
    """Reads `drivers.training_draws`, where an even node has one weight per head, an odd node two.

    With 1,000 copies and 3 heads, each threshold is over six standard deviations from the truth.
    """
    if not (draws.isfinite().all() and steady.isfinite().all()):
        return "NaN or infinity"
    tolerance = 1e-4 * float(steady.abs().max()) + 1e-6
    if (draws - steady).abs().max() <= tolerance:
        return "no dropout in training mode"
    if all(torch.allclose(draws[0], draw, atol=tolerance) for draw in draws[1:]):
        return "the same weights dropped in every call"
    by_head = draws.reshape(-1, 2, heads, steady.shape[1] // heads)
    alone, paired = by_head[:, 0], by_head[:, 1]
    outcomes = max(_count_distinct(paired[:, head], tolerance, 5) for head in range(heads))
    if outcomes > 4:
        return "dropout of single features"
    is_dropped = alone.abs().amax(dim=-1) <= tolerance
    if not is_dropped.any():
        return "a self-loop whose weight is never 0"
    if outcomes < 4:
        return "a node's weights dropped all together"
    if (is_dropped == is_dropped[:, :1]).all():
        return "the same edges dropped in every head"
    if abs(is_dropped.float().mean() - p) > 0.06:
        return "weights dropped with another probability"
    expected = steady[0].view(heads, -1).expand_as(alone) / (1 - p)
    if (alone - expected)[~is_dropped].abs().max() > 10 * tolerance:
        return "surviving weights that are not divided by 1 - dropout"
    return "attention weights dropped independently, and the rest scaled up"

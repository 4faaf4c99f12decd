"""The models and the loss that tests hand to an answer. None of them is one that you write."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch_geometric.data import Data

from gnnkit.graphs import random_values


class StandIn(nn.Module):
    """A linear model whose "dropout" always drops the same entries, so that runs repeat exactly."""

    def __init__(self, d_in: int, classes: int, scale: float = 0.2) -> None:
        super().__init__()
        self.table = nn.Parameter(scale * random_values(d_in, classes, seed=5))
        self.offset = nn.Parameter(scale * random_values(classes, seed=6))

    def forward(self, x: Tensor, edge_index: Tensor) -> Tensor:
        if self.training:
            x = x * (torch.arange(x.numel()).view(x.shape) % 3 > 0) * 1.5
        own = x.to(self.table.dtype) @ self.table
        return own.index_add(0, edge_index[1], own[edge_index[0]], alpha=0.25) + self.offset


def fit_to_targets(
    criterion: Callable[..., Tensor], model: nn.Module, data: Data, mask: Tensor
) -> Tensor:
    """Compares every node with a row of targets, which is all zeros outside the mask."""
    output = model(data.x, data.edge_index)
    targets = (data.y[:, None] == torch.arange(output.shape[1])) & mask[:, None]
    return criterion(output, targets.to(output.dtype))


class _SciPyProduct(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, matrix: Any, h: Tensor) -> Tensor:
        context.matrix = matrix
        return torch.from_numpy(matrix @ h.detach().numpy())

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[None, Tensor]:
        return None, torch.from_numpy(context.matrix.T @ gradient.numpy())


def times(matrix: Any, h: Tensor) -> Tensor:
    """The product with a fixed SciPy sparse matrix, which is far quicker than torch's own."""
    return _SciPyProduct.apply(matrix, h)


class BuiltIn(nn.Module):
    """A model that has one data set built in, as two sparse matrices, for speed."""

    def __init__(self, words: Any, spread: Any, first: Tensor, last: Tensor) -> None:
        super().__init__()
        self.words, self.spread = words, spread
        self.first, self.last = nn.Parameter(first), nn.Parameter(last)
        self.first_offset = nn.Parameter(torch.zeros(first.shape[1]))
        self.last_offset = nn.Parameter(torch.zeros(last.shape[1]))

    def forward(self, x: Tensor, edge_index: Tensor) -> Tensor:
        inner = (times(self.spread, times(self.words, self.first)) + self.first_offset).relu()
        if self.training:
            inner = inner * (2 * torch.rand_like(inner).round())  # quicker than torch's dropout
        return times(self.spread, inner @ self.last) + self.last_offset


def on_rows_with_a_target(criterion: Callable[..., Tensor], output: Tensor, targets: Tensor) -> Any:
    rows = targets.any(dim=1).nonzero().flatten()
    return criterion(output[rows], targets[rows])

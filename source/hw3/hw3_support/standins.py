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


class Times(nn.Module):
    """Multiplies by a fixed SciPy sparse matrix, from the left."""

    def __init__(self, matrix: Any) -> None:
        super().__init__()
        self.matrix = matrix

    def forward(self, h: Tensor) -> Tensor:
        return _SciPyProduct.apply(self.matrix, h)


class Plus(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.offset = nn.Parameter(torch.zeros(width))

    def forward(self, h: Tensor) -> Tensor:
        return h + self.offset


class Chain(nn.Module):
    """Sends a learnable matrix through stages that have one data set built in, for speed."""

    def __init__(self, start: Tensor, *stages: nn.Module) -> None:
        super().__init__()
        self.start, self.stages = nn.Parameter(start), nn.Sequential(*stages)

    def forward(self, x: Tensor, edge_index: Tensor) -> Tensor:
        return self.stages(self.start)

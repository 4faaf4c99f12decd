"""PyG's two-layer GCN, without the work that many fits on fixed features would repeat."""

from functools import lru_cache
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch_geometric.nn import GCN
from torch_geometric.nn.conv.gcn_conv import gcn_norm


def prepared(x: Tensor, adjacency: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """What no weight changes: the first layer's blend of x, and the graph's matrix both ways."""
    matrix = gcn_norm(adjacency)[0]
    return matrix @ x, matrix, matrix.t().to_sparse_csr()


class _Product(torch.autograd.Function):
    """matrix @ rows. Left to itself, torch would transpose the sparse matrix at every step."""

    @staticmethod
    def forward(context: Any, rows: Tensor, matrix: Tensor, transposed: Tensor) -> Tensor:
        context.transposed = transposed
        return matrix @ rows

    @staticmethod
    def backward(context: Any, slope: Tensor) -> tuple[Tensor, None, None]:
        return context.transposed @ slope, None, None


@lru_cache(maxsize=3)
def _masks(state: bytes, size: int, dropout: float, steps: int) -> list[np.ndarray]:
    """What dropout keeps, as bits. Graphs on the same nodes get the same masks from a seed."""
    generator = torch.Generator().set_state(torch.tensor(list(state), dtype=torch.uint8))
    draws = (torch.empty(size).bernoulli_(1 - dropout, generator=generator) for _ in range(steps))
    return [np.packbits(draw.bool().numpy()) for draw in draws]


class QuickGCN(nn.Module):
    """Called on prepared(x, adjacency), it trains for `steps` steps just as `model` would on x."""

    def __init__(self, model: GCN, num_nodes: int, steps: int) -> None:
        super().__init__()
        self.first, self.second = model.convs
        self.dropout = model.dropout.p
        state, size = torch.get_rng_state().numpy().tobytes(), num_nodes * model.hidden_channels
        self.next_mask = iter(_masks(state, size, self.dropout, steps))

    def forward(self, blend: Tensor, *matrices: Tensor) -> Tensor:
        hidden = nn.functional.linear(blend, self.first.lin.weight, self.first.bias).relu_()
        if self.training:
            kept = torch.from_numpy(np.unpackbits(next(self.next_mask), count=hidden.numel()))
            hidden = hidden * kept.view_as(hidden).float().div_(1 - self.dropout)
        return _Product.apply(self.second.lin(hidden), *matrices) + self.second.bias

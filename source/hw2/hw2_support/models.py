"""Small models to try the two testers on. Some depend on how the nodes are numbered."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from gnnkit.graphs import random_values


def neighbour_sum(A: Tensor, H: Tensor) -> Tensor:
    return torch.tanh(A @ H / 4 + H / 2)


def mlp_on_rows(A: Tensor, H: Tensor) -> Tensor:
    """Takes a node's row of A as so many more features."""
    rows = torch.cat([A, H], dim=1)
    hidden = torch.tanh(rows @ random_values(rows.shape[1], 8, seed=1).to(A) / 4)
    return hidden @ random_values(8, 3, seed=2).to(A)


def scaled_by_number(A: Tensor, H: Tensor) -> Tensor:
    return neighbour_sum(A, H) * random_values(len(A), 1, seed=3).to(A)


def summed_features(A: Tensor, H: Tensor) -> Tensor:
    return neighbour_sum(A, H).sum(dim=0)


def mlp_on_all_nodes(A: Tensor, H: Tensor) -> Tensor:
    """Lays the nodes' rows end to end. Its output has as many entries as the four-node graph."""
    flat = neighbour_sum(A, H).flatten()
    return flat @ random_values(len(flat), 4, seed=4).to(A) / len(flat) ** 0.5


@dataclass(frozen=True)
class Model:
    """Accepts a tester's arrays in any form, and keeps rounding out of what the tester measures."""

    forward: Callable[[Tensor, Tensor], Tensor]

    def __call__(self, A: Any, H: Any) -> Tensor:
        A, H = (torch.as_tensor(each).to_dense() for each in (A, H))
        dtype = torch.float64 if len(A) <= 500 else torch.float32  # to spare memory on Cora
        return self.forward(A.to(dtype), H.to(dtype)).to(H.dtype)

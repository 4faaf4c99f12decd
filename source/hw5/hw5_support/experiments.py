"""A quick way to try a layer on Cora."""

from collections.abc import Callable
from functools import cache

import torch
from torch import Tensor, nn
from torch_geometric.nn import GATConv

from gnnkit.graphs import cora

Layer = Callable[[int, int], nn.Module]
TOPICS, CLASSES = 64, 7


@cache
def topics() -> Tensor:
    """(2708, 64): the leading principal components of Cora's words, which keep a fit short."""
    centred = cora().x - cora().x.mean(dim=0)
    return centred @ torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -TOPICS:]


def fit(make_layer: Layer, seed: int = 0, penalty: float = 3.0) -> nn.ModuleList:
    """Two layers, fitted by L-BFGS as a ridge regression on the training papers' classes."""
    torch.manual_seed(seed)
    layers = nn.ModuleList([make_layer(TOPICS, 16), make_layer(16, CLASSES)]).eval()
    _scores(layers)  # a lazy layer makes its parameters now
    known = cora().train_mask.nonzero().flatten()
    targets = torch.eye(CLASSES)[cora().y[known]]
    solver = torch.optim.LBFGS(layers.parameters(), max_iter=40, line_search_fn="strong_wolfe")

    def objective() -> Tensor:
        size = sum(parameter.square().sum() for parameter in layers.parameters())
        value = (_scores(layers)[known] - targets).square().sum() + penalty * size
        slopes = torch.autograd.grad(value, list(layers.parameters()))
        for parameter, slope in zip(layers.parameters(), slopes, strict=True):
            parameter.grad = slope.contiguous()
        return value

    solver.step(objective)
    return layers


def _scores(layers: nn.ModuleList) -> Tensor:
    h = topics()
    for layer in layers:
        dtype = next(layer.parameters()).dtype
        h = layer(h.to(dtype).clone(), cora().edge_index.clone()).tanh()
    return h


@torch.no_grad()
def accuracy(layers: nn.ModuleList) -> float:
    """On Cora's 1,000 test papers."""
    hits = _scores(layers).argmax(dim=1) == cora().y
    return float(hits[cora().test_mask].float().mean())


@torch.no_grad()
def attention(conv: GATConv) -> tuple[Tensor, Tensor]:
    """Cora's edges with self-loops, and the (E, heads) weights that a first layer gives them."""
    return conv(topics(), cora().edge_index, return_attention_weights=True)[1]

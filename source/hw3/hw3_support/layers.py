"""The three modules as their docstrings describe them, and what only SparseGCNLayer must do."""

from contextlib import suppress
from functools import cache
from typing import Any

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode
from torch_geometric.nn import GCNConv, MessagePassing

from gnnkit.layers import Layer, Loaded
from gnnkit.plain import Fault
from gnnkit.running import Subject
from hw3_support.cases import FORK

Weights = dict[str, Tensor]

# PyG compiles a template for the first GCNConv. Made here, that is once for all answers.
with suppress(ImportError), torch.random.fork_rng(devices=[]):  # GCNConv may be barred just now
    GCNConv(1, 1)


def _pyg_conv(W: Tensor, b: Tensor) -> GCNConv:
    conv = GCNConv(*W.shape)
    conv.lin.weight.data, conv.bias.data = W.T, b
    return conv


def _pyg_layer(weights: Weights, x: Tensor, edge_index: Tensor) -> Tensor:
    return _pyg_conv(weights["W"], weights["b"])(x, edge_index)


def _pyg_model(weights: Weights, x: Tensor, edge_index: Tensor) -> Tensor:
    first, second = (_pyg_conv(weights[f"W{k}"], weights[f"b{k}"]) for k in (1, 2))
    return second(first(x, edge_index).relu(), edge_index)


@cache
def model(name: str, d_in: int, classes: int, *options: float) -> Layer:
    """`options` are hidden and dropout, so that a test can leave them at their defaults."""
    hidden = int(options[0]) if options else 16
    shapes = {"W1": (d_in, hidden), "b1": (hidden,), "W2": (hidden, classes), "b2": (classes,)}
    arguments = (d_in, classes, *options)
    if name == "MLP":
        return Layer(name, arguments, shapes, inputs=())
    # In a GCN, `like` decides which of two biases in one layer is the spare one.
    sample = FORK.features(d_in, seed=77), FORK.edge_index
    return Layer(name, arguments, shapes, inputs=(), like=_pyg_model, sample=sample)


@cache
def sparse_layer(d_in: int, d_out: int) -> Layer:
    shapes = {"W": (d_in, d_out), "b": (d_out,)}
    sample = FORK.features(d_in, seed=77), FORK.edge_index
    return Layer("SparseGCNLayer", (d_in, d_out), shapes, like=_pyg_layer, sample=sample)


class _LargestTensor(TorchFunctionMode):
    entries = 0

    def __torch_function__(self, func: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = func(*args, **(kwargs or {}))
        for each in (*args, result):
            if isinstance(each, Tensor) and each.layout == torch.strided:
                self.entries = max(self.entries, each.numel())
        return result


def _watch_one_call(layer: Loaded, x: Tensor, edge_index: Tensor) -> dict[str, str | Fault]:
    """Runs next to the answer."""
    propagations = []
    if isinstance(layer.module, MessagePassing):
        layer.module.register_propagate_forward_hook(lambda *_: propagations.append(1))
    with _LargestTensor() as largest:
        layer(x, edge_index)
    facts: dict[str, str | Fault] = {"messages": "propagated", "memory": "grows with the edges"}
    if not propagations:
        facts["messages"] = Fault("`propagate` is never called.")
    if largest.entries >= len(x) ** 2:
        facts["memory"] = Fault("A dense (n, n) matrix is built.")
    return facts


def message_passing(answer: Subject, x: Tensor, edge_index: Tensor) -> Any:
    return sparse_layer(x.shape[1], 2).run(answer, _watch_one_call, x, edge_index)

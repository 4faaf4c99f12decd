"""Runs next to an answer: builds its layer, gives it known weights and reports what it does."""

from collections.abc import Callable
from types import ModuleType
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from gnnkit.graphs import random_values
from hw5_support.cases import KITE, pairs
from hw5_support.layouts import Weights, layouts


class Setup(NamedTuple):
    """A layer to build, its weights, and what PyG's layer makes of `sample` on KITE with them."""

    name: str
    arguments: tuple[Any, ...]
    weights: Weights
    sample: Tensor
    target: Tensor


class Unfit(Exception):
    """Describes a layer whose numbers cannot be compared, in words that ignore its style."""


def _learnable(layer: nn.Module) -> list[nn.Parameter]:
    return [parameter for parameter in layer.parameters() if parameter.requires_grad]


def _call(layer: nn.Module, x: Tensor, edge_index: Tensor) -> Tensor:
    dtype = next((parameter.dtype for parameter in layer.parameters()), x.dtype)
    out = layer(x.to(dtype).clone(), edge_index.clone())
    if out is None or isinstance(out, tuple | list):
        raise Unfit("a forward that does not return one tensor")
    return torch.as_tensor(out).to_dense()


def _same(one: Tensor, other: Tensor) -> bool:
    return torch.allclose(one, other, atol=1e-4, equal_nan=True)


def _load(layer: nn.Module, values: list[Tensor]) -> None:
    for parameter, value in zip(_learnable(layer), values, strict=True):
        parameter.detach().copy_(value.detach())


def _screen(layer: nn.Module, setup: Setup) -> None:
    """Finds the faults that show whatever the weights are."""
    d_in, width = setup.sample.shape[1], setup.target.shape[1]
    x = random_values(24, d_in, seed=4)
    edges = torch.cat([pairs(12), pairs(12).flip(0)], dim=1)
    _call(layer, x, edges)  # a lazy layer makes its parameters now
    _load(layer, [random_values(*p.shape, seed=at) / 4 for at, p in enumerate(_learnable(layer))])
    out = _call(layer, x, edges)
    if out.shape[1:] != (width,):
        raise Unfit(f"rows of shape {tuple(out.shape[1:])}, not ({width},)")
    if not _same(out, _call(layer, x, edges)):
        raise Unfit("an output that changes from call to call in evaluation mode")
    x[::2] = random_values(12, d_in, seed=5)
    moved = (_call(layer, x, edges) - out).abs() > 1e-5
    if moved[1::2].any() and not moved[::2].any():
        raise Unfit("an output that ignores the node's own features")
    if moved[::2].any() and not moved[1::2].any():
        raise Unfit("an output that ignores the neighbours' features")


def _held(layer: nn.Module) -> list[Any]:
    """Changes when a call leaves something behind in the layer."""
    values = [value for part in layer.modules() for value in vars(part).values()]
    sizes = [len(value) for value in values if isinstance(value, dict | list | set)]
    return [*map(id, values), *map(id, layer.buffers()), *sizes]


def _screen_memory(used: nn.Module, new: nn.Module, setup: Setup) -> None:
    """On another graph of the size of _screen's, the layer must equal one that is new."""
    x = random_values(24, setup.sample.shape[1], seed=6)
    edges = torch.stack([torch.arange(24), torch.tensor([23] * 15 + [0] * 9)])
    new.eval()
    _call(new, x, edges)  # as in _screen, for a lazy layer
    if [p.shape for p in _learnable(new)] != [p.shape for p in _learnable(used)]:
        return
    _load(new, _learnable(used))
    if not _same(_call(used, x, edges), _call(new, x, edges)):
        raise Unfit("an output that depends on the graph of an earlier call")


def _misfit(layer: nn.Module, setup: Setup) -> str:
    have = sum(parameter.numel() for parameter in _learnable(layer))
    need = sum(weight.numel() for weight in setup.weights.values())
    if have == need:
        return "parameters of other shapes than the docstring's"
    held = [*vars(layer).values(), *layer.buffers(), *layer.parameters()]
    fixed = [t for t in held if torch.is_tensor(t) and t.is_floating_point() and t.numel() > 1]
    if have < need and any(not (isinstance(t, nn.Parameter) and t.requires_grad) for t in fixed):
        return "weights that are not learnable"
    before = _call(layer, setup.sample * 0, KITE.edge_index)
    _load(layer, [parameter + 1 for parameter in _learnable(layer)])
    has_bias = not torch.allclose(before, _call(layer, setup.sample * 0, KITE.edge_index))
    return f"{have} learnable numbers, not {need}" + ("" if has_bias else ", and no bias")


def _distance(layer: nn.Module, setup: Setup, layout: list[Tensor]) -> tuple[bool, float]:
    """A layout that puts the bias in its place comes first, however wrong the rest may be."""
    _load(layer, layout)
    at_zero = _call(layer, setup.sample * 0, KITE.edge_index)
    misses_bias = bool((at_zero - setup.weights["b"]).abs().max() > 1e-3)
    error = _call(layer, setup.sample, KITE.edge_index) - setup.target
    return misses_bias, float(error.nan_to_num().square().sum())


def _prepare(module: ModuleType, setup: Setup) -> tuple[nn.Module, list[Tensor]]:
    """Parameters of one shape can only be told apart by trying: the best layout is kept."""
    layer = getattr(module, setup.name)(*setup.arguments)
    layer.eval()
    held_at_first = _held(layer)
    with torch.no_grad():
        _screen(layer, setup)
    candidates = layouts(setup.weights, _learnable(layer))
    with torch.no_grad():
        if not candidates:
            raise Unfit(_misfit(layer, setup))
        if _held(layer) != held_at_first:
            _screen_memory(layer, getattr(module, setup.name)(*setup.arguments), setup)
        best = min(candidates, key=lambda layout: _distance(layer, setup, layout))
    _load(layer, best)
    return layer, best


def _forward(layer: nn.Module, x: Tensor, edge_index: Tensor) -> Tensor:
    """Losing the last node gives a short output in some styles and an error in others."""
    last = len(x) - 1
    if (edge_index[1] == last).any():
        return _call(layer, x, edge_index)
    try:
        out = _call(layer, x, edge_index)
        if out.dim() < 2 or len(out) == len(x):
            return out
    except (RuntimeError, IndexError, ValueError):
        # An error that an edge into the last node does not cure is shown as it is.
        _call(layer, x, torch.cat([edge_index, torch.tensor([[0], [last]])], dim=1))
    raise Unfit("an error or missing rows when the last node has no incoming edge")


def observe(module: ModuleType, look: Callable[..., Any], setup: Setup, *args: Any) -> Any:
    try:
        return look(module, setup, *args)
    except Unfit as reason:
        return str(reason)


def output(module: ModuleType, setup: Setup, x: Tensor, edges: Tensor, training: bool) -> Tensor:
    layer, _ = _prepare(module, setup)
    layer.train(training)
    with torch.no_grad():
        out = _forward(layer, x, edges)
        if training and not _same(out, _forward(layer, x, edges)):
            raise Unfit("a random output in training mode, with no dropout asked for")
        return out


def gradients(module: ModuleType, setup: Setup, x: Tensor, edges: Tensor) -> dict[str, Tensor]:
    weights = {name: w.clone().requires_grad_() for name, w in setup.weights.items()}
    layer, layout = _prepare(module, setup._replace(weights=weights))
    x = x.clone().requires_grad_()
    out = _forward(layer, x, edges)
    if out.requires_grad:
        (out * random_values(*out.shape, seed=3)).sum().div(len(x)).backward()
    for value, parameter in zip(layout, _learnable(layer), strict=True):
        if parameter.grad is not None:  # back through the layout, to the docstring's shapes
            value.backward(parameter.grad.float(), retain_graph=True)
    leaves = {"x": x, **weights}
    return {name: torch.zeros_like(t) if t.grad is None else t.grad for name, t in leaves.items()}


def training_draws(module: ModuleType, setup: Setup, copies: int, calls: int) -> list[Tensor]:
    """On copies of the graph 0 -> 1: the output less the bias, in evaluation and in training."""
    layer, _ = _prepare(module, setup)
    x, b = setup.sample[:2].repeat(copies, 1), setup.weights["b"]
    with torch.no_grad():
        steady = _call(layer, x, pairs(copies))
        layer.train()
        return [steady - b, torch.stack([_call(layer, x, pairs(copies)) - b for _ in range(calls)])]


def first_values(module: ModuleType, setup: Setup) -> list[Tensor]:
    """The parameters of a new layer. Deterministic mode puts NaN in memory that was never set."""
    was_on = torch.are_deterministic_algorithms_enabled()
    torch._C._set_deterministic_algorithms(True)  # the public switch imports torch's compiler
    try:
        layer = getattr(module, setup.name)(*setup.arguments)
    finally:
        torch._C._set_deterministic_algorithms(was_on)
    _call(layer, setup.sample, KITE.edge_index)
    return [parameter.detach() for parameter in layer.parameters()]

"""Drivers that run next to an answer's nn.Module: they set its parameters and watch it work."""

from types import ModuleType
from typing import Any

import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode
from torch_geometric.nn import MessagePassing

from gnnkit.graphs import random_values

Values = dict[str, Tensor]  # by role; a weight is (in, out)
Call = tuple[Tensor, Tensor]  # x and edge_index


def _fits(parameter: Tensor, value: Tensor) -> bool:
    other_form = value.shape[::-1] if value.dim() == 2 else (1, len(value))
    return parameter.shape in (value.shape, other_form)


def _load(model: nn.Module, values: Values) -> dict[str, nn.Parameter] | str:
    """Sets the parameters and returns them by role, or says what keeps it from that."""
    learnable = [each for each in model.parameters() if each.requires_grad]
    if not learnable:
        return "no learnable parameters"
    found = {role: [p for p in learnable if _fits(p, value)] for role, value in values.items()}
    if len(learnable) > len(values):
        return f"more than {len(values)} learnable parameters"
    if missing := [role for role in values if len(found[role]) != 1]:
        return f"{len(learnable)} learnable parameters, and none that fits {', '.join(missing)}"
    with torch.no_grad():
        for role, value in values.items():
            [parameter] = found[role]
            is_flipped = value.dim() == 2 and parameter.shape != value.shape
            parameter.copy_(value.T if is_flipped else value)
    return {role: parameter for role, [parameter] in found.items()}


def _run(model: nn.Module, call: Call) -> Any:
    return model(*(each.clone() for each in call))


def _build(module: ModuleType, name: str, sizes: tuple, values: Values, call: Call) -> Any:
    model = getattr(module, name)(*sizes)
    model.eval()
    if any(isinstance(each, nn.UninitializedParameter) for each in model.parameters()):
        _run(model, call)  # a lazy layer makes its parameters now
    parameters = _load(model, values)
    if isinstance(parameters, str):
        _run(model, call)  # a stub is unanswered, not short of parameters
    return model, parameters


def outputs(
    module: ModuleType,
    name: str,
    sizes: tuple,
    values: Values,
    calls: list[Call],
    modes: list[bool],
) -> list[Any] | str | None:
    """One output per call, from one model. A mode of True is training."""
    model, parameters = _build(module, name, sizes, values, calls[0])
    if isinstance(parameters, str):
        return parameters
    seen = []
    for call, is_training in zip(calls, modes, strict=True):
        model.train() if is_training else model.eval()
        if (output := _run(model, call)) is None:
            return None
        seen.append(output)
    return seen


def gradients(module: ModuleType, name: str, sizes: tuple, values: Values, call: Call) -> Any:
    """The gradients of a fixed weighted sum of the outputs, by role and for "x"."""
    model, parameters = _build(module, name, sizes, values, call)
    if isinstance(parameters, str):
        return parameters
    call[0].requires_grad_()
    if (output := _run(model, call)) is None:
        return None
    if torch.is_tensor(output) and output.requires_grad:
        (output.to_dense() * random_values(*output.shape, seed=3)).mean().backward()
    seen: dict[str, Any] = {}
    for role, tensor in {**parameters, "x": call[0]}.items():
        shape, gradient = values.get(role, tensor).shape, tensor.grad
        if gradient is None:
            seen[role] = "no gradient"
        else:
            seen[role] = (gradient if gradient.shape == shape else gradient.T).reshape(shape)
    return seen


class _LargestTensor(TorchFunctionMode):
    entries = 0

    def __torch_function__(self, func: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = func(*args, **(kwargs or {}))
        for each in (*args, result):
            if isinstance(each, Tensor) and each.layout == torch.strided:
                self.entries = max(self.entries, each.numel())
        return result


def habits(module: ModuleType, sizes: tuple, values: Values, call: Call) -> Any:
    """How often a SparseGCNLayer propagates in one call, and its largest dense tensor's size."""
    layer, _ = _build(module, "SparseGCNLayer", sizes, values, call)
    propagations = []
    if isinstance(layer, MessagePassing):
        layer.register_propagate_forward_hook(lambda *_: propagations.append(1))
    with _LargestTensor() as largest:
        output = _run(layer, call)
    return None if output is None else [len(propagations), largest.entries]

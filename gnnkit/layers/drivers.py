"""The ways of watching a loaded module work. They run next to the answer."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

import torch
from torch import Tensor

from gnnkit.graphs import random_values
from gnnkit.layers.loaded import Inputs, Loaded, Recipe, Unfit, load
from gnnkit.plain import Fault

MAX_ROWS_REPEATED = 100  # a larger graph gets a second call only if the first drew random numbers


def drive(answer: ModuleType, recipe: Recipe, driver: Callable[..., Any], *inputs: Any) -> Any:
    try:
        layer = load(answer, recipe, inputs)
        if layer.missing and layer.misshapen:  # no known values can fill it
            parameters(layer, *inputs)
        return driver(layer, *inputs)
    except Unfit as reason:
        return Fault(*reason.args)


def _same(one: Tensor, other: Tensor) -> bool:
    return one.shape == other.shape and torch.allclose(one, other, 1e-4, 1e-4, equal_nan=True)


def output(layer: Loaded, *inputs: Any) -> Tensor:
    """Refuses an output whose numbers would depend on chance or on the answer's style."""
    generator = torch.get_rng_state()
    first = layer(*inputs)
    has_drawn = not torch.equal(generator, torch.get_rng_state())
    is_small = first.dim() == 0 or len(first) <= MAX_ROWS_REPEATED
    is_steady = _same(first, layer(*inputs)) if is_small or has_drawn else True
    if set(map(id, layer.learnable.values())) - set(map(id, layer.module.parameters())):
        raise Unfit("A parameter is made anew on every call, so it cannot be learnt.")
    if not is_steady:
        mode = "training" if layer.module.training else "evaluation"
        raise Unfit(f"The output changes from call to call in {mode} mode, and here it should not.")
    if not first.isfinite().all():
        raise Unfit("The output holds NaN or infinity.")
    return first


def training_output(layer: Loaded, *inputs: Any) -> Tensor:
    layer.module.train()
    return output(layer, *inputs)


def gradients(layer: Loaded, *inputs: Any, of_inputs: tuple[str, ...]) -> dict[str, Tensor]:
    """Of a fixed weighted sum of the outputs. A gradient that never arrives is all zeros."""
    leaves = dict(zip(of_inputs, inputs, strict=False))
    held = [layer.tensors[name] for name in layer.layout]
    for tensor in [*leaves.values(), *held]:
        if not tensor.requires_grad:  # a parameter that is not learnable is a fault of its own
            tensor.requires_grad_()
    out = output(layer, *inputs)
    wanted = [*held, *leaves.values()]
    found = [torch.zeros_like(tensor) for tensor in wanted]
    if out.requires_grad and wanted:
        weights = random_values(out.numel(), seed=3).reshape(out.shape)
        total = (out * weights).sum() / max(len(torch.atleast_1d(out)), 1)
        found = list(torch.autograd.grad(total, wanted, materialize_grads=True))
    if not all(gradient.to_dense().isfinite().all() for gradient in found):
        raise Unfit("A gradient holds NaN or infinity.")
    vector = torch.zeros_like(layer.recipe.values)
    for piece, gradient in zip(layer.layout.values(), found, strict=False):
        vector[piece.entries.flatten()] = gradient.to_dense().flatten().to(vector.dtype)
    named = layer.recipe.roles.split(vector) | dict(zip(leaves, found[len(held) :], strict=True))
    return {f"the gradient of {name}": gradient for name, gradient in named.items()}


def parameters(layer: Loaded, *inputs: Any) -> str:
    """The sentences hold for any style. Only their detail speaks of the answer's own names."""
    roles, sentences, details = layer.recipe.roles, [], []
    if missing := [f"{role}, of shape {roles.shapes[role]}" for role in layer.missing]:
        sentences.append(f"No parameter fits {', or '.join(missing)}.")
    for name in layer.spare:
        pieces = roles.fitting(layer.learnable[name].shape)
        if like := [role for role in roles.shapes if any(role in each.roles for each in pieces)]:
            sentences.append(f"There is a parameter too many, with a shape that fits {like[-1]}.")
    if misshapen := len(layer.misshapen):
        sentences.append(f"The docstring does not list the shape of {misshapen} of the parameters.")
    if sentences:
        listed = [f"`{name}` {tuple(each.shape)}" for name, each in layer.learnable.items()]
        details.append(f"Your parameters are: {', '.join(listed) or 'none'}.")
    if fixed := [f"`{name}`" for name in layer.layout if name not in layer.learnable]:
        sentences.append("Not all of the weights are learnable parameters of the module.")
        details.append(f"An optimiser would not see {', '.join(fixed)}.")
    elif roles.by_name and layer.layout.keys() - roles.shapes.keys():
        sentences.append(f"The parameters should be named {', '.join(roles.shapes)}.")
    if sentences:
        if not (layer.missing and layer.misshapen):
            layer(*inputs)
        raise Unfit(" ".join(sorted(set(sentences))), " ".join(details))
    layer(*inputs)  # a `forward` that is not written yet leaves the exercise unanswered
    return "the docstring's parameters"


def start(layer: Loaded, *inputs: Any, random: tuple[str, ...]) -> str:
    """Looks at a second, untouched module."""
    was_on = torch.are_deterministic_algorithms_enabled()
    # This mode puts NaN in memory that was never set. The public switch imports torch's compiler.
    torch._C._set_deterministic_algorithms(True)
    try:
        new = Loaded(layer.answer, layer.recipe, inputs)
    finally:
        torch._C._set_deterministic_algorithms(was_on)
    layer(*inputs)
    if not all(tensor.isfinite().all() for tensor in new.learnable.values()):
        raise Unfit("A new module has a parameter that was never given values.")
    for name, piece in layer.layout.items():
        tensor = new.tensors.get(name)
        if tensor is not None and piece.roles & set(random) and tensor.min() == tensor.max():
            raise Unfit("A weight matrix starts with all entries equal.", f"It is `{name}`.")
    return "random weights"


def reuse(layer: Loaded, *inputs: Any, earlier: Inputs) -> str:
    """Compares the answer with itself, so that its other faults do not show here."""
    used = load(layer.answer, layer.recipe, earlier)
    if set(map(id, used.learnable.values())) & set(map(id, layer.learnable.values())):
        raise Unfit("Two modules share their parameters. Each needs its own.")
    if used.tensors.keys() == layer.tensors.keys():
        used.set(layer.layout)
    wanted = output(layer, *inputs)
    used(*earlier)
    if not _same(used(*inputs), wanted):
        raise Unfit("The output depends on what the module was given in an earlier call.")
    return "no memory of earlier calls"


def modes(layer: Loaded, *inputs: Any) -> str:
    if not _same(output(layer, *inputs), training_output(layer, *inputs)):
        raise Unfit("The output in training mode is not the output in evaluation mode.")
    return "one function in both modes"

"""Builds an answer's module and gives it known parameters. Runs next to the answer."""

import copy
from contextlib import suppress
from dataclasses import dataclass
from types import ModuleType
from typing import Any
from weakref import WeakKeyDictionary

import torch
from torch import Tensor, nn

from gnnkit.layers.layouts import Layout, Roles, layouts
from gnnkit.result import Failure

Inputs = tuple[Any, ...]
Sample = tuple[Inputs, Tensor | None]  # with the right output, where that is known

# For each answer, the place among its candidates of the layout that a recipe's samples chose.
_CHOSEN: WeakKeyDictionary[ModuleType, dict[Any, int]] = WeakKeyDictionary()


class Unfit(Exception):
    """Ends a driver with the arguments of a `Fault`: a sentence, and perhaps its detail."""


@dataclass(frozen=True, eq=False)
class Recipe:
    """What to build, and the parameters that it is to get."""

    name: str
    arguments: tuple[Any, ...]
    method: str
    roles: Roles
    values: Tensor  # the long vector of all roles
    samples: list[Sample]


class Loaded:
    """The answer's module, in evaluation mode. Calling it gives a dense tensor."""

    def __init__(self, answer: ModuleType, recipe: Recipe, inputs: Inputs) -> None:
        self.answer, self.recipe = answer, recipe
        self.module = getattr(answer, recipe.name)(*copy.deepcopy(recipe.arguments))
        if not isinstance(self.module, nn.Module):
            raise Unfit(f"{recipe.name} is not an nn.Module.")
        self.module.eval()
        self.layout: Layout = {}
        if any(map(nn.parameter.is_lazy, self.module.parameters())):
            self(*inputs)
        self._find_tensors()
        if recipe.roles.missing_from(self.candidates[0]):
            self(*inputs)  # it may make its parameters on the first call
            self._find_tensors()

    def _find_tensors(self) -> None:
        roles = self.recipe.roles
        self.learnable = {n: p for n, p in self.module.named_parameters() if p.requires_grad}
        self.tensors: dict[str, Tensor] = dict(self.learnable)
        self.candidates = layouts(roles, self.tensors)
        if missing := roles.missing_from(self.candidates[0]):
            held = _held_tensors(self.module)
            with_fixed = layouts(roles, held)
            if len(roles.missing_from(with_fixed[0])) < len(missing):
                self.tensors = held
                most = max(len(self.learnable.keys() & each) for each in with_fixed)
                self.candidates = [c for c in with_fixed if len(self.learnable.keys() & c) == most]

    def set(self, layout: Layout) -> None:
        """A spare parameter becomes zero, so that the rest can still be compared."""
        self.layout = layout
        for name in self.spare:
            self.learnable[name].data.zero_()
        for name, piece in layout.items():
            tensor = self.tensors[name]
            tensor.data.copy_(self.recipe.values[piece.entries].reshape(tensor.shape))

    @property
    def spare(self) -> list[str]:
        return [name for name in self.learnable if name not in self.layout]

    @property
    def misshapen(self) -> list[str]:
        """The spare parameters that no role would fit."""
        fitting = self.recipe.roles.fitting
        return [name for name in self.spare if not fitting(self.learnable[name].shape)]

    @property
    def missing(self) -> list[str]:
        return self.recipe.roles.missing_from(self.layout)

    def __call__(self, *inputs: Any) -> Tensor:
        method = self.recipe.method
        function = self.module if method == "forward" else getattr(self.module, method)
        try:
            output = function(*(_copy_of(each) for each in inputs))
        except RuntimeError:
            if all(each.dtype != torch.float64 for each in self.module.parameters()):
                raise
            # A float64 module gets float64 inputs, unless it converts them itself.
            output = function(*(_copy_of(each, torch.float64) for each in inputs))
        if output is None:
            raise Failure(f"`{method}` returns None. Is a `return` missing?", "unanswered")
        try:
            return torch.as_tensor(output).to_dense()
        except (TypeError, ValueError, RuntimeError):
            detail = f"It returns a {type(output).__name__}."
            raise Unfit(f"`{method}` does not return one tensor.", detail) from None


def _copy_of(value: Any, dtype: torch.dtype | None = None) -> Any:
    """An answer may change its inputs in place."""
    if not isinstance(value, Tensor):
        return copy.deepcopy(value)
    return value.to(dtype, copy=True) if dtype and value.is_floating_point() else value.clone()


def _held_tensors(module: nn.Module) -> dict[str, Tensor]:
    """Its parameters, and the float tensors that no optimiser sees, as in a plain list."""
    found: dict[str, Tensor] = dict(module.named_parameters())
    seen = set(map(id, found.values()))

    def visit(name: str, value: Any) -> None:
        if id(value) in seen:
            return
        seen.add(id(value))
        if isinstance(value, Tensor):
            is_usable = value.layout == torch.strided and not nn.parameter.is_lazy(value)
            if is_usable and value.is_floating_point():
                found[name] = value
        elif isinstance(value, nn.Module):
            for key, each in vars(value).items():
                is_registry = key in ("_parameters", "_buffers", "_modules")
                visit(name if is_registry else f"{name}.{key}".lstrip("."), each)
        elif isinstance(value, dict | list | tuple):
            for at, each in value.items() if isinstance(value, dict) else enumerate(value):
                visit(f"{name}.{at}".lstrip("."), each)

    visit("", module)
    return found


def load(answer: ModuleType, recipe: Recipe, inputs: Inputs) -> Loaded:
    """A new module that holds the recipe's values. It is about to be called on `inputs`."""
    layer = Loaded(answer, recipe, inputs)
    if len(layer.candidates) == 1:
        place = 0
    elif not recipe.samples:
        place = _closest(layer, [(inputs, None)])
    else:
        chosen = _CHOSEN.setdefault(answer, {})
        numbers = recipe.values.numpy().tobytes()
        key = recipe.name, repr(recipe.arguments), recipe.roles, numbers, len(layer.candidates)
        if key not in chosen:
            chosen[key] = _closest(layer, recipe.samples)
        place = chosen[key]
    layer.set(layer.candidates[place])
    return layer


def _closest(layer: Loaded, samples: list[Sample]) -> int:
    """Tries the candidates on a twin, since a module may remember something of its first call."""
    twin = Loaded(layer.answer, layer.recipe, samples[0][0])
    if twin.tensors.keys() != layer.tensors.keys():
        return 0
    distances = {
        place: _distance(twin, layout, samples[0]) for place, layout in enumerate(layer.candidates)
    }
    nearest = min(distances.values())
    ties = [
        place
        for place, (*ranks, error) in distances.items()
        if ranks == [*nearest[:2]] and error <= nearest[2] * 1.0001 + 1e-8
    ]
    if len(ties) > 1 and len(samples) > 1:
        with suppress(Exception):  # the second sample is a corner case, on which an answer may fail
            return min(ties, key=lambda place: _distance(twin, layer.candidates[place], samples[1]))
    return min(ties, key=distances.__getitem__)


def _distance(layer: Loaded, layout: Layout, sample: Sample) -> tuple[int, list[bool], float]:
    """Goes by behaviour alone, so that answers with the same fault get the same layout."""
    (inputs, target), right_entries = sample, 0
    layer.set(layout)
    with torch.no_grad():
        error = layer(*inputs).double()
    if target is not None and target.shape == error.shape:
        error = error - target
        right_entries = int((error.abs() < 1e-5).sum())
    missing = layer.missing
    left_out = [role in missing for role in layer.recipe.roles.shapes]  # the later the better
    return -right_entries, left_out, float(error.nan_to_num(0, 0, 0).square().sum())

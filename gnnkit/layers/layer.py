"""`Layer`: an nn.Module as its docstring describes it, with the probes that tests need."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, partial
from typing import Any

import torch
from torch import Tensor

from gnnkit.graphs import random_values
from gnnkit.layers import drivers
from gnnkit.layers.layouts import Roles, Shape
from gnnkit.layers.loaded import Inputs, Recipe, Sample
from gnnkit.running import Subject


@dataclass(frozen=True, eq=False)
class Layer:
    """`name(*arguments)`, whose parameters have these `shapes`. See docs/layers.md.

    Each method is a probe: `expect(layer.output, x, edge_index)`.
    """

    name: str
    arguments: tuple[Any, ...]
    shapes: Mapping[str, Shape]
    _: KW_ONLY
    by_name: bool = False  # the keys of `shapes` are names in `named_parameters()`
    joined: Sequence[tuple[str, ...]] = ()  # parameters that may share one tensor
    like: Callable[..., Tensor] | None = None  # like(weights, *sample) is the right output
    sample: Inputs | None = None
    tie_breaker: Inputs | None = None  # decides where `sample` cannot
    values: Mapping[str, Tensor] | None = None  # for parameters whose values matter to a test
    inputs: tuple[str, ...] = ("x",)  # the leading inputs that gradients must reach
    method: str = "forward"

    def __post_init__(self) -> None:
        if (self.like is None) != (self.sample is None):
            raise ValueError(f"{self}: `like` and `sample` go together.")
        for role in [*(self.values or {}), *(role for group in self.joined for role in group)]:
            if role not in self.shapes:
                raise ValueError(f"{self}: {role} is not among its shapes.")
        if not (self.by_name or self.like or self._roles.are_told_apart_by_shape):
            raise ValueError(
                f"{self}: two parameters have one shape, or a matrix is square. "
                "Choose other sizes, or pass `by_name=True`, or `like` and `sample`."
            )

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(repr, self.arguments))})"

    @cached_property
    def _roles(self) -> Roles:
        return Roles(tuple(self.shapes.items()), tuple(self.joined), self.by_name)

    @cached_property
    def weights(self) -> dict[str, Tensor]:
        """What the parameters are set to. Not round, so that no sum sits on a ReLU's kink."""
        weights = {}
        for seed, (role, shape) in enumerate(self._roles.shapes.items(), start=20):
            if self.values and role in self.values:
                weights[role] = self.values[role].float().reshape(shape)
            else:
                drawn = random_values(torch.Size(shape).numel(), seed=seed)
                weights[role] = 0.7 * drawn.sin().reshape(shape)
        return weights

    @cached_property
    def _recipe(self) -> Recipe:
        samples: list[Sample] = []
        if self.like:
            given = filter(None, [self.sample, self.tie_breaker])
            samples = [(each, self.like(self.weights, *each).detach()) for each in given]
        values = torch.cat([torch.zeros(0), *(each.flatten() for each in self.weights.values())])
        arguments = self.name, self.arguments, self.method
        return Recipe(*arguments, self._roles, values, samples)

    def run(self, answer: Subject, driver: Callable[..., Any], *inputs: Any) -> Any:
        """Returns `driver(loaded, *inputs)`, run next to the answer, or a `Fault`."""
        return answer.run(drivers.drive, self._recipe, driver, *inputs)

    def output(self, answer: Subject, *inputs: Any) -> Any:
        """The output in evaluation mode."""
        return self.run(answer, drivers.output, *inputs)

    def training_output(self, answer: Subject, *inputs: Any) -> Any:
        """The output in training mode, where that is not random."""
        return self.run(answer, drivers.training_output, *inputs)

    def gradients(self, answer: Subject, *inputs: Any) -> Any:
        """The gradients of every parameter, and of the inputs that `self.inputs` names."""
        return self.run(answer, partial(drivers.gradients, of_inputs=self.inputs), *inputs)

    def parameters(self, answer: Subject, *inputs: Any) -> Any:
        """Whether none is missing, spare or not learnable. The other probes overlook that."""
        return self.run(answer, drivers.parameters, *inputs)

    def start(self, answer: Subject, *inputs: Any) -> Any:
        """Whether a new module's parameters are all set, and its matrices are not constant."""
        matrices = tuple(role for role, shape in self.shapes.items() if len(shape) > 1)
        return self.run(answer, partial(drivers.start, random=matrices), *inputs)

    def modes(self, answer: Subject, *inputs: Any) -> Any:
        """Whether training and evaluation mode give the same output."""
        return self.run(answer, drivers.modes, *inputs)

    def reuse(self, answer: Subject, earlier: Inputs, inputs: Inputs) -> Any:
        """Whether a module that was called on `earlier` equals a new one, and shares nothing."""
        return self.run(answer, partial(drivers.reuse, earlier=earlier), *inputs)

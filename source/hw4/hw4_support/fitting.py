"""Fits the lesson's models, which are PyG's own."""

import copy
from collections.abc import Callable, Iterator

import torch
from torch import Tensor, nn
from torch.nn.utils import parameters_to_vector, vector_to_parameters


def descend(
    model: nn.Module, objective: Callable[[int], Tensor], steps: int, decay: float = 0.0
) -> Iterator[float]:
    """Lowers objective(step) with Adam. Each value that is taken from it makes one step."""
    weights = list(model.parameters())
    adam = torch.optim.Adam(weights, lr=0.01, weight_decay=decay)
    for step in range(steps):
        value = objective(step)
        for weight, slope in zip(weights, torch.autograd.grad(value, weights), strict=True):
            weight.grad = slope
        adam.step()
        yield value.item()


def fit(
    model: nn.Module, inputs: tuple[Tensor, ...], taught: Tensor, checked: Tensor, steps: int = 60
) -> nn.Module:
    """A copy of the model at its best. `taught` and `checked` hold -1 for all other nodes."""
    surprise = nn.CrossEntropyLoss(ignore_index=-1)
    judged = copy.deepcopy(model).eval().requires_grad_(False)

    def merit(weights: Tensor) -> int:
        vector_to_parameters(weights, judged.parameters())
        return int(judged(*inputs).argmax(dim=1).eq(checked).sum())

    descent = descend(model, lambda _: surprise(model(*inputs), taught), steps, decay=5e-4)
    best = max((parameters_to_vector(model.parameters()).detach() for _ in descent), key=merit)
    vector_to_parameters(best, judged.parameters())
    return judged

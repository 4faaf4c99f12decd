"""The ways in which a layer may store given weights, whatever it calls them."""

from collections.abc import Iterator
from itertools import permutations, product

import torch
from torch import Tensor

Weights = dict[str, Tensor]


def _either_way(matrix: Tensor) -> list[Tensor]:
    return [matrix, matrix.T]


def _sage_forms(weights: Weights) -> Iterator[list[Tensor]]:
    one, other, b = weights["W_self"], weights["W_neigh"], weights["b"]
    for apart in product(_either_way(one), _either_way(other)):
        yield [*apart, b]
    for pair in permutations([one, other]):
        yield [torch.stack(pair), b]
        for joined in _either_way(torch.cat(pair)):
            yield [joined, b]


def _gat_forms(weights: Weights) -> Iterator[list[Tensor]]:
    W, one, other, b = (weights[name] for name in ("W", "a_send", "a_recv", "b"))
    by_head = W.view(len(W), *one.shape)
    matrices = [*_either_way(W), *(by_head.permute(axes) for axes in permutations(range(3)))]
    vectors = [[one, other], [one.T, other.T], [one.flatten(), other.flatten()]]
    for pair in permutations([one, other]):
        joined = [*_either_way(torch.cat(pair, 1)), torch.stack(pair), torch.stack(pair, 1)]
        vectors += [[tensor] for tensor in joined]
    for matrix, attention, bias in product(matrices, vectors, [b, b.view_as(one)]):
        yield [matrix, *attention, bias]


def _long_axes(tensor: Tensor) -> list[int]:
    return [size for size in tensor.shape if size != 1]


def layouts(weights: Weights, parameters: list[Tensor]) -> list[list[Tensor]]:
    """Every distinct way to deal out `weights` by shape, as one tensor for each parameter."""
    shapes = [_long_axes(parameter) for parameter in parameters]
    found = {}
    for form in (_gat_forms if "W" in weights else _sage_forms)(weights):
        if sorted(map(_long_axes, form)) != sorted(shapes):
            continue
        for order in permutations(form):
            if list(map(_long_axes, order)) == shapes:
                dealt = [t.reshape(p.shape) for t, p in zip(order, parameters, strict=True)]
                found[b"".join(t.detach().numpy().tobytes() for t in dealt)] = dealt
    return list(found.values())

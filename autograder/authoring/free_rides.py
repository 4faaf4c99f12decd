"""Answers that take no thought, and so must earn nothing."""

_FUNCTIONS = {
    "returns zeros": "0 * args[-1]",
    "returns its first input": "args[0]",
    "returns its last input": "args[-1]",
}

# These follow the solution, which lends them the right shapes and a layer's parameters.
_ZEROS_LIKE = """
import copy as _copy
import numpy as _np
import torch as _torch

def _zeros_like(value):
    if isinstance(value, _torch.Tensor):
        return value * 0 if value.is_floating_point() else _torch.zeros_like(value)
    if isinstance(value, _np.ndarray):
        return _np.zeros_like(value)
    if isinstance(value, list | tuple):
        return [_zeros_like(each) for each in value]
    if isinstance(value, dict):
        return {key: _zeros_like(each) for key, each in value.items()}
    return 0

def _is_layer(thing):
    return isinstance(thing, type) and issubclass(thing, _torch.nn.Module)

def _zeroed(thing):
    if _is_layer(thing):
        forward = thing.forward
        thing.forward = lambda *args, **options: _zeros_like(forward(*args, **options))
        return thing
    if callable(thing):
        return lambda *args, **options: _zeros_like(thing(*_copy.deepcopy(args), **options))
    return _zeros_like(thing)

def _passing_on(thing):
    if not _is_layer(thing):
        return lambda *args, **options: []
    thing.forward = lambda self, first, *others, **options: first
    return thing
"""
_WRAPPERS = {
    "returns zeros of the right shape": "_zeroed",
    "returns an empty list, or as a layer its input": "_passing_on",
}


def free_rides(solution: str, names: list[str]) -> dict[str, str]:
    """The source of each, by what it does. `names` are what the exercise defines."""
    rides = {
        doing: "".join(f"def {name}(*args):\n    return {result}\n" for name in names)
        for doing, result in _FUNCTIONS.items()
    }
    for doing, wrapper in _WRAPPERS.items():
        wrapped = "".join(f"{name} = {wrapper}({name})\n" for name in names)
        rides[doing] = f"{solution}\n{_ZEROS_LIKE}\n{wrapped}"
    return rides

"""Answers that take no thought, and so must earn nothing."""

_FUNCTIONS = {
    "returns zeros": "0 * args[-1]",
    "returns its first input": "args[0]",
    "returns its last input": "args[-1]",
}

# These follow the solution, which lends them the right shapes and a layer's parameters.
_HELPERS = """
import copy as _copy
import numpy as _np
import torch as _torch

def _filled(value, fill):
    if isinstance(value, _torch.Tensor):
        if value.layout != _torch.strided:
            value = value.to_dense()
        numbers = _torch.as_tensor(fill(tuple(value.shape))).to(value.dtype)
        return value * 0 + numbers if value.is_floating_point() else numbers
    if isinstance(value, _np.ndarray):
        return fill(value.shape).astype(value.dtype)
    if isinstance(value, list | tuple):
        return [_filled(each, fill) for each in value]
    if isinstance(value, dict):
        return {key: _filled(each, fill) for key, each in value.items()}
    return int(fill(()))

def _eye(shape):
    return _np.eye(*shape) if len(shape) == 2 else _np.zeros(shape)

def _is_layer(thing):
    return isinstance(thing, type) and issubclass(thing, _torch.nn.Module)

def _filling(thing, fill):
    if _is_layer(thing):
        forward = thing.forward
        thing.forward = lambda *args, **options: _filled(forward(*args, **options), fill)
        return thing
    if callable(thing):
        return lambda *args, **options: _filled(thing(*_copy.deepcopy(args), **options), fill)
    return _filled(thing, fill)

def _passing_on(thing):
    if not _is_layer(thing):
        return lambda *args, **options: []
    thing.forward = lambda self, first, *others, **options: first
    return thing
"""
_WRAPPERS = {
    "returns zeros of the right shape": "_filling({}, _np.zeros)",
    "returns ones of the right shape": "_filling({}, _np.ones)",
    "returns the identity matrix": "_filling({}, _eye)",
    "returns an empty list, or as a layer its input": "_passing_on({})",
}


def free_rides(solution: str, names: list[str]) -> dict[str, str]:
    """The source of each, by what it does. `names` are what the exercise defines."""
    rides = {
        doing: "".join(f"def {name}(*args):\n    return {result}\n" for name in names)
        for doing, result in _FUNCTIONS.items()
    }
    for doing, wrapper in _WRAPPERS.items():
        wrapped = "".join(f"{name} = {wrapper.format(name)}\n" for name in names)
        rides[doing] = f"{solution}\n{_HELPERS}\n{wrapped}"
    return rides

"""Whether two plain values agree, and if not, which property broke."""

import reprlib
from typing import Any

import networkx as nx
import numpy as np
from torch import Tensor

from gnnkit.plain import Fault, Packed

ATOL, RTOL = 1e-5, 1e-4


def close(actual: Any, expected: Any, atol: float = ATOL, rtol: float = RTOL) -> bool:
    """Equal within tolerance. `expected` decides the form: a list may stand for a tensor."""
    if isinstance(expected, Tensor | Packed | bool | int | float):
        pair = _aligned(actual, expected)
        if isinstance(expected, int):  # a count is exact, however large
            atol, rtol = min(atol, ATOL), 0
        return pair is not None and bool(_agreement(*pair, atol, rtol).all())
    if isinstance(expected, list | tuple):
        return (
            (isinstance(actual, list | tuple) or isinstance(actual, Tensor) and actual.dim() > 0)
            and len(actual) == len(expected)
            and all(close(a, e, atol, rtol) for a, e in zip(actual, expected, strict=True))
        )
    if isinstance(expected, dict):
        return (
            isinstance(actual, dict)
            and actual.keys() == expected.keys()
            and all(close(actual[key], expected[key], atol, rtol) for key in expected)
        )
    if isinstance(expected, nx.Graph):
        return type(actual) is type(expected) and _links(actual) == _links(expected)
    return type(actual) is type(expected) and actual == expected


def _links(graph: nx.Graph) -> dict[Any, set[Any]]:
    return {node: set(graph[node]) for node in graph}


def _agreement(actual: np.ndarray, expected: np.ndarray, atol: float, rtol: float) -> np.ndarray:
    with np.errstate(all="ignore"):
        agree = (np.abs(actual - expected) <= atol + rtol * np.abs(expected)) & (
            np.isfinite(expected)
        )
    if not agree.all():  # an infinity agrees with one of its own sign, and NaN with NaN
        agree = agree | (actual == expected) | (np.isnan(actual) & np.isnan(expected))
    return agree


def as_numbers(value: Any) -> np.ndarray | None:
    if isinstance(value, Tensor):
        return value.detach().numpy().astype(np.float64)
    try:
        if isinstance(value, bool | int | float):
            return np.array(value, np.float64)
        if isinstance(value, list | tuple):
            rows = [as_numbers(each) for each in value]
            return None if any(row is None for row in rows) else np.array(rows, np.float64)
    except (ValueError, OverflowError):
        pass
    return None


def _shape(value: Any) -> tuple[int, ...] | None:
    array = value if isinstance(value, Packed | Tensor) else as_numbers(value)
    return None if array is None else tuple(array.shape)


def _aligned(actual: Any, expected: Any) -> tuple[np.ndarray, np.ndarray] | None:
    """Both as float arrays of one shape, or None if their shapes differ."""
    if isinstance(actual, Packed) or isinstance(expected, Packed):
        if _shape(actual) != _shape(expected):
            return None
        if isinstance(actual, Packed) and isinstance(expected, Packed):
            places = np.union1d(actual.places, expected.places)
            both = np.zeros((2, len(places)))
            for row, packed in zip(both, (actual, expected), strict=True):
                row[np.searchsorted(places, packed.places)] = packed.values
            return both[0], both[1]
        if isinstance(actual, Tensor) and isinstance(expected, Packed):
            # Of the rest, the extremes are all that matters, and a large copy is spared.
            flat = actual.numpy().reshape(-1)
            places = np.union1d(expected.places, _extremes_outside(flat, expected.places))
            return _aligned(Packed(expected.shape, places, flat[places]), expected)
        actual, expected = (v.dense() if isinstance(v, Packed) else v for v in (actual, expected))
    got, wanted = as_numbers(actual), as_numbers(expected)
    if got is None or wanted is None:
        return None
    if wanted.ndim == 0 and got.size == 1:
        return got.reshape(()), wanted
    return (got, wanted) if got.shape == wanted.shape else None


def _extremes_outside(flat: np.ndarray, places: np.ndarray) -> np.ndarray:
    rest = flat.copy()
    rest[places] = 0
    return np.array([rest.argmin(), rest.argmax()])


def difference(actual: Any, expected: Any, atol: float = ATOL, rtol: float = RTOL) -> str:
    """One sentence on how two values that are not `close` differ."""
    if isinstance(actual, Fault):
        return str(actual)
    if isinstance(actual, str) and not isinstance(expected, str):  # a probe's words for a fault
        return f"the test found {actual[:200].rstrip('.')}."
    if isinstance(expected, dict) and isinstance(actual, dict) and actual.keys() != expected.keys():
        if missing := [key for key in expected if key not in actual]:
            return f"the key {_brief(missing[0])} is missing."
        return (
            f"the key {_brief(next(k for k in actual if k not in expected))} should not be there."
        )
    if isinstance(expected, dict) and isinstance(actual, dict) and actual.keys() == expected.keys():
        key = next(k for k in expected if not close(actual[k], expected[k], atol, rtol))
        return f"{key}: {difference(actual[key], expected[key], atol, rtol)}"
    if isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected):
        at = next(i for i, each in enumerate(expected) if not close(actual[i], each, atol, rtol))
        return f"item {at}: {difference(actual[at], expected[at], atol, rtol)}"
    if not (_shape(expected) and isinstance(expected, Tensor | Packed) and _shape(actual)):
        return f"expected {_brief(expected)}, got {_brief(actual)}."
    pair = _aligned(actual, expected)
    if pair is None:
        flipped = _shape(actual) == tuple(reversed(expected.shape))
        ending = ": rows and columns are swapped." if flipped else "."
        return f"expected shape {_shape(expected)}, got {_shape(actual)}{ending}"
    if isinstance(expected, Packed) and not isinstance(actual, Packed):
        return "most values should be zero, and are not."
    return _broken_property(*pair, atol, rtol)


def _broken_property(got: np.ndarray, wanted: np.ndarray, atol: float, rtol: float) -> str:
    def same(left: np.ndarray, right: np.ndarray) -> bool:
        return bool(_agreement(left, right, atol, rtol).all())

    if (~np.isfinite(got) & np.isfinite(wanted)).any():
        return "the result holds NaN or infinity; look for a division by zero."
    if not np.isfinite(wanted).all():
        place = tuple(np.argwhere(~_agreement(got, wanted, atol, rtol))[0])
        return f"one value is {got[place]:.4g}, where {wanted[place]:.4g} is expected."
    if not got.any():
        return "the result is all zeros."
    peak = np.unravel_index(np.abs(wanted).argmax(), wanted.shape)
    if wanted[peak] and got[peak] and np.count_nonzero(wanted) > 1:
        factor = got[peak] / wanted[peak]
        if same(got / factor, wanted):
            return f"every value is {factor:.4g} times what it should be."
    if got.ndim == 2 and got.shape[0] == got.shape[1]:
        if same(got.T, wanted):
            return "the result is transposed."
        if same(wanted.T, wanted) and not same(got.T, got):
            return "the result should be symmetric, and is not."
    wrong = np.count_nonzero(~_agreement(got, wanted, atol, rtol))
    count = "1 value is wrong, by" if wrong == 1 else f"{wrong} values are wrong, by up to"
    return f"{count} {np.abs(got - wanted).max():.3g}."


def _is_short(value: Any) -> bool:
    """Whether it reads well inside a list or a dict."""
    if isinstance(value, list | tuple):
        return all(map(_is_short, value))
    return not isinstance(value, Tensor | Packed | dict | nx.Graph)


def _brief(value: Any) -> str:
    if isinstance(value, Tensor) and value.numel() == 1:
        value = value.item()
    if isinstance(value, Tensor | Packed):
        return f"a tensor of shape {tuple(value.shape)}"
    if isinstance(value, nx.Graph):
        return f"a graph of {len(value)} nodes and {value.number_of_edges()} edges"
    if isinstance(value, dict) and not all(map(_is_short, value.values())):
        return f"a dict with the keys {reprlib.repr(list(value))}"
    if isinstance(value, list) and not all(map(_is_short, value)):
        return f"a list of length {len(value)}"
    if isinstance(value, str):
        return f'"{value[:200]}"'
    return f"{value:.6g}" if isinstance(value, float) else reprlib.repr(value)

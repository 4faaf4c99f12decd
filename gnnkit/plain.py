"""Plain data: the only thing that comes back from an answer.

Whatever style an answer is written in, its result takes one form: arrays of any library become
tensors, tuples become lists, and PyG's `Data` becomes a dict of its fields and `num_nodes`.
Nothing here unpickles, so a result cannot run code in its reader.
"""

import json
import math
import sys
from collections.abc import Iterable, Iterator, KeysView, Mapping, ValuesView
from dataclasses import dataclass, field
from typing import Any

import networkx as nx
import numpy as np
import torch

MAX_OUTLINE_BYTES = 4 * 2**20
MAX_BYTES = 64 * 2**20
WORTH_PACKING = 100_000  # elements
STAYS_PACKED = 1_000_000
_JSON_TYPES = {bool, int, float, str}


class NotPlain(Exception):
    """The message completes "Your answer returned ..."."""


@dataclass(frozen=True, eq=False)
class Packed:
    """A large, mostly zero array, as the flat places and the values of its other entries."""

    shape: tuple[int, ...]
    places: np.ndarray
    values: np.ndarray

    def dense(self) -> torch.Tensor:
        flat = np.zeros(math.prod(self.shape), self.values.dtype)
        flat[self.places] = self.values
        return torch.from_numpy(flat.reshape(self.shape))


@dataclass(frozen=True)
class Fault:
    """What a probe gives in place of a value: a whole sentence on what is wrong with the answer.

    Answers with the same fault get the same `sentence`, whatever their style, so mistakes are
    recognised by it. The `detail` is shown after it, and is never compared.
    """

    sentence: str
    detail: str = field(default="", compare=False)

    def __str__(self) -> str:
        return f"{self.sentence} {self.detail}".strip()


@dataclass(frozen=True, eq=False, repr=False)
class Unlabelled:
    """A graph that equals every graph that is isomorphic to it."""

    graph: nx.Graph

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Unlabelled)
            and self.graph.is_directed() == other.graph.is_directed()
            and nx.is_isomorphic(self.graph, other.graph)
        )

    def __repr__(self) -> str:
        return f"{len(self.graph)} nodes and {self.graph.number_of_edges()} edges"


def encode(value: Any) -> bytes:
    """A JSON outline, then the arrays' bytes."""
    arrays: list[np.ndarray] = []
    try:
        outline = json.dumps(_outline(value, arrays)).encode()
    except RecursionError:
        raise NotPlain("something nested too deeply") from None
    if len(outline) > MAX_OUTLINE_BYTES or sum(array.nbytes for array in arrays) > MAX_BYTES:
        raise NotPlain("far more data than was asked for")
    return b"".join([len(outline).to_bytes(4), outline, *(array.data for array in arrays)])


def _outline(value: Any, arrays: list[np.ndarray]) -> Any:
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, Fault):
        return ["fault", value.sentence, value.detail]
    if isinstance(value, Unlabelled):
        return ["unlabelled", _outline(value.graph, arrays)]
    if _is_pyg_data(value):
        value = {**value.to_dict(), "num_nodes": value.num_nodes}
    if isinstance(value, Mapping):
        return ["dict", [_outline(pair, arrays) for pair in value.items()]]
    if isinstance(value, nx.Graph):
        parts = [value.is_directed(), list(value.nodes(data=True)), list(value.edges(data=True))]
        return ["graph", _outline(parts, arrays)]
    if isinstance(value, set | frozenset):
        return ["set", [_outline(each, arrays) for each in value]]
    if isinstance(value, list | tuple | range | KeysView | ValuesView | Iterator):
        items = list(value)
        if set(map(type, items)) <= _JSON_TYPES:
            return ["flat", items]
        if items and isinstance(items[0], list) and len(items) * len(items[0]) > WORTH_PACKING:
            return _outline_array(items, arrays)  # a big matrix as nested lists
        return ["list", [_outline(each, arrays) for each in items]]
    if isinstance(value, Packed):
        return ["packed", value.shape, *(_store(a, arrays) for a in (value.places, value.values))]
    if hasattr(value, "__array__") or _is_scipy_sparse(value):
        return _outline_array(value, arrays)
    if hasattr(value, "__float__"):  # a Fraction, a Decimal, a SymPy number
        return float(value)
    if isinstance(value, Iterable):  # a class of the student's own that unpacks as a tuple
        return _outline(list(value), arrays)
    raise NotPlain(f"an object of type {type(value).__name__}, where numbers were expected")


def _is_pyg_data(value: Any) -> bool:
    home = sys.modules.get("torch_geometric.data")
    return home is not None and isinstance(value, home.Data)


def _is_scipy_sparse(value: Any) -> bool:
    return "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(value)


def _outline_array(value: Any, arrays: list[np.ndarray]) -> Any:
    if isinstance(value, torch.Tensor):
        dense = value.detach().to_dense()
        value = (dense.float() if dense.dtype == torch.bfloat16 else dense).numpy(force=True)
    array = value.toarray() if _is_scipy_sparse(value) else np.asarray(value)
    if array.dtype.kind not in "biuf":
        return _outline(array.tolist(), arrays)
    if array.dtype.itemsize > 8:
        array = array.astype(np.float64)
    if array.size > WORTH_PACKING:
        places = np.flatnonzero(array != 0)
        if len(places) < array.size // 10:
            return _outline(Packed(array.shape, places, array.flat[places]), arrays)
    return _store(array, arrays)


def _store(array: np.ndarray, arrays: list[np.ndarray]) -> list[Any]:
    arrays.append(np.ascontiguousarray(array).reshape(-1))
    return ["array", array.dtype.str, array.shape]


def decode(data: bytes | bytearray | memoryview) -> Any:
    """Raises some Exception on bytes that `encode` did not write."""
    length = int.from_bytes(data[:4])
    if length > MAX_OUTLINE_BYTES:
        raise ValueError("the outline is too long")
    offset, room = 4 + length, 8 * STAYS_PACKED

    def key(node: Any) -> Any:
        if isinstance(node, torch.Tensor) and node.dim() < 2 and node.numel() < 100:
            return key(node.tolist())
        return tuple(map(key, node)) if isinstance(node, list) else node

    def read(node: Any) -> Any:
        nonlocal offset, room
        match node:
            case None | bool() | int() | float() | str():
                return node
            case ["flat", list(items)] if set(map(type, items)) <= _JSON_TYPES:
                return items
            case ["fault", str(sentence), str(detail)]:
                return Fault(sentence, detail)
            case ["unlabelled", ["graph", _] as drawn]:
                return Unlabelled(read(drawn))
            case ["list", items]:
                return [read(each) for each in items]
            case ["set", items]:
                return {key(read(each)) for each in items}
            case ["dict", pairs]:
                return {key(name): each for name, each in map(read, pairs)}
            case ["graph", parts]:
                directed, nodes, edges = read(parts)
                graph = nx.DiGraph() if directed else nx.Graph()
                graph.add_nodes_from((key(name), about) for name, about in nodes)
                graph.add_edges_from((key(u), key(v), about) for u, v, about in edges)
                return graph
            case ["array", dtype, shape] if np.dtype(dtype).kind in "biuf" and _is_shape(shape):
                array = np.frombuffer(data, dtype, math.prod(shape), offset)
                offset += array.nbytes
                return torch.from_numpy(array.reshape(shape).copy())
            case ["packed", shape, places, values] if _is_shape(shape):
                packed = Packed(
                    tuple(shape), read(places).long().numpy(), read(values).ravel().numpy()
                )
                size = math.prod(shape)
                is_inside = ((packed.places >= 0) & (packed.places < size)).all()
                if not is_inside or packed.places.shape != (packed.values.size,):
                    raise ValueError("not a packed array")
                if size > min(STAYS_PACKED, room):  # `room` bounds what a short message unpacks to
                    return packed
                room -= size
                return packed.dense()
        raise ValueError("not plain data")

    return read(json.loads(bytes(data[4:offset])))


def _is_shape(shape: Any) -> bool:
    has_sides = len(shape) <= 32 and all(isinstance(side, int) and side >= 0 for side in shape)
    return has_sides and math.prod(side or 1 for side in shape) <= MAX_BYTES

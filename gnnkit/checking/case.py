"""One comparison with the solution, and what a reference knows about it."""

import dataclasses
import enum
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import torch

from gnnkit.checking.signature import Signature
from gnnkit.running import Subject


@dataclass(frozen=True)
class Case:
    key: str  # the test, and the comparison's place in it
    probe: Callable[[Subject], Any]
    atol: float
    rtol: float
    arguments: int = 0  # their digest

    def observe(self, subject: Subject) -> Any:
        subject.seed = zlib.crc32(self.key.encode())
        return self.probe(subject)


def digest_of(value: Any, digest: int = 0) -> int:
    """Of a case's arguments. Objects that are not data count by their type alone."""
    if isinstance(value, int | float | str | np.generic):
        return zlib.crc32(f"{value!r},".encode(), digest)
    if isinstance(value, torch.Tensor):
        is_dense = value.layout == torch.strided
        value = (value if is_dense else value.to_sparse_coo().coalesce().values()).numpy(force=True)
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        digest = zlib.crc32(str(value.shape).encode(), digest)
        return zlib.crc32(np.ascontiguousarray(value).data, digest)
    if isinstance(value, dict):
        value = list(value.items())
    elif dataclasses.is_dataclass(value) and not isinstance(value, type):
        value = [getattr(value, each.name) for each in dataclasses.fields(value)]
    if isinstance(value, list | tuple):
        for each in value:
            digest = digest_of(each, digest)
        return zlib.crc32(b"]", digest)
    return zlib.crc32(type(value).__name__.encode(), digest)


@dataclass(frozen=True)
class Mistake:
    """One form of a known mistake. The forms of a mistake share all three fields."""

    id: str
    hint: str
    cost: float | None = None  # the share of the exercise's points that it loses


Mix = tuple[int, ...]  # mistakes made together, as their places in the bank, in rising order


class Unknown(enum.Enum):
    UNKNOWN = enum.auto()


UNKNOWN = Unknown.UNKNOWN
Symptom = Signature | Unknown | None


class Reference(Protocol):
    """What the solution and the known mistakes give on a case."""

    mistakes: list[Mistake]

    def expected(self, case: Case) -> Any: ...

    def symptom(self, mix: Mix, case: Case) -> Symptom:
        """None where the mix gives the right value. A single mistake's is always known."""

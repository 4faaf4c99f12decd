"""An outcome in a few bytes: enough to tell whether two answers gave the same."""

import math
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import networkx as nx
import numpy as np

from gnnkit.compare import as_numbers
from gnnkit.plain import Fault, Packed
from gnnkit.result import Failure

SUMS = 5
RAISED = 0  # the form of every exception: NumPy and torch word the same fault differently
_HUGE = 1e30  # counts as infinite, so that no sum overflows
_VARYING = re.compile(r"0x[0-9a-f]+|(?<![\w.])/\S+|answer_\d+")  # addresses and paths


@dataclass(frozen=True, slots=True)
class Signature:
    """`form` digests all that must be equal exactly, such as shapes and text.

    The numbers are dealt into a few weighted `sums`, and their tolerances into `slack`.
    """

    form: int
    sums: tuple[float, ...] = (0.0,) * SUMS
    words: int = 0  # a digest of an exception's message
    slack: tuple[float, ...] = field(default=(0.0,) * SUMS, compare=False)
    is_telling: bool = field(default=False, compare=False)  # too intricate to match by chance
    is_blank: bool = field(default=False, compare=False)  # it stands in place of a value
    fill: float | None = field(default=None, compare=False)  # where it is one number throughout

    def matches(self, other: "Signature | None") -> bool:
        """Within this one's tolerance."""
        if other is None or self.form != other.form:
            return False
        rows = zip(self.sums, other.sums, self.slack, strict=True)
        return all(abs(mine - theirs) <= slack for mine, theirs, slack in rows)

    def distance(self, other: "Signature") -> float:
        """Rounded, so that rounding errors do not reorder what is equally far."""
        if self.form != other.form:
            return math.inf
        return float(f"{math.dist(self.sums, other.sums):.3g}")

    def rounded(self) -> str:
        """The same text for outcomes that differ only by rounding errors."""
        return f"{self.form} {self.words} {round(sum(self.sums), 3) + 0:.3g}"


def of_error(error: BaseException) -> Signature:
    headline = str(error).partition("\n")[0] if isinstance(error, Failure) else ""
    return Signature(RAISED, words=_digest(_VARYING.sub("", headline)), is_blank=True)


def of_value(value: Any, atol: float, rtol: float) -> Signature:
    form: list[str] = []
    sums, squares, offset, fractions = np.zeros(SUMS), np.zeros(SUMS), 0, 0
    parts = list(_parts(value))
    for part in parts:
        if isinstance(part, str):
            form.append(part)
            continue
        size = math.prod(part.shape)
        is_finite = np.abs(part.values) < _HUGE
        form.append(f"{part.shape} {zlib.crc32(part.places[~is_finite].astype('<i8').tobytes())}")
        places, values = part.places[is_finite] + offset, part.values[is_finite]
        weights = _weights(places)
        sums += np.bincount(places % SUMS, weights * values, SUMS)
        squares += np.bincount(places % SUMS, (weights * (atol + rtol * np.abs(values))) ** 2, SUMS)
        fractions += len(set(np.abs(values[values % 1 != 0][:50]).round(4)))
        offset += size
    slack = np.sqrt(squares) + 1e-6 * np.abs(sums)  # a handout keeps sums in single precision
    digest = max(_digest("\n".join(form)), RAISED + 1)
    return Signature(
        digest,
        tuple(sums.tolist()),
        slack=tuple(slack.tolist()),
        is_telling=fractions >= 4,
        is_blank=isinstance(value, Fault),
        fill=_fill(parts[0]) if len(parts) == 1 else None,
    )


def _fill(part: str | Packed) -> float | None:
    if isinstance(part, str):
        return None
    numbers = set(np.unique(np.nan_to_num(part.values, nan=np.inf)).tolist())
    if part.values.size < math.prod(part.shape):
        numbers.add(0.0)
    return numbers.pop() if len(numbers) == 1 else None


def _parts(value: Any) -> Iterator[str | Packed]:
    """Its text and its arrays. As in `close`, a list may stand for a tensor."""
    if isinstance(value, Packed):
        yield Packed(value.shape, value.places, value.values.astype(np.float64))
    elif (numbers := as_numbers(value)) is not None:
        shape = () if numbers.size == 1 else numbers.shape
        flat = numbers.reshape(-1)
        places = np.arange(flat.size) if flat.size < 10_000 else np.flatnonzero(flat)
        yield Packed(shape, places, flat[places])
    elif isinstance(value, dict):
        for key in sorted(value, key=repr):
            yield f"key {key!r}"
            yield from _parts(value[key])
    elif isinstance(value, list | tuple):
        yield f"list of {len(value)}"
        for each in value:
            yield from _parts(each)
    elif isinstance(value, nx.Graph):
        links = sorted(f"{node!r} {sorted(map(repr, value[node]))}" for node in value)
        yield f"{type(value).__name__} {links}"
    elif isinstance(value, Fault):
        yield value.sentence
    elif isinstance(value, set):
        yield f"set {sorted(map(repr, value))}"
    else:
        yield repr(value)


def _weights(places: np.ndarray) -> np.ndarray:
    """For each place a fixed, scrambled number, of size 0.5 to 1.5 and either sign."""
    scrambled = (places.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    scrambled = (scrambled ^ (scrambled >> np.uint64(31))) * np.uint64(0xBF58476D1CE4E5B9)
    even = (scrambled >> np.uint64(40)) / 2**23 - 1
    weights: np.ndarray = even + np.copysign(0.5, even)
    return weights


def _digest(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace")) >> 1  # fits a signed 32-bit column

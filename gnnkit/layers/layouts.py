"""The ways in which a module may store the parameters that its docstring names.

A *role* is a parameter as the docstring knows it, such as W. The roles' numbers are thought of as
one long vector, and a *piece* says which of its entries a tensor of the module holds.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice, permutations

import torch
from torch import Tensor

from gnnkit.result import Failure

MAX_LAYOUTS = 500

# An axis given as (heads, width) may be stored as one axis or as two.
Shape = tuple[int | tuple[int, ...], ...]


@dataclass(frozen=True, eq=False)
class Piece:
    roles: frozenset[str]
    entries: Tensor


# For each tensor of the module that has a role, by the tensor's name, the piece that it holds.
Layout = dict[str, Piece]


@dataclass(frozen=True)
class Roles:
    declared: tuple[tuple[str, Shape], ...]
    joined: tuple[tuple[str, ...], ...]  # the groups of roles that may share one tensor
    by_name: bool

    @property
    def shapes(self) -> dict[str, tuple[int, ...]]:
        return {
            role: tuple(math.prod(_parts(axis)) for axis in shape) for role, shape in self.declared
        }

    def split(self, vector: Tensor) -> dict[str, Tensor]:
        """Each role's part of the long vector, in its shape."""
        shapes = self.shapes
        parts = vector.split([math.prod(shape) for shape in shapes.values()])
        return {role: part.reshape(shapes[role]) for role, part in zip(shapes, parts, strict=True)}

    def missing_from(self, layout: Layout) -> list[str]:
        held = {role for piece in layout.values() for role in piece.roles}
        return [role for role, _ in self.declared if role not in held]

    def fitting(self, shape: tuple[int, ...]) -> list[Piece]:
        """The pieces that a tensor of this shape can hold."""
        return _pieces(self).get(_long_axes(shape), [])

    @property
    def are_told_apart_by_shape(self) -> bool:
        return all(len(alike) == 1 for alike in _pieces(self).values())


def _parts(axis: int | tuple[int, ...]) -> tuple[int, ...]:
    return axis if isinstance(axis, tuple) else (axis,)


def _long_axes(shape: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(size for size in shape if size != 1)


@cache
def _entries(roles: Roles) -> dict[str, Tensor]:
    return roles.split(torch.arange(sum(math.prod(shape) for shape in roles.shapes.values())))


def _forms(entries: Tensor, shape: Shape) -> list[Tensor]:
    """With its axes merged or apart, and in every order."""
    apart = entries.reshape([size for axis in shape for size in _parts(axis)])
    return [
        form.permute(order)
        for form in (entries, apart)
        for order in permutations(range(form.dim()))
    ]


def _joins(parts: tuple[Tensor, ...]) -> Iterator[Tensor]:
    for ordered in permutations(parts):
        for axis in range(parts[0].dim()):
            yield torch.cat(ordered, axis)
        for axis in range(parts[0].dim() + 1):
            yield torch.stack(ordered, axis)


@cache
def _pieces(roles: Roles) -> dict[tuple[int, ...], list[Piece]]:
    """Every distinct piece, by its axes other than those of size 1."""
    forms = {role: _forms(_entries(roles)[role], shape) for role, shape in roles.declared}
    pieces = [Piece(frozenset([role]), form) for role in forms for form in forms[role]]
    for group in roles.joined:
        for parts in zip(*(forms[role] for role in group), strict=True):
            pieces += [Piece(frozenset(group), joined) for joined in _joins(parts)]
    distinct: dict[tuple[int, ...], dict[bytes, Piece]] = {}
    for piece in pieces:
        alike = distinct.setdefault(_long_axes(piece.entries.shape), {})
        alike.setdefault(piece.entries.numpy().tobytes(), piece)
    return {axes: list(alike.values()) for axes, alike in distinct.items()}


def layouts(roles: Roles, tensors: dict[str, Tensor]) -> list[Layout]:
    """Every way to deal out as many roles as these tensors can hold."""
    return _layouts(roles, tuple((name, _long_axes(each.shape)) for name, each in tensors.items()))


@lru_cache(maxsize=256)
def _layouts(roles: Roles, held: tuple[tuple[str, tuple[int, ...]], ...]) -> list[Layout]:
    shapes = dict(held)
    named: Layout = {}
    if roles.by_name:
        for role, entries in _entries(roles).items():
            if shapes.get(role) == _long_axes(entries.shape):
                named[role] = Piece(frozenset([role]), entries)
    options = [
        (name, piece) for name, shape in held if name not in named for piece in roles.fitting(shape)
    ]
    wanted = [
        role
        for role in roles.missing_from(named)
        if any(role in piece.roles for _, piece in options)
    ]
    for left_out in range(len(wanted)):
        found = list(islice(_deal(wanted, options, left_out), MAX_LAYOUTS + 1))
        if len(found) > MAX_LAYOUTS:
            raise Failure("The module has too many parameters of one shape to tell them apart.")
        if found:
            return [named | layout for layout in found]
    return [named]


def _deal(wanted: list[str], options: list[tuple[str, Piece]], left_out: int) -> Iterator[Layout]:
    """The layouts that hold all of the `wanted` roles, but for at most `left_out`."""
    if not wanted:
        yield {}
        return
    for name, piece in options:
        if wanted[0] in piece.roles and piece.roles.issubset(wanted):
            rest = [role for role in wanted if role not in piece.roles]
            free = [option for option in options if option[0] != name]
            for layout in _deal(rest, free, left_out):
                yield {name: piece} | layout
    if left_out:
        yield from _deal(wanted[1:], options, left_out - 1)

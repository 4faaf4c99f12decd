"""MUTAG. See data/README.md for its source."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from gnnkit.graphs import Graph, from_edges

ELEMENTS = ["C", "N", "O", "F", "I", "Cl", "Br"]


@dataclass(frozen=True, eq=False)
class Molecules(Graph):
    """All molecules as one graph."""

    element: Tensor  # (n,) long: a position in ELEMENTS
    molecule: Tensor  # (n,) long, in rising order
    y: Tensor  # (188,) long: 1 where the molecule is mutagenic

    @property
    def x(self) -> Tensor:
        """(n, 7): each atom's element, one-hot."""
        return torch.eye(len(ELEMENTS))[self.element]

    def apart(self) -> list[tuple[Tensor, Tensor]]:
        """A pair (x, edge_index) per molecule, which numbers its own atoms from 0."""
        x, pairs = self.x, []
        owner_of_edge = self.molecule[self.edge_index[0]]
        for index in range(len(self.y)):
            atoms = torch.where(self.molecule == index)[0]
            pairs.append((x[atoms], self.edge_index[:, owner_of_edge == index] - atoms[0]))
        return pairs


@cache
def mutag() -> Molecules:
    with np.load(Path(__file__).parent / "data" / "mutag.npz") as stored:
        element, molecule, y = (
            torch.from_numpy(stored[name]).long()
            for name in ("element", "molecule", "is_mutagenic")
        )
        whole = from_edges("MUTAG", len(element), stored["bonds"].tolist()).shuffled()
    return Molecules(whole.name, whole.num_nodes, whole.edge_index, element, molecule, y)

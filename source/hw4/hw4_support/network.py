"""A labelled graph, in the one form that the study takes."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from scipy import sparse
from sklearn.preprocessing import LabelEncoder
from torch import Tensor

from gnnkit import graphs


class DataError(ValueError):
    """Data that cannot be used. The message says why, and what to do."""


@dataclass(frozen=True, eq=False)
class Network:
    name: str
    edge_index: Tensor  # every edge in both directions, without loops or repeats
    y: Tensor  # -1 for a node without a label
    features: sparse.csr_matrix | None
    notes: tuple[str, ...] = ()  # what was left out in reading it

    def __str__(self) -> str:
        sizes = Counter(self.y.tolist())
        unlabelled = sizes.pop(-1, 0)
        width = "no" if self.features is None else f"{self.features.shape[1]:,}"
        heading = (
            f"{self.name}: {len(self.y):,} nodes ({unlabelled:,} without a label), "
            f"{self.edge_index.shape[1] // 2:,} edges, {width} features, "
            f"classes of {sorted(sizes.values(), reverse=True)}"
        )
        return "\n  ".join([heading, *self.notes])


def build(
    name: str,
    pairs: np.ndarray,
    y: np.ndarray,
    features: sparse.csr_matrix | None,
    notes: Sequence[str] = (),
) -> Network:
    """`pairs` is (E, 2), and may hold loops, repeats and either direction."""
    is_loop = pairs[:, 0] == pairs[:, 1]
    one_way = torch.from_numpy(np.unique(np.sort(pairs[~is_loop], axis=1), axis=0)).long().T
    if is_loop.any():
        notes = [*notes, f"Left out {is_loop.sum():,} loops (edges from a node to itself)."]
    edge_index = torch.cat([one_way, one_way.flip(0)], dim=1)
    return Network(name, edge_index, torch.from_numpy(y).long(), features, tuple(notes))


def tag_matrix(tags: Iterable[Iterable[Hashable]]) -> sparse.csr_matrix:
    """One row per node and one column per tag, with 1 where the node has the tag."""
    column: dict[Hashable, int] = {}
    rows = [sorted({column.setdefault(tag, len(column)) for tag in own}) for own in tags]
    starts = np.cumsum([0, *map(len, rows)])
    places = np.array([place for row in rows for place in row], np.int64)
    ones = np.ones(len(places), np.float32)
    return sparse.csr_matrix((ones, places, starts), shape=(len(rows), len(column)))


def class_numbers(labels: Sequence[str | None]) -> np.ndarray:
    """None becomes -1."""
    present = np.array([label is not None for label in labels])
    y = np.full(len(labels), -1)
    y[present] = LabelEncoder().fit_transform([label for label in labels if label is not None])
    return y


def tags_by_node(tags: object, nodes: Iterable[str], file: str) -> sparse.csr_matrix:
    """From JSON of the form {"node": [tag, ...]}. A node that it lacks has no tags."""
    if not isinstance(tags, Mapping) or not all(
        isinstance(own, list) and all(isinstance(tag, str | int) for tag in own)
        for own in tags.values()
    ):
        raise DataError(f'{file} must map each node to a list of tags: {{"ann": ["jazz", 7]}}.')
    matrix = tag_matrix(tags.get(node, []) for node in nodes)
    if not matrix.nnz:
        raise DataError(f"{file} has no tags for any node of the graph. Are the names the same?")
    return matrix


def cora() -> Network:
    papers = graphs.cora()
    return Network("Cora", papers.edge_index, papers.y, sparse.csr_matrix(papers.x.numpy()))

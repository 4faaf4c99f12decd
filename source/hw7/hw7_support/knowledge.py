"""UMLS, a small knowledge graph. See data/README.md for its source."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from gnnkit.graphs import Graph


@dataclass(frozen=True, eq=False)
class KnowledgeGraph:
    entities: list[str]
    relations: list[str]
    train: Tensor  # (T, 3) long, with rows (head, relation, tail)
    val: Tensor
    test: Tensor

    @cached_property
    def known(self) -> Tensor:
        return torch.cat([self.train, self.val, self.test])

    @cached_property
    def graph(self) -> Graph:
        """The training triples, as typed edges from head to tail."""
        ends, types = self.train[:, [0, 2]].T.contiguous(), self.train[:, 1].contiguous()
        return Graph("UMLS", len(self.entities), ends, is_directed=True, edge_type=types)

    def in_words(self, triple: Tensor) -> str:
        head, relation, tail = triple.tolist()
        return f"({self.entities[head]}, {self.relations[relation]}, {self.entities[tail]})"


@cache
def umls() -> KnowledgeGraph:
    with np.load(Path(__file__).parent / "data" / "umls.npz") as stored:
        parts = [torch.from_numpy(stored[name]).long() for name in ("train", "val", "test")]
        return KnowledgeGraph(stored["entities"].tolist(), stored["relations"].tolist(), *parts)

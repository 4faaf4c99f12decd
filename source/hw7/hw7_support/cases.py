"""The small graphs and inputs of the lesson and the tests."""

import numpy as np
import torch
from torch import Tensor

from gnnkit.graphs import Graph, from_edges, karate, random_values

_HOUSE = [(0, 1), (0, 2), (1, 2), (1, 3), (1, 4), (3, 4), (2, 5), (4, 5), (0, 5)]
HOUSE = from_edges("a graph of six nodes", 6, _HOUSE).shuffled()
_BROOM = [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (2, 3), (4, 5), (5, 6)]
BROOM = from_edges("a graph with a leaf and an isolated last node", 8, _BROOM).shuffled()
KARATE = karate().shuffled()


def typed(name: str, num_nodes: int, triples: list[tuple[int, int, int]]) -> Graph:
    """From triples (sender, relation, receiver)."""
    edges = [(sender, receiver) for sender, _, receiver in triples]
    return from_edges(name, num_nodes, edges, directed=True, types=[r for _, r, _ in triples])


def with_types(graph: Graph, num_relations: int) -> Graph:
    """Each direction of each edge gets a type at random."""
    types = _integers(num_relations, graph.edge_index.shape[1], seed=0)
    return Graph(graph.name, graph.num_nodes, graph.edge_index, is_directed=True, edge_type=types)


def _integers(below: int, size: int, seed: int) -> Tensor:
    return torch.from_numpy(np.random.RandomState(seed).randint(below, size=size)).long()


def random_pairs(num_nodes: int, count: int, seed: int = 0) -> Tensor:
    """(2, count), never a node with itself."""
    first = _integers(num_nodes, count, seed)
    second = (first + 1 + _integers(num_nodes - 1, count, seed + 100)) % num_nodes
    return torch.stack([first, second])


def random_triples(num_entities: int, num_relations: int, count: int, seed: int = 0) -> Tensor:
    sizes = enumerate((num_entities, num_relations, num_entities), start=3 * seed)
    return torch.stack([_integers(size, count, own_seed) for own_seed, size in sizes], dim=1)


def embeddings(num_entities: int, num_relations: int, width: int) -> tuple[Tensor, Tensor]:
    return random_values(num_entities, width, seed=1), random_values(num_relations, width, seed=2)


def ranking_task(num_entities: int, count: int, seed: int) -> tuple[Tensor, Tensor, Tensor]:
    """Scores from -2 to 2 with many ties, queries, and known triples that include the queries."""
    queries = random_triples(num_entities, 2, count, seed)
    others = random_triples(num_entities, 2, num_entities**2 // 2, seed + 50)
    known = torch.tensor(sorted(set(map(tuple, torch.cat([queries, others]).tolist()))))
    order = torch.from_numpy(np.random.RandomState(seed).permutation(len(known)))
    return random_values(count, num_entities, seed=seed).round(), queries, known[order]

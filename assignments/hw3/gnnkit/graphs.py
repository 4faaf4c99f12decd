"""The graphs that lessons and tests use. All are undirected, unweighted and free of loops."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

import networkx as nx
import numpy as np
import torch
from torch import Tensor

from gnnkit.plain import Packed


def random_values(*shape: int, seed: int = 0) -> Tensor:
    """Tenths from -2 to 2, never zero, and the same on every machine and version."""
    return torch.from_numpy(_random_array(shape, seed).copy())


@lru_cache(maxsize=1024)  # tests ask for the same inputs for every student
def _random_array(shape: tuple[int, ...], seed: int) -> np.ndarray:
    stream = np.random.RandomState(seed)
    tenths = stream.randint(1, 21, shape) * stream.choice([-1, 1], shape)
    return (tenths / 10).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Graph:
    name: str
    num_nodes: int
    edge_index: Tensor  # (2, 2 * edges): every edge in both directions

    @cached_property
    def A(self) -> Tensor:
        """The dense adjacency matrix."""
        return self.packed_A.dense()

    @cached_property
    def packed_A(self) -> Packed:
        """Pass this for A on a large graph: the answer gets the dense matrix, but sooner."""
        return self.weighted(torch.ones(self.edge_index.shape[1]))

    def weighted(self, edge_weights: Tensor, diagonal: Tensor | None = None) -> Packed:
        """The (n, n) matrix with these entries at `edge_index` and on the diagonal."""
        n = self.num_nodes
        places = self.edge_index[0] * n + self.edge_index[1]
        if diagonal is not None:
            places = torch.cat([places, torch.arange(n) * (n + 1)])
            edge_weights = torch.cat([edge_weights, diagonal])
        return Packed((n, n), places.numpy(), edge_weights.numpy())

    @property
    def edges(self) -> list[tuple[int, int]]:
        return sorted((u, v) for u, v in self.edge_index.T.tolist() if u < v)

    def features(self, width: int, seed: int = 0) -> Tensor:
        return random_values(self.num_nodes, width, seed=seed)

    def relabelled(self, seed: int = 0) -> tuple["Graph", Tensor]:
        """The same graph with shuffled nodes and edges, and `order`: new node i was order[i]."""
        stream = np.random.RandomState(seed)
        order = torch.from_numpy(stream.permutation(self.num_nodes)).long()
        shuffled = self.edge_index[:, stream.permutation(self.edge_index.shape[1]).tolist()]
        return Graph(f"{self.name}, relabelled", self.num_nodes, order.argsort()[shuffled]), order

    def to_networkx(self) -> nx.Graph:
        graph = nx.empty_graph(self.num_nodes)
        graph.add_edges_from(self.edges)
        return graph


@dataclass(frozen=True, eq=False)
class Dataset(Graph):
    words: np.ndarray
    y: Tensor
    train_mask: Tensor
    val_mask: Tensor
    test_mask: Tensor

    @cached_property
    def x(self) -> Tensor:
        """(n, 1433): 1 where a paper has a word."""
        return torch.from_numpy(np.unpackbits(self.words, axis=1, count=1433)).float()


def from_edges(name: str, num_nodes: int, edges: Iterable[tuple[int, int]]) -> Graph:
    one_way = torch.tensor(list(edges), dtype=torch.long).reshape(-1, 2).T
    return Graph(name, num_nodes, torch.cat([one_way, one_way.flip(0)], dim=1))


def from_networkx(name: str, graph: nx.Graph) -> Graph:
    return from_edges(name, len(graph), nx.convert_node_labels_to_integers(graph).edges)


@cache
def karate() -> Graph:
    """Zachary's karate club, without the edge weights that networkx gives it."""
    return from_networkx("Karate", nx.karate_club_graph())


@cache
def cora() -> Dataset:
    """See data/README.md for its source and its split."""
    with np.load(Path(__file__).parent / "data" / "cora.npz") as stored:
        labels, split = torch.from_numpy(stored["labels"]).long(), torch.from_numpy(stored["split"])
        edge_index = from_edges("Cora", len(labels), stored["edges"].tolist()).edge_index
        masks = (split == 1, split == 2, split == 3)
        return Dataset("Cora", len(labels), edge_index, stored["words"], labels, *masks)


@cache
def cora_piece() -> Dataset:
    """500 connected papers of Cora: the first that a search from its largest hub reaches."""
    whole, graph = cora(), cora().to_networkx()
    nodes = sorted(list(nx.bfs_tree(graph, max(graph, key=graph.degree)))[:500])
    position = {node: index for index, node in enumerate(nodes)}
    edges = [(position[u], position[v]) for u, v in whole.edges if u in position and v in position]
    piece = from_edges("500 nodes of Cora", len(nodes), edges)
    masks = (whole.train_mask[nodes], whole.val_mask[nodes], whole.test_mask[nodes])
    return Dataset(piece.name, 500, piece.edge_index, whole.words[nodes], whole.y[nodes], *masks)


@cache
def atlas(isolated_nodes: bool = True) -> list[Graph]:
    """Every graph of up to five nodes, smallest first."""
    return [
        from_networkx(f"a graph of {len(graph)} node{'s' * (len(graph) > 1)}", graph)
        for graph in nx.graph_atlas_g()[1:53]
        if isolated_nodes or not nx.number_of_isolates(graph)
    ]

"""The graphs that lessons and tests use. Unless made otherwise, they are undirected and simple."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Self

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
    edge_index: Tensor  # (2, E), senders above receivers. Undirected: every edge in both directions
    _: KW_ONLY
    is_directed: bool = False
    edge_weight: Tensor | None = None  # (E,) float
    edge_type: Tensor | None = None  # (E,) long
    batch: Tensor | None = None  # (n,) long: which of several graphs a node belongs to

    @cached_property
    def A(self) -> Tensor:
        """The dense adjacency matrix: A[sender, receiver] is the sum of such edges' weights."""
        return self.packed_A.dense()

    @cached_property
    def packed_A(self) -> Packed:
        """Pass this for A on a large graph: the answer gets the dense matrix, but sooner."""
        ones = torch.ones(self.edge_index.shape[1])
        return self.weighted(ones if self.edge_weight is None else self.edge_weight)

    def weighted(self, edge_weights: Tensor, diagonal: Tensor | None = None) -> Packed:
        """The (n, n) matrix with these entries at `edge_index` and on the diagonal."""
        n = self.num_nodes
        places = self.edge_index[0] * n + self.edge_index[1]
        if diagonal is not None:
            places = torch.cat([places, torch.arange(n) * (n + 1)])
            edge_weights = torch.cat([edge_weights, diagonal])
        distinct, which = places.unique(return_inverse=True)
        sums = edge_weights.new_zeros(len(distinct)).index_add(0, which, edge_weights)
        return Packed((n, n), distinct.numpy(), sums.numpy())

    @property
    def edges(self) -> list[tuple[int, int]]:
        """An undirected edge is listed once."""
        return sorted((u, v) for u, v in self.edge_index.T.tolist() if self.is_directed or u <= v)

    def features(self, width: int, seed: int = 0) -> Tensor:
        return random_values(self.num_nodes, width, seed=seed)

    def shuffled(self, seed: int = 0) -> Self:
        """The same graph, with its edges listed in a random order."""
        return self._in_order(np.random.RandomState(seed).permutation(self.edge_index.shape[1]))

    def _in_order(self, columns: np.ndarray) -> Self:
        order = torch.from_numpy(columns).long()
        return replace(
            self,
            edge_index=self.edge_index[:, order],
            edge_weight=None if self.edge_weight is None else self.edge_weight[order],
            edge_type=None if self.edge_type is None else self.edge_type[order],
        )

    def relabelled(self, seed: int = 0) -> tuple["Graph", Tensor]:
        """The same graph with shuffled nodes and edges, and `order`: new node i was order[i]."""
        stream = np.random.RandomState(seed)
        order = torch.from_numpy(stream.permutation(self.num_nodes)).long()
        shuffled = self._in_order(stream.permutation(self.edge_index.shape[1]))
        graph = Graph(
            f"{self.name}, relabelled",
            self.num_nodes,
            order.argsort()[shuffled.edge_index],
            is_directed=self.is_directed,
            edge_weight=shuffled.edge_weight,
            edge_type=shuffled.edge_type,
            batch=None if self.batch is None else self.batch[order],
        )
        return graph, order

    def to_networkx(self) -> nx.Graph:
        """Edges carry "weight" and "type", if it has them. Of repeated edges, one is kept."""
        graph = nx.empty_graph(self.num_nodes, nx.DiGraph if self.is_directed else nx.Graph)
        graph.add_edges_from(self.edges)
        for name, values in {"weight": self.edge_weight, "type": self.edge_type}.items():
            if values is not None:
                ends = map(tuple, self.edge_index.T.tolist())
                nx.set_edge_attributes(graph, dict(zip(ends, values.tolist(), strict=True)), name)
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


def from_edges(
    name: str,
    num_nodes: int,
    edges: Iterable[tuple[int, int]],
    *,
    directed: bool = False,
    weights: Sequence[float] | None = None,
    types: Sequence[int] | None = None,
) -> Graph:
    """`weights` and `types` have one entry per edge. An undirected edge is given once."""
    edge_index = torch.tensor(list(edges), dtype=torch.long).reshape(-1, 2).T.contiguous()
    source = torch.arange(edge_index.shape[1])  # the given edge behind each column
    if any(each is not None and len(each) != len(source) for each in (weights, types)):
        raise ValueError(f"{name}: weights and types need one entry for each edge.")
    if not directed:
        is_link = edge_index[0] != edge_index[1]  # a loop is its own reverse
        edge_index = torch.cat([edge_index, edge_index[:, is_link].flip(0)], dim=1)
        source = torch.cat([source, source[is_link]])
    return Graph(
        name,
        num_nodes,
        edge_index,
        is_directed=directed,
        edge_weight=None if weights is None else torch.tensor(weights).float()[source],
        edge_type=None if types is None else torch.tensor(types).long()[source],
    )


def batched(name: str, graphs: Sequence[Graph]) -> Graph:
    """Several graphs as one, with a `batch` vector. A graph may have no nodes."""
    kinds = {(g.is_directed, g.edge_weight is None, g.edge_type is None) for g in graphs}
    if len(kinds) != 1:
        raise ValueError(f"{name}: a batch needs graphs, all directed, weighted and typed alike.")
    sizes = torch.tensor([graph.num_nodes for graph in graphs])
    offsets = sizes.cumsum(0) - sizes
    weights = [graph.edge_weight for graph in graphs if graph.edge_weight is not None]
    types = [graph.edge_type for graph in graphs if graph.edge_type is not None]
    return Graph(
        name,
        int(sizes.sum()),
        torch.cat([g.edge_index + offset for g, offset in zip(graphs, offsets, strict=True)], 1),
        is_directed=graphs[0].is_directed,
        edge_weight=torch.cat(weights) if weights else None,
        edge_type=torch.cat(types) if types else None,
        batch=torch.arange(len(graphs)).repeat_interleave(sizes),
    )


def from_networkx(name: str, graph: nx.Graph) -> Graph:
    """Keeps the edges' directions, and none of their attributes."""
    edges = nx.convert_node_labels_to_integers(graph).edges()
    return from_edges(name, len(graph), edges, directed=graph.is_directed())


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
        from_networkx(f"a graph of {len(graph)} {'node' if len(graph) == 1 else 'nodes'}", graph)
        for graph in nx.graph_atlas_g()[1:53]
        if isolated_nodes or not nx.number_of_isolates(graph)
    ]

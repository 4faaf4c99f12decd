"""The graphs and inputs of the tests."""

import networkx as nx
import torch
from torch import Tensor

from gnnkit.graphs import Graph, batched, from_edges, karate, random_values
from hw8_support import parameters


def from_senders(name: str, num_nodes: int, senders: dict[int, list[int]]) -> Graph:
    edges = [(sender, receiver) for receiver, some in senders.items() for sender in some]
    return from_edges(name, num_nodes, edges, directed=True)


def path(num_nodes: int) -> Graph:
    edges = [(node, node + 1) for node in range(num_nodes - 1)]
    return from_edges(f"a path of {num_nodes} nodes", num_nodes, edges)


KARATE = karate().shuffled()
DEAD_ENDS = from_senders(
    "arrows with two dead ends", 6, {0: [2, 3], 1: [0], 2: [0, 1, 3], 3: [1], 4: [1, 2], 5: [3]}
).shuffled()
ONE_WAY = from_senders("arrows without a dead end", 4, {0: [3], 1: [0], 2: [0, 1], 3: [0, 1, 2]})
ONE_WAY = ONE_WAY.shuffled()

# No eigenvalue is repeated, so each eigenvector is fixed up to its sign.
LOPSIDED = from_edges(
    "a graph without symmetry", 7, [(0, 1), (1, 2), (2, 3), (1, 3), (3, 4), (4, 5), (5, 6), (3, 5)]
).shuffled()
LONER_LAST = from_edges("a graph whose last node is isolated", 8, LOPSIDED.edges).shuffled()

# Seed 4 sends to seed 9, both hear node 7, and every hop has edges that lead back. No edge has its
# reverse, so a batch whose edges point the wrong way can be told from a right one.
WEB_SEEDS = [9, 4]
_SEEDS_HEAR = {9: [4, 1, 7, 11], 4: [7, 10, 2, 12]}
_FIRST_HOP_HEARS = {1: [7, 0, 5], 7: [5, 3, 6], 11: [4, 3, 0], 10: [9, 6, 8], 2: [8]}
_THE_REST_HEAR = {0: [3, 13], 5: [6], 3: [13, 9], 6: [8], 8: [0], 13: [14]}
WEB = from_senders("a web of arrows", 16, _SEEDS_HEAR | _FIRST_HOP_HEARS | _THE_REST_HEAR)
WEB = WEB.shuffled()

TRIANGLE = from_edges("a triangle", 3, [(0, 1), (1, 2), (2, 0)])
BROKEN_PATH = from_edges("a long path and a loner", 12, path(11).edges)
TWO_GRAPHS = batched("a long path with a loner, and a triangle", [BROKEN_PATH, TRIANGLE])


def edge_weights(graph: Graph) -> Tensor:
    """Between 0 and 1. An edge and its reverse differ, and a node's weights do not add up to 1."""
    sizes = random_values(graph.edge_index.shape[1], seed=5).abs()
    degree = graph.edge_index[1].bincount(minlength=graph.num_nodes)
    return sizes / (1 + degree[graph.edge_index[1]])


def distances(graph: Graph) -> Tensor:
    """(n, n): the hops on a shortest path, or -1."""
    hops = dict(nx.all_pairs_shortest_path_length(graph.to_networkx()))
    nodes = range(graph.num_nodes)
    return torch.tensor([[hops[i].get(j, -1) for j in nodes] for i in nodes])


def attention_inputs(graph: Graph, heads: int, d: int, d_v: int) -> tuple[Tensor, ...]:
    """q, k, v, bias, distance and batch."""
    n = graph.num_nodes
    q, k = (random_values(n, heads, d, seed=seed) / 2 for seed in (1, 2))
    v = random_values(n, heads, d_v, seed=3)
    columns = parameters.far + 2
    bias = 1.5 * torch.arange(heads * columns).mul(2.0).sin().reshape(heads, columns)
    batch = torch.zeros(n, dtype=torch.long) if graph.batch is None else graph.batch
    return q, k, v, bias, distances(graph), batch

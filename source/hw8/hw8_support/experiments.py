"""The lesson's experiments. None of them needs a training loop."""

from collections.abc import Callable
from typing import Any

import networkx as nx
import numpy as np
import torch
from torch import Tensor

from gnnkit.graphs import Graph, cora, from_networkx, random_values
from hw8_support import parameters
from hw8_support.cases import distances


def as_tensor(result: Any) -> Tensor:
    """An answer may return an array or a list."""
    return torch.as_tensor(result).detach().to_dense()


def gcn_edges(graph: Graph) -> tuple[Tensor, Tensor]:
    """The edges and weights of the GCN's Â, with self-loops of weight 1."""
    loops = torch.arange(graph.num_nodes).repeat(2, 1)
    looped = torch.cat([graph.edge_index, loops], dim=1)
    return looped, looped[0].bincount()[looped].prod(dim=0).rsqrt()


def scores_from_words() -> Tensor:
    """(2708, 7): a ridge regression on Cora's 140 training papers, which sees no edge."""
    data = cora()
    x = torch.nn.functional.normalize(data.x)
    known, targets = x[data.train_mask], torch.eye(7)[data.y[data.train_mask]] - 1 / 7
    return x @ (known.T @ torch.linalg.solve(known @ known.T + torch.eye(len(known)), targets))


def accuracy(scores: Any) -> float:
    """On Cora's validation papers."""
    is_right = as_tensor(scores).argmax(dim=1) == cora().y
    return float(is_right[cora().val_mask].float().mean())


def within_reach(graph: Graph, seeds: Tensor, hops: int) -> int:
    """The number of nodes at most this many hops from a seed."""
    return len(nx.multi_source_dijkstra_path_length(graph.to_networkx(), seeds.tolist(), hops))


def two_layers(x: Tensor, edge_index: Tensor) -> Tensor:
    """Twice, each node takes the mean of its own row and its senders' rows."""
    for _ in range(2):
        index = edge_index[1][:, None].expand(-1, x.shape[1])
        x = x.scatter_reduce(0, index, x[edge_index[0]], "mean")
    return x


def _puzzle(leaves: int, width: int, stream: np.random.RandomState) -> tuple[Tensor, Tensor]:
    """Each leaf's key, of length 1, and its bit, 1 or -1."""
    keys = torch.from_numpy(stream.randn(leaves, width)).float()
    bits = torch.from_numpy(stream.choice([-1.0, 1.0], leaves)).float()
    return torch.nn.functional.normalize(keys), bits


def recall_through_tree(depth: int, width: int) -> float:
    """The share of the leaves' bits that can be read from the root, over 4,096 leaves in all."""
    stream, right = np.random.RandomState(0), []
    for _ in range(4096 // 2**depth):
        keys, bits = _puzzle(2**depth, width, stream)
        level = keys * bits[:, None]
        while len(level) > 1:
            level = (level[0::2] + level[1::2]) / 2
        right.append((keys @ level[0]).sign() == bits)
    return float(torch.cat(right).float().mean())


def recall_by_attention(attention: Callable[..., Any], depth: int, width: int) -> float:
    """The same puzzle, for 64 questions. The root's query is the key that it is asked about."""
    tree = from_networkx("a tree", nx.balanced_tree(2, depth))
    n, leaves, distance = tree.num_nodes, 2**depth, distances(tree)
    stream, right = np.random.RandomState(0), []
    for _ in range(16):
        keys, bits = _puzzle(leaves, width, stream)
        asked = stream.randint(leaves, size=4)  # one for each head
        q, k, v = torch.zeros(n, 4, width), torch.zeros(n, 4, width), torch.zeros(n, 4, 1)
        q[0], k[-leaves:], v[-leaves:] = 100 * keys[asked], keys[:, None], bits[:, None, None]
        bias, batch = torch.zeros(4, parameters.far + 2), torch.zeros(n, dtype=torch.long)
        root = as_tensor(attention(q, k, v, bias, distance.clone(), batch))[0]
        right.append(root.sign() == bits[asked])
    return float(torch.cat(right).float().mean())


def attention_weights(attention: Callable[..., Any], graph: Graph, slope: float) -> Tensor:
    """(n, n), for a bias of -slope per column. With one-hot values, the output is the weights."""
    n = graph.num_nodes
    q, k = (random_values(n, 1, 4, seed=seed) / 2 for seed in (1, 2))
    bias = -slope * torch.arange(parameters.far + 2.0)[None]
    return as_tensor(attention(q, k, torch.eye(n)[:, None], bias, distances(graph), graph.batch))

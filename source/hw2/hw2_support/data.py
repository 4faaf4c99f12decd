"""What the lesson takes from other libraries."""

from typing import Any

import networkx as nx
import torch
from torch import Tensor

from gnnkit.graphs import Graph


def as_tensor(value: Any) -> Tensor:
    """An answer's result as a dense float32 tensor, whichever library it was made with."""
    if isinstance(value, list | tuple):
        return torch.stack([as_tensor(each) for each in value])
    value = value.toarray() if hasattr(value, "toarray") else value
    return torch.as_tensor(value).detach().to_dense().float()


def first_digit() -> Tensor:
    """(8, 8), from 0 to 16: a handwritten zero from Alpaydin and Kaynak's optical digits."""
    from sklearn.datasets import load_digits  # slow to import, and grading never needs it

    return as_tensor(load_digits().images[0])


def gcn_matrix(graph: Graph) -> Tensor:
    """The GCN's Â with self-loops of weight 1, by way of networkx's normalised Laplacian."""
    links = graph.to_networkx()
    links.add_edges_from((node, node) for node in range(graph.num_nodes))
    return torch.eye(graph.num_nodes) - as_tensor(nx.normalized_laplacian_matrix(links))

from collections.abc import Callable

import torch


def equivariance_error(
    model: Callable, A: torch.Tensor, H: torch.Tensor, orders: list[torch.Tensor]
) -> float:
    """How far a model with one output row per node is from being permutation equivariant.

    For each order, renumber the given graph and its features: new node i is old node order[i].
    Compare each node's output on the renumbered graph with that same node's on the given graph.
    model(A, H): takes (n, n) and (n, d) float tensors, and returns a new (n, d_out) tensor.
        It is deterministic, and changes neither argument.
    A: (n, n) floats, 0 or 1, symmetric, zero diagonal. H: (n, d) floats.
    orders: one or more (n,) long tensors, each a permutation of 0 to n - 1.
    Returns one number: the largest absolute difference, over all orders, nodes and columns.
    Write it from scratch: torch_geometric and networkx are barred.
    CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes (one order).
    """
    # YOUR CODE HERE
    raise NotImplementedError()

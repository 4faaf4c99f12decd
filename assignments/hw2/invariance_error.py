from collections.abc import Callable

import torch


def invariance_error(
    model: Callable, A: torch.Tensor, H: torch.Tensor, orders: list[torch.Tensor]
) -> float:
    """How far a model with one output for the whole graph is from being permutation invariant.

    For each order, renumber the given graph and its features: new node i is old node order[i].
    Compare the output on the renumbered graph with the output on the given graph.
    model(A, H): takes (n, n) and (n, d) float tensors, and returns a new (d_out,) tensor: it
        includes its readout. It is deterministic, and changes neither argument.
    A: (n, n) floats, 0 or 1, symmetric, zero diagonal. H: (n, d) floats.
    orders: one or more (n,) long tensors, each a permutation of 0 to n - 1.
    Returns one number: the largest absolute difference, over all orders and output entries.
    Write it from scratch: torch_geometric and networkx are barred.
    CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes (one order).
    """
    # YOUR CODE HERE
    raise NotImplementedError()

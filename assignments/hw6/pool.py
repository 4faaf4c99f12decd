import torch


def pool(x: torch.Tensor, batch: torch.Tensor, num_graphs: int, how: str) -> torch.Tensor:
    """Returns (num_graphs, d): row g is the "sum", "mean" or "max" of the rows of graph g's nodes.

    Each column is pooled separately. A graph without nodes gets a row of zeros, for every `how`.

    x: (N, d) float, N >= 1 and d >= 1, with finite values of either sign.
    batch: (N,) long, each node's graph, from 0 to num_graphs - 1. It need not be sorted. Any
        graph, the first or the last too, may have no nodes.
    how: "sum", "mean" or "max".
    Gradients are not needed. Barred: torch_geometric.
    CPU time per call: 5 s, on up to 200 graphs with N = 3,400 and d = 8.
    """
    # YOUR CODE HERE
    raise NotImplementedError()

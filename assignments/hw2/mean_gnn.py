import torch


def mean_gnn(
    A: torch.Tensor, H: torch.Tensor, layers: list[tuple[torch.Tensor, torch.Tensor]]
) -> torch.Tensor:
    """Applies the layers in order. Each turns H into f(M W + H B), the last one too.

    f is ReLU.
    Row v of M is the mean of the current rows of v's neighbours, of which v is not one.
    For an isolated node that mean is zero.
    A: (n, n) floats, 0 or 1, symmetric, zero diagonal. Nodes may be isolated.
    H: (n, d) floats, one row per node.
    layers: one to four pairs (W, B) of float matrices, both (d_in, d_out). A layer's d_in is the
        width of what it receives; its d_out may differ.
    Returns (n, d_out of the last layer).
    Write it from scratch: torch_geometric and networkx are barred.
    CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes (two layers).
    """
    # YOUR CODE HERE
    raise NotImplementedError()

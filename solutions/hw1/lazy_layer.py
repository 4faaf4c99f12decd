import torch


def lazy_layer(A: torch.Tensor, H: torch.Tensor) -> torch.Tensor:
    """One step of a lazy random walk: half of a node's own row, half of its neighbours' mean.

    A: (n, n) floats, 0 or 1, symmetric, zero diagonal. Every node has a neighbour.
    H: (n, d) floats, one row per node.
    Returns (n, d): ½H + ½D⁻¹AH, where D is the diagonal matrix of degrees.
    CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes.
    """
    ### BEGIN SOLUTION
    neighbour_mean = (A @ H) / A.sum(dim=1, keepdim=True).clamp(min=1)
    return 0.5 * H + 0.5 * neighbour_mean
    ### END SOLUTION

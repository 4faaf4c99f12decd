import torch


def mean_layer(A: torch.Tensor, H: torch.Tensor, W: float = 1.0, B: float = 1.0) -> torch.Tensor:
    """Each node gets W times the mean of its neighbours' rows, plus B times its own row.

    A: (n, n) floats, 0 or 1, symmetric, zero diagonal. Every node has a neighbour.
    H: (n, d) floats, one row per node. W, B: numbers.
    Returns (n, d): W D⁻¹AH + BH, where D is the diagonal matrix of degrees.
    CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes.
    """
    ### BEGIN SOLUTION
    degree = A.sum(dim=1, keepdim=True).clamp(min=1)
    gathered = A @ H
    mean = gathered / degree
    from_neighbours = W * mean
    from_itself = B * H
    out = from_neighbours + from_itself
    return out
    ### END SOLUTION

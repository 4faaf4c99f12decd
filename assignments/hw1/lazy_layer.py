import torch


def lazy_layer(A: torch.Tensor, H: torch.Tensor) -> torch.Tensor:
    """One step of a lazy random walk, whose walker stays where it is with probability 0.5.

    A: (n, n) floats, 0 or 1, symmetric, zero diagonal. Every node has a neighbour.
    H: (n, d) floats, one row per node.
    Returns (n, d): 0.5 H + 0.5 D⁻¹AH, where D is the diagonal matrix of degrees.
    CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes.
    """
    # YOUR CODE HERE
    raise NotImplementedError()

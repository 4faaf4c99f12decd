import torch


def bfs_layer(A: torch.Tensor, h: torch.Tensor) -> torch.Tensor:
    """One step of breadth-first search: after k calls, the nodes within k hops of a source are 1.

    A: (n, n) floats, 0 or 1, symmetric, zero diagonal. Nodes may be isolated.
    h: (n, 1) floats: 1 for the nodes reached so far, of which there may be several, else 0.
    Returns (n, 1): 1 for the nodes reached after one more hop, else 0. Booleans are fine too.
    CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes.
    """
    ### BEGIN SOLUTION
    count = A @ h
    spread = (count > 0).float()
    reached = torch.maximum(h, spread)
    return reached
    ### END SOLUTION

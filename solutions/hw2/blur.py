import torch


def blur(A: torch.Tensor, H: torch.Tensor, num_layers: int) -> torch.Tensor:
    """Repeats one layer: each node takes the plain mean over itself and its neighbours.

    A node with 3 neighbours averages 4 rows, with equal weights. All nodes update at once.
    There are no learnable weights and no activation.
    A: (n, n) floats, 0 or 1, symmetric, zero diagonal: any graph. Nodes may be isolated.
    H: (n, d) floats of either sign, one row per node.
    num_layers: from 0, which leaves H as it is, to 64.
    Returns (n, d).
    Write it from scratch: torch_geometric is barred.
    CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes (two layers).
    """
    ### BEGIN SOLUTION
    count = A.sum(dim=1, keepdim=True) + 1
    for _ in range(num_layers):
        H = (A @ H + H) / count
    return H
    ### END SOLUTION

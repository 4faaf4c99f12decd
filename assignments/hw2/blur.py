import torch


def blur(A: torch.Tensor, H: torch.Tensor, num_layers: int) -> torch.Tensor:
    """Repeats one layer: each node takes a mean over itself and its neighbours.

    A node's own row has the weight 1, and each neighbour's has the weight 1.
    So a node with 3 neighbours divides by 4. All nodes update at once.
    There are no learnable weights and no activation.
    A: (n, n) floats, 0 or 1, symmetric, zero diagonal: any graph. Nodes may be isolated.
    H: (n, d) floats of either sign, one row per node.
    num_layers: from 0, which leaves H as it is, to 64.
    Returns (n, d).
    Write it from scratch: torch_geometric and networkx are barred.
    CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes (two layers).
    """
    # YOUR CODE HERE
    raise NotImplementedError()

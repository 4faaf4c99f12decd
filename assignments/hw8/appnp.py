import torch


def appnp(
    h: torch.Tensor, edge_index: torch.Tensor, edge_weight: torch.Tensor, steps: int, alpha: float
) -> torch.Tensor:
    """APPNP's propagation. Starts from z = h, and returns z, (n, c), after `steps` rounds of

        new z[i] = (1 - alpha) * (the sum of weight * z[j] over the edges j -> i) + alpha * h[i]

    The edges and their weights are used as they are: any self-loops and normalisation are already
    in them. There is no activation. The result needs no gradient.

    h: (n, c) float, n >= 1 and c >= 1.
    edge_index: (2, E) long, senders in row 0 and receivers in row 1, in any order, without repeats.
        An edge need not have its reverse. Any node may have no edge at all, and E may be 0.
    edge_weight: (E,) float, positive.
    steps: from 0 to 10. alpha: from 0 to 1.
    Barred: PyG.
    CPU time per call: 5 s, on graphs up to Cora's size (2,708 nodes, E = 13,264, c = 7).
    """
    # YOUR CODE HERE
    raise NotImplementedError()

import torch


def biased_step(
    edge_index: torch.Tensor,
    num_nodes: int,
    previous: int,
    current: int,
    p: float = 4.0,
    q: float = 0.5,
) -> torch.Tensor:
    """node2vec's walker has just gone from `previous` to `current`. Where does it go next?

    Each neighbour of `current` has a weight: 1 / p if it is `previous`, 1 if it is linked to
    `previous`, and 1 / q otherwise. The walker picks one in proportion to these weights.
    At the start of a walk `previous` is -1, and all neighbours are equally likely.
    Returns (num_nodes,) floats that add up to 1: each node's chance of being next.

    edge_index: (2, E) long: every edge in both directions, in any order, without loops or repeats.
    `current` has at least one neighbour. Other nodes, the last one too, may be isolated.
    p, q: from 0.01 to 100, int or float. Their defaults are p = 4.0 and q = 0.5.
    CPU time per call: 5 s, on graphs up to Cora's size (2,708 nodes, E = 10,556).
    """
    # YOUR CODE HERE
    raise NotImplementedError()

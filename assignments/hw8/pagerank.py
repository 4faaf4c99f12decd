import torch


def pagerank(
    edge_index: torch.Tensor, num_nodes: int, restart: torch.Tensor, alpha: float = 0.15
) -> torch.Tensor:
    """Personalised PageRank. Returns (num_nodes,): a walker's long-run share of time at each node.

    At each step the walker restarts with probability alpha: it jumps to a node that is drawn in
    proportion to `restart`. Otherwise it follows one of its node's outgoing edges, all equally
    likely. At a dangling node, which has no outgoing edge, it always restarts.
    The shares add up to 1, and each must be within 1e-4 of its exact value.

    edge_index: (2, E) long, for edges from row 0 to row 1, in any order, without loops or repeats.
        An edge need not have its reverse. Any node may be isolated, and E may be 0.
    restart: (num_nodes,) float, never negative and not all zero. It need not add up to 1.
    alpha: from 0.1 to 1.
    Barred: PyG and networkx.
    CPU time per call: 5 s, on graphs up to Cora's size (2,708 nodes, E = 10,556).
    """
    # YOUR CODE HERE
    raise NotImplementedError()

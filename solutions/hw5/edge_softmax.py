import torch


def edge_softmax(scores: torch.Tensor, receivers: torch.Tensor, num_nodes: int) -> torch.Tensor:
    """Returns (E, heads): a softmax over each node's incoming edges, for each head separately.

        out[e, h] = exp(scores[e, h]) / (sum of exp(scores[f, h]) over the edges f that
                                         have the same receiver as e)

    scores: (E, heads) float, E >= 1 and heads >= 1. They lie anywhere from -1,000 to 1,000, where
        exp overflows or gives 0, and the result must still be right.
    receivers: (E,) long, the node that each edge points to, from 0 to num_nodes - 1, in any
        order. Any node may receive nothing. Row e of the result belongs to edge e.
    Gradients are not needed. Barred: torch_geometric.
    CPU time per call: 5 s, on graphs up to Cora's size (2,708 nodes, E = 10,556).
    """
    ### BEGIN SOLUTION
    blank = scores.new_zeros(num_nodes, scores.shape[1])
    slots = receivers[:, None].expand_as(scores)
    peak = blank.scatter_reduce(0, slots, scores, "amax", include_self=False)
    shifted = scores - peak[receivers]
    raised = shifted.exp()
    total = blank.index_add(0, receivers, raised)
    weights = raised / total[receivers]
    return weights
    ### END SOLUTION

import torch


def gcn_norm_dense(edge_index: torch.Tensor, num_nodes: int) -> torch.Tensor:
    """The GCN's matrix Â = D̃^-½ (A + I) D̃^-½, where D̃ holds the degrees of A + I.

    edge_index: (2, E) long, one column per edge and direction, in any order, with no loops
        and no repeats. Nodes may be isolated, and E may be 0.
    Returns (num_nodes, num_nodes) floats.
    Write it from scratch: torch_geometric is barred.
    CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes.
    """
    ### BEGIN SOLUTION
    looped = torch.eye(num_nodes)
    looped[edge_index[0], edge_index[1]] = 1.0
    scale = looped.sum(dim=1).rsqrt()
    return scale[:, None] * looped * scale[None, :]
    ### END SOLUTION

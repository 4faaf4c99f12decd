import torch


def gcn_norm_dense(edge_index: torch.Tensor, num_nodes: int) -> torch.Tensor:
    """The GCN's matrix Â = D̃^-½ Ã D̃^-½.

    Ã = A + I, and D̃ holds its degrees: the sums of its rows.
    edge_index: (2, E) long, one column per edge and direction, in any order, with no loops
        and no repeats. Nodes may be isolated, and E may be 0.
    Returns (num_nodes, num_nodes) floats.
    Write it from scratch: torch_geometric and networkx's graphs are barred.
    CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes.
    """
    # YOUR CODE HERE
    raise NotImplementedError()

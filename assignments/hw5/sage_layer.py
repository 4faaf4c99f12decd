import torch
from torch import nn
from torch_geometric.nn import MessagePassing


class SAGELayer(MessagePassing):
    """GraphSAGE with the mean aggregator. Equals PyG's SAGEConv under the same weights.

        out[i] = x[i] @ W_self + (mean of x[j] over the edges j -> i) @ W_neigh + b

    The mean over no edges is zero. There is no self-loop, activation, dropout or normalisation.

    The learnable parameters are exactly these, under any names and in any order:
      W_self, W_neigh  each (d_in, d_out) or its transpose; or both in one (2 * d_in, d_out) or
                       its transpose. They start at random values.
      b                one bias, (d_out,) or (1, d_out). It starts at any finite values.
    Gradients must reach x and every parameter.

    Barred: PyG's SAGEConv, GraphConv, their dense versions, GeneralConv and RGCNConv.
    """

    def __init__(self, d_in: int, d_out: int) -> None:
        # YOUR CODE HERE
        raise NotImplementedError()

    def forward(self, x: torch.Tensor, edge_index: torch.Tensor) -> torch.Tensor:
        """Returns (n, d_out). One layer is used on many graphs.

        x: (n, d_in) float, n >= 1.
        edge_index: (2, E) long, senders in row 0 and receivers in row 1, in any order, without
            loops or repeats. An edge need not have its reverse. Any node, the last one too, may
            have no incoming edge, and E may be 0.
        CPU time per call: 5 s, on graphs up to Cora's size (2,708 nodes, E = 10,556).
        """
        # YOUR CODE HERE
        raise NotImplementedError()

import torch
from torch import nn
from torch.nn import functional as F
from torch_geometric.nn import MessagePassing
from torch_geometric.utils import add_self_loops, softmax


class GATLayer(MessagePassing):
    """Graph attention. Equals PyG's GATConv under the same weights and negative slope.

    Every node gets one self-loop. z = x @ W, and head h owns the columns h * d_out to
    (h + 1) * d_out - 1 of z, called z[:, h] here. For each head h and each edge j -> i:

        score = LeakyReLU(a_send[h] . z[j, h] + a_recv[h] . z[i, h]), negative slope 0.2
        alpha = softmax of the scores over the edges into i, the self-loop among them
        out[i, h] = sum of alpha * z[j, h] over those edges

    The heads are concatenated in order, and b is added last. There is no activation at the end.
    Scores may be in the hundreds, of either sign.

    In training mode only, each alpha (one per edge and head, self-loops too) is independently set
    to 0 with probability `dropout`, and otherwise divided by 1 - dropout. 0 <= dropout < 1.

    The learnable parameters are exactly these, under any names and in any order. Each holds all
    heads, and may have extra axes of size 1:
      W               (d_in, heads * d_out) or its transpose, without a bias of its own
      a_send, a_recv  each (heads, d_out); or side by side in one (heads, 2 * d_out)
      b               (heads * d_out,)
    W starts at random values, the others at any finite ones. Gradients must reach x and every
    parameter.

    Barred: PyG's GATConv, DenseGATConv, GeneralConv and RGATConv. torch_geometric.utils is allowed.
    """

    def __init__(self, d_in: int, d_out: int, heads: int = 1, dropout: float = 0.0) -> None:
        super().__init__(aggr="add", node_dim=0)
        # YOUR CODE HERE
        raise NotImplementedError()

    def forward(self, x: torch.Tensor, edge_index: torch.Tensor) -> torch.Tensor:
        """Returns (n, heads * d_out). One layer is used on many graphs.

        x: (n, d_in) float, n >= 1.
        edge_index: (2, E) long, senders in row 0 and receivers in row 1, in any order, without
            loops or repeats. An edge need not have its reverse. Any node, the last one too, may
            have no incoming edge, and E may be 0.
        CPU time per call: 5 s, on graphs up to Cora's size (2,708 nodes, E = 10,556).
        """
        # YOUR CODE HERE
        raise NotImplementedError()

    def message(self, z_j: torch.Tensor, alpha: torch.Tensor) -> torch.Tensor:
        """What each edge carries. Only `propagate` calls it, so change its arguments at will."""
        # YOUR CODE HERE
        raise NotImplementedError()

import torch
from torch import nn


class RGCNLayer(nn.Module):
    """A relational GCN layer. Equals PyG's RGCNConv under the same weights.

        out[i] = x[i] @ root + bias + the sum over relations r of
                 (mean of x[j] over the edges j -> i of type r) @ weight[r]

    The mean over no edges is zero. There is no added edge, activation or dropout.
    The three parameters are made for you: keep them as they are, and add none.
    Gradients must reach x and every parameter. torch_geometric is barred.
    """

    def __init__(self, d_in: int, d_out: int, num_relations: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(num_relations, d_in, d_out) / d_in**0.5)
        self.root = nn.Parameter(torch.randn(d_in, d_out) / d_in**0.5)
        self.bias = nn.Parameter(torch.zeros(d_out))

    def forward(
        self, x: torch.Tensor, edge_index: torch.Tensor, edge_type: torch.Tensor
    ) -> torch.Tensor:
        """Returns (n, d_out). One layer is used on many graphs.

        x: (n, d_in) float, n >= 1.
        edge_index: (2, E) long, senders in row 0 and receivers in row 1, in any order. An edge need
            not have its reverse, and may be a loop. Two nodes may be joined by several edges, of
            different types. Any node, the last one too, may have no incoming edge, and E may be 0.
        edge_type: (E,) long, from 0 to num_relations - 1. A relation may have no edge.
        CPU time per call: 5 s, on UMLS (135 nodes, 46 relations, E = 5,216) and on Cora (2,708
        nodes, 3 relations, E = 10,556), with d_in and d_out up to 8.
        """
        # YOUR CODE HERE
        raise NotImplementedError()

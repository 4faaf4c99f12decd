import torch
from torch import nn
from torch_geometric.nn import MessagePassing
from torch_geometric.utils import add_self_loops, degree


class SparseGCNLayer(MessagePassing):
    """Â X W + b, along the edges: equal to PyG's GCNConv under the same weights.

    Â is D^-½ (A + I) D^-½, with the degrees of A + I. The bias is added last; no activation.
    Pass the messages with `self.propagate`, and never build a dense (n, n) matrix.
    There are exactly two learnable parameters. Name and initialise them as you like: the tests
    find them by their shapes, (d_in, d_out) or (d_out, d_in), and (d_out,) or (1, d_out), and set
    their values. Gradients must reach both of them, and x.
    PyG's GCNConv, DenseGCNConv and gcn_norm are barred, and so are layers that call them, such as
    SGConv. The rest of PyG is yours to use.
    CPU time per call: 5 s on small graphs, 15 s on 500 to 20,000 nodes.
    """

    def __init__(self, d_in: int, d_out: int) -> None:
        super().__init__(aggr="sum")
        # YOUR CODE HERE
        raise NotImplementedError()

    def forward(self, x: torch.Tensor, edge_index: torch.Tensor) -> torch.Tensor:
        """x: (n, d_in). Returns (n, d_out). One layer may be called on different graphs.

        edge_index: (2, E) long, every edge in both directions, in any order, without loops or
        repeats. Nodes may be isolated, and E may be 0.
        """
        # YOUR CODE HERE
        raise NotImplementedError()

    def message(self, x_j: torch.Tensor, share: torch.Tensor) -> torch.Tensor:
        """What each edge carries. x_j: (edges, width), the senders' rows. share: (edges,).

        Only `propagate` calls this, so you may change its arguments.
        """
        # YOUR CODE HERE
        raise NotImplementedError()

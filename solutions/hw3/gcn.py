import torch
import torch.nn.functional as F
from torch import nn
from torch_geometric.nn import GCNConv


class GCN(nn.Module):
    """Two GCN layers: H = dropout(ReLU(Â X W1 + b1)), scores = Â H W2 + b2.

    Â is D^-½ (A + I) D^-½, with the degrees of A + I. Use PyG's GCNConv, or layers of your own.
    H has `hidden` columns. Dropout acts on H alone, and only in training mode: on every call it
    zeroes each entry independently with probability `dropout` (0 to 0.9), and divides the others
    by 1 - dropout. The scores are raw: no softmax, no activation.
    There are exactly four learnable parameters, and gradients must reach them all. Name and
    initialise them as you like: the tests find them by their shapes, (in, out) or (out, in) for a
    weight and (out,) or (1, out) for a bias, and set their values.
    CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes.
    """

    def __init__(self, d_in: int, num_classes: int, hidden: int = 16, dropout: float = 0.5) -> None:
        super().__init__()
        ### BEGIN SOLUTION
        self.first = GCNConv(d_in, hidden)
        self.second = GCNConv(hidden, num_classes)
        self.rate = dropout
        ### END SOLUTION

    def forward(self, x: torch.Tensor, edge_index: torch.Tensor) -> torch.Tensor:
        """x: (n, d_in). Returns (n, num_classes). One model may be called on different graphs.

        edge_index: (2, E) long, every edge in both directions, in any order, without loops or
        repeats. Nodes may be isolated, and E may be 0.
        """
        ### BEGIN SOLUTION
        h = self.first(x, edge_index)
        h = F.relu(h)
        h = F.dropout(h, self.rate, self.training)
        scores = self.second(h, edge_index)
        return scores
        ### END SOLUTION

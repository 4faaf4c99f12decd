import torch
import torch.nn.functional as F
from torch import nn


class MLP(nn.Module):
    """Two layers that ignore the graph: H = dropout(ReLU(X W1 + b1)), scores = H W2 + b2.

    H has `hidden` columns. Dropout acts on H alone, and only in training mode: on every call it
    zeroes each entry independently with probability `dropout` (0 to 0.9), and divides the others
    by 1 - dropout. The scores are raw: no softmax, no activation.
    There are exactly four learnable parameters, and gradients must reach them all. Name and
    initialise them as you like: the tests find them by their shapes, (in, out) or (out, in) for a
    weight and (out,) or (1, out) for a bias, and set their values.
    CPU time per call: 5 s, on up to 2,708 nodes.
    """

    def __init__(self, d_in: int, num_classes: int, hidden: int = 16, dropout: float = 0.5) -> None:
        super().__init__()
        ### BEGIN SOLUTION
        self.first = nn.Linear(d_in, hidden)
        self.second = nn.Linear(hidden, num_classes)
        self.rate = dropout
        ### END SOLUTION

    def forward(self, x: torch.Tensor, edge_index: torch.Tensor) -> torch.Tensor:
        """x: (n, d_in). Returns (n, num_classes). edge_index is there to match a GCN's call."""
        ### BEGIN SOLUTION
        h = self.first(x)
        h = F.relu(h)
        h = F.dropout(h, self.rate, self.training)
        scores = self.second(h)
        return scores
        ### END SOLUTION

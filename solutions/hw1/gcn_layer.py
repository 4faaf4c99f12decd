import torch
from torch import nn


class GCNLayer(nn.Module):
    """Â X W + b: one learnable weight, one learnable bias that is added last, no activation.

    Name and initialise the two parameters as you like: the tests find them by their shapes,
    (d_in, d_out) or (d_out, d_in), and (d_out,) or (1, d_out), and set their values.
    Gradients must reach both of them, and x.
    Write it from scratch: torch_geometric is barred.
    CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes.
    """

    def __init__(self, d_in: int, d_out: int) -> None:
        super().__init__()
        ### BEGIN SOLUTION
        initial = nn.init.xavier_uniform_(torch.empty(d_in, d_out))
        self.weight = nn.Parameter(initial)
        self.bias = nn.Parameter(torch.zeros(d_out))
        ### END SOLUTION

    def forward(self, x: torch.Tensor, A_hat: torch.Tensor) -> torch.Tensor:
        """x: (n, d_in). A_hat: (n, n), dense, symmetric, already normalised. Returns (n, d_out)."""
        ### BEGIN SOLUTION
        messages = x @ self.weight
        gathered = A_hat @ messages
        out = gathered + self.bias
        return out
        ### END SOLUTION

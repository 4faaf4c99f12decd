import torch
from torch import nn
from torch.nn import functional as F


class GINLayer(nn.Module):
    """A layer of the graph isomorphism network. Equals PyG's GINConv around the same MLP.

        z[i] = (1 + eps) * x[i] + (sum of x[j] over the edges j -> i)
        out  = LeakyReLU(z @ W1 + b1) @ W2 + b2

    The LeakyReLU has the negative slope 0.1. There is no dropout or normalisation.

    The learnable parameters are exactly these, under any names and in any order:
      eps     one number. It starts at any finite value; 0 is the custom.
      W1, W2  (d_in, hidden) and (hidden, d_out), or their transposes. They start at random values.
      b1, b2  (hidden,) and (d_out,). They start at any finite values.
    Gradients must reach x and every parameter.

    Barred: PyG's GINConv, GINEConv and DenseGINConv.
    """

    def __init__(self, d_in: int, hidden: int, d_out: int) -> None:
        super().__init__()
        # YOUR CODE HERE
        raise NotImplementedError()

    def forward(self, x: torch.Tensor, edge_index: torch.Tensor) -> torch.Tensor:
        """Returns (n, d_out). One layer is used on many graphs.

        x: (n, d_in) float, n >= 1.
        edge_index: (2, E) long, senders in row 0 and receivers in row 1, in any order, without
            loops or repeats. An edge need not have its reverse. Any node, the last one too, may
            have no incoming edge, and E may be 0.
        CPU time per call: 5 s, on up to 3,400 nodes with E = 11,000.
        """
        # YOUR CODE HERE
        raise NotImplementedError()

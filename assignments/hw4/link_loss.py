import torch
from torch import nn


class LinkLoss(nn.Module):
    """How badly dot products tell edges from non-edges. Built as LinkLoss(); has no parameters."""

    def forward(
        self, z: torch.Tensor, edges: torch.Tensor, non_edges: torch.Tensor
    ) -> torch.Tensor:
        """mean over edges of -ln sigmoid(s)  +  w * mean over non_edges of -ln(1 - sigmoid(s)).

        The weight w is 1.
        z: (n, d) float32: one embedding per node. A pair's score s is the dot product of its two.
        edges: (2, P) long, and non_edges: (2, Q) long, with P and Q at least 1 and not always
        equal. Every column counts once, as it is given, even if it repeats another.
        Returns a tensor of one number, through which gradients reach z.
        The value must be exact while all scores lie between -5 and 5; a guard of up to 1e-6 inside
        a logarithm is fine. For scores up to 200 in size, loss and gradients need only be finite.
        torch_geometric is barred. CPU time per call: 5 s, on up to 2,708 nodes and 10,556 pairs.
        """

        # YOUR CODE HERE
        raise NotImplementedError()

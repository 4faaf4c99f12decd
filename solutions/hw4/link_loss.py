import torch
from torch import nn


class LinkLoss(nn.Module):
    """How badly dot products tell edges from non-edges. Built as LinkLoss(); has no parameters."""

    def forward(
        self, z: torch.Tensor, edges: torch.Tensor, non_edges: torch.Tensor
    ) -> torch.Tensor:
        """mean over edges of -ln sigmoid(s)  +  w * mean over non_edges of -ln(1 - sigmoid(s)).

        The weight w is {{ non_edge_weight }}.
        z: (n, d) float32: one embedding per node. A pair's score s is the dot product of its two.
        edges: (2, P) long, and non_edges: (2, Q) long, with P and Q at least 1 and not always
        equal. Every column counts once, as it is given, even if it repeats another.
        Returns a tensor of one number, through which gradients reach z.
        The value must be exact while all scores lie between -5 and 5; a guard of up to 1e-6 inside
        a logarithm is fine. For scores up to 200 in size, loss and gradients need only be finite.
        torch_geometric is barred. CPU time per call: 5 s, on up to 2,708 nodes and 10,556 pairs.
        """

        ### BEGIN SOLUTION
        def scores(pairs: torch.Tensor) -> torch.Tensor:
            first = z[pairs[0]]
            second = z[pairs[1]]
            return (first * second).sum(dim=1)

        weight = 1  # {{ non_edge_weight }}
        near = scores(edges)
        far = scores(non_edges)
        pull = -nn.functional.logsigmoid(near)
        push = -nn.functional.logsigmoid(-far)
        edge_term = pull.mean()
        other_term = push.mean()
        loss = edge_term + weight * other_term
        return loss
        ### END SOLUTION

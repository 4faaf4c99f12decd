import torch
from torch.nn import functional as F


def seed_loss(
    logits: torch.Tensor, y: torch.Tensor, nodes: torch.Tensor, num_seeds: int
) -> torch.Tensor:
    """Returns the mean cross-entropy of a batch's labelled seeds, as a tensor of one number.

    Gradients must reach `logits`. Other nodes play no part, whether or not they have labels.

    logits: (m, c) float, a model's raw scores, which may be in the hundreds. Row i belongs to the
        node nodes[i].
    y: (n,) long, for the whole graph: each node's class from 0 to c - 1, or -1 if it has no label.
    nodes: (m,) long, the batch's nodes. The first num_seeds are the seeds, 1 <= num_seeds <= m.
        At least one seed has a label.
    CPU time per call: 5 s, with m and n up to 2,708.
    """
    # YOUR CODE HERE
    raise NotImplementedError()

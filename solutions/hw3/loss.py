import torch
import torch.nn.functional as F
from torch import nn
from torch_geometric.data import Data


def masked_loss(model: nn.Module, data: Data, mask: torch.Tensor) -> torch.Tensor:
    """Returns the mean cross-entropy (natural logarithm) of the nodes in `mask`.

    model: `model(data.x, data.edge_index)` gives (n, classes) raw scores, before any softmax. It
        must see the whole graph. Run it in the mode, training or evaluation, in which it comes.
        Scores can be in the hundreds, of either sign, and the loss must still be right.
    data: has x, (n, d); edge_index, (2, E); and y, (n,) long, which can be -1 outside the mask.
    mask: (n,) boolean, with at least one node. It need not be one of the masks in `data`, nor
        hold every class.
    The result is a tensor of one number. The caller will call `backward()` on it, and gradients
    must then reach the model's parameters. CPU time per call: 5 s, on up to 2,708 nodes.
    """
    ### BEGIN SOLUTION
    scores = model(data.x, data.edge_index)
    chosen = scores[mask]
    labels = data.y[mask]
    loss = F.cross_entropy(chosen, labels)
    return loss
    ### END SOLUTION

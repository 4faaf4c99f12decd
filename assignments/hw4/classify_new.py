import torch
from torch import nn


def classify_new(
    model: nn.Module, x: torch.Tensor, edge_index: torch.Tensor, new: torch.Tensor
) -> torch.Tensor:
    """Classifies nodes that joined the graph after the model was trained.

    model: model(x, edge_index) gives (n, C) scores, the highest for the likeliest class, without
    ties. It has dropout, and may arrive in training mode. Predict in evaluation mode, and do not
    change its weights. You may leave it in either mode.
    x: (n, d) float, and edge_index: (2, E) long, are the whole graph: old nodes and new.
    new: (n,) bool, true for k >= 1 nodes, which may be isolated.
    Returns (k,) integers: each new node's class, in the order of the nodes, from all that the
    model can see in the whole graph.
    torch_geometric is barred. CPU time per call: 5 s, on up to 2,708 nodes.
    """
    # YOUR CODE HERE
    raise NotImplementedError()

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
    model can see in the whole graph.{% if margin %}
    A close call gets -1 instead: a node whose best score is less than {{ margin }} above its second
    best. C is at least 2.{% endif %}
    torch_geometric is barred. CPU time per call: 5 s, on up to 2,708 nodes.
    """
    ### BEGIN SOLUTION
    model.eval()
    with torch.no_grad():
        scores = model(x, edge_index)
    rows = scores[new]
    classes = rows.argmax(dim=1)
    # {% if margin %}
    margin = 0  # {{ margin }}
    best, second = rows.topk(2).values.T
    classes[best - second < margin] = -1
    # {% endif %}
    return classes
    ### END SOLUTION

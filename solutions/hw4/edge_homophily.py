import torch


def edge_homophily(edge_index: torch.Tensor, y: torch.Tensor) -> float:
    """The share of edges whose two ends have the same class.

    edge_index: (2, E) long: every edge in both directions, in any order, without loops or repeats.
    y: (n,) long: a class from 0 up, or -1 for a node without a label. Class numbers may have
    gaps, and nodes may be isolated.
    An edge with an unlabelled end is left out altogether; at least one edge is always left.
    Returns one number from 0 to 1, not rounded: a float, or a tensor that holds one.
    torch_geometric is barred. CPU time per call: 5 s, on up to 2,708 nodes and 10,556 columns.
    """
    ### BEGIN SOLUTION
    ends = y[edge_index]
    has_label = ends >= 0
    first, second = ends[:, has_label.all(dim=0)]
    alike = (first == second).sum()
    total = len(first)
    share = alike / total
    return float(share)
    ### END SOLUTION

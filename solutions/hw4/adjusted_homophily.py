import torch


def adjusted_homophily(edge_index: torch.Tensor, y: torch.Tensor, h: float) -> float:
    """(h - S) / (1 - S), where S is the sum over classes of (its share of the total degree)^2.

    edge_index: (2, E) long: every edge in both directions, in any order, without loops or repeats.
    y: (n,) long: a class from 0 up, or -1 for a node without a label. Class numbers may have
    gaps, and nodes may be isolated.
    h: this graph's edge homophily, as a float.
    An edge with an unlabelled end is left out altogether: it adds to the degree of neither end.
    The edges that are left touch at least two classes, so S < 1.
    Returns one number, which may be negative, not rounded: a float, or a tensor that holds one.
    torch_geometric is barred. CPU time per call: 5 s, on up to 2,708 nodes and 10,556 columns.
    """
    ### BEGIN SOLUTION
    ends = y[edge_index]
    has_label = ends >= 0
    kept = ends[:, has_label.all(dim=0)]
    class_degree = kept[0].bincount()
    total = class_degree.sum()
    share = class_degree / total
    squares = share**2
    chance = squares.sum()
    adjusted = (h - chance) / (1 - chance)
    return float(adjusted)
    ### END SOLUTION

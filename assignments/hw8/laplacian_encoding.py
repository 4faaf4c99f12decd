import torch


def laplacian_encoding(edge_index: torch.Tensor, num_nodes: int, k: int) -> torch.Tensor:
    """Returns (num_nodes, k) real numbers: eigenvectors of L = I - D^(-1/2) A D^(-1/2).

    A has no self-loops. D^(-1/2) is 0 for an isolated node, so all of L's diagonal is 1.
    Sort L's eigenvalues from the smallest up, with repeats, and skip exactly one, the first. The
    columns are eigenvectors for the next k, in that order. Each has length 1, and they are
    orthogonal. If there are fewer than k, the remaining columns are zero.

    Either sign of a column is right. So is any choice of vectors where an eigenvalue is repeated,
    as 0 is in a graph of several pieces. float32 is precise enough.

    edge_index: (2, E) long, with every edge in both directions, in any order, without loops or
        repeats. Any node may be isolated, and E may be 0.
    num_nodes: from 1 to 500. k: at least 1.
    Barred: PyG and networkx. The eigensolvers of torch and NumPy are allowed.
    CPU time per call: 5 s.
    """
    # YOUR CODE HERE
    raise NotImplementedError()

import torch


def hide_nodes(
    x: torch.Tensor, edge_index: torch.Tensor, y: torch.Tensor, hidden: torch.Tensor
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """The graph as it would be if the hidden nodes did not exist.

    x: (n, d) float. y: (n,) long, where -1 is a label like any other. hidden: (n,) bool.
    edge_index: (2, E) long: every edge in both directions, in any order, without loops or repeats.
    Returns (x, edge_index, y) for the m nodes that are not hidden, of shapes (m, d), (2, E')
    and (m,). All of those nodes stay, even if isolated. They keep their order, and are numbered
    from 0 to m - 1. The edges are those between two of them, as integers, in both directions
    and in any order. m is at least 1; E' may be 0; it may be that no node is hidden.
    torch_geometric is barred. CPU time per call: 5 s, on up to 2,708 nodes and 10,556 columns.
    """
    ### BEGIN SOLUTION
    seen = ~hidden
    new_number = seen.cumsum(dim=0) - 1
    stays = seen[edge_index[0]] & seen[edge_index[1]]
    edges = edge_index[:, stays]
    new_edges = new_number[edges]
    new_x = x[seen]
    new_y = y[seen]
    return new_x, new_edges, new_y
    ### END SOLUTION

import torch


def collate(
    graphs: list[tuple[torch.Tensor, torch.Tensor]],
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """Returns (x, edge_index, batch): many graphs as one, with no edge between any two of them.

      x           (N, d): the first graph's rows, then the second's, and so on.
      edge_index  (2, E) integers: every edge once, from and to the same nodes as before, which are
                  now numbered by their rows in the new x. The columns may be in any order.
      batch       (N,) integers: for each node, the position of its graph in `graphs`, from 0.

    graphs: one or more pairs (x, edge_index). x is (n, d) float, with the same d >= 1 in all.
        edge_index is (2, e) long, and numbers that graph's own nodes from 0. An edge need not have
        its reverse, and any node may be isolated. A graph may have no edges, or no nodes at all
        (n = 0), and still keeps its position. At least one graph has a node.
    Gradients are not needed. Barred: torch_geometric and gnnkit.graphs.batched.
    CPU time per call: 5 s, on up to 200 graphs with N = 3,400 and E = 11,000.
    """
    # YOUR CODE HERE
    raise NotImplementedError()

import torch


def neighbour_scores(
    edge_index: torch.Tensor, num_nodes: int, pairs: torch.Tensor
) -> tuple[torch.Tensor, torch.Tensor]:
    """Two scores for each pair of nodes. Returns (common, adamic_adar), each of shape (P,).

      common       the number of nodes that are linked to both
      adamic_adar  the sum of 1 / ln(degree of w) over those nodes w, and 0 if there are none

    edge_index: (2, E) long: every edge in both directions, in any order, without loops or repeats.
    E may be 0, and any node, the last one too, may have one neighbour or none.
    pairs: (2, P) long, P >= 1. A column holds two different nodes, in either order, which may be
    linked. A pair may come up again. The scores are in the order of the columns.
    Barred: torch_geometric, and networkx's graphs.
    CPU time per call: 5 s, for up to 1,100 pairs on Cora (2,708 nodes, E = 10,556).
    """
    # YOUR CODE HERE
    raise NotImplementedError()

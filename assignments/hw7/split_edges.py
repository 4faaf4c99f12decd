import torch


def split_edges(
    edge_index: torch.Tensor, num_val: int, num_test: int, seed: int
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """Deals out a graph's links at random. Returns (train, val, test), three arrays of integers.

    edge_index: (2, 2 * L) long: each of L links in both directions, in any order, without loops
    or repeats. Nodes may be isolated, before the split and after it.
      val    (2, num_val): one column for each of its links, in either direction
      test   (2, num_test): the same
      train  (2, 2 * (L - num_val - num_test)): every other link, in both directions
    Columns may come in any order. Each link is in exactly one part, and every such split is
    equally likely. num_val and num_test may be 0, and at least one link is left for train.
    The same seed gives the same split, and another seed another. Any random generator will do.
    torch_geometric is barred. CPU time per call: 5 s, up to Cora's size (2,708 nodes, L = 5,278).
    """
    # YOUR CODE HERE
    raise NotImplementedError()

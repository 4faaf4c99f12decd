import torch


def sample_non_edges(
    edge_index: torch.Tensor, num_nodes: int, num_samples: int, seed: int
) -> torch.Tensor:
    """Draws pairs of nodes that are not linked.

    edge_index: (2, E) long: every edge in both directions, in any order, without loops or repeats.
    E may be 0, any node may be isolated, and up to three quarters of all pairs may be linked.
    Returns exactly (2, num_samples) integers. Each column holds two different nodes, in either
    order, with no edge between them, and every such pair is equally likely. A pair may come up
    again, but need not: num_samples is at least 1, and at most the number of such pairs.
    The same seed gives the same result, and another seed another. Any random generator will do.
    torch_geometric is barred. CPU time per call: 15 s, for up to 4,000 pairs and 2,708 nodes.
    """
    ### BEGIN SOLUTION
    generator = torch.Generator().manual_seed(seed)
    taken = edge_index[0] * num_nodes + edge_index[1]
    found = torch.empty(2, 0, dtype=torch.long)
    while found.shape[1] < num_samples:
        pairs = torch.randint(num_nodes, (2, num_samples), generator=generator)
        u, v = pairs
        is_loop = u == v
        is_edge = torch.isin(u * num_nodes + v, taken)
        found = torch.cat([found, pairs[:, ~(is_loop | is_edge)]], dim=1)
    chosen = found[:, :num_samples]
    return chosen
    ### END SOLUTION

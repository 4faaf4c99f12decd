import torch


def refine(edge_index: torch.Tensor, colours: torch.Tensor, rounds: int) -> torch.Tensor:
    """Returns (n,) integers: each node's colour after `rounds` rounds of Weisfeiler-Lehman.

    In a round, all nodes change at once. Two nodes get the same new colour exactly if they had the
    same colour, and their neighbours had the same colours, each equally often. Which integer names
    which colour is up to you. With rounds = 0, the nodes keep the colours that they came with.

    edge_index: (2, E) long, with every edge in both directions, in any order, without loops or
        repeats. Any node may be isolated, and E may be 0.
    colours: (n,) long, n >= 1: the colours at the start, any integers from 0 to 10,000.
    rounds: from 0 to 12.
    Barred: torch_geometric, and networkx's graphs.
    CPU time per call: 5 s, up to 3 rounds on 3,400 nodes with E = 11,000.
    """
    # YOUR CODE HERE
    raise NotImplementedError()

import random

import torch


def sample_neighbours(
    edge_index: torch.Tensor, num_nodes: int, seeds: torch.Tensor, fanouts: list[int]
) -> tuple[torch.Tensor, torch.Tensor]:
    """Draws a batch around the seed nodes, with one hop for each fan-out. Returns (nodes, edges).

    The first frontier is the seeds. In hop t, every node of the frontier draws fanouts[t] of its
    incoming edges, or all of them if it has no more. It draws uniformly, without replacement and
    independently of other nodes. The drawn edges' senders that are not yet in the batch join it,
    and are the next frontier. So no node draws twice, and those that join last do not draw.

    nodes: (m,) long. The seeds in their given order, then the batch's other nodes in any order,
        each of them once.
    edges: (2, e) long, and (2, 0) if there are none. The drawn edges and no others, each once and
        in any order, senders in row 0. They are numbered by position in `nodes`, so that
        nodes[edges] has columns of edge_index.

    Every call makes a new draw. Use any random generator, and do not give it a fixed seed.

    edge_index: (2, E) long, senders in row 0 and receivers in row 1, in any order, without loops or
        repeats. An edge need not have its reverse. Any node may be isolated, and E may be 0.
    seeds: (s,) long, 1 to 64 different nodes, in any order. Seeds may be neighbours.
    fanouts: 1 to 3 integers, each at least 1.
    Barred: PyG.
    CPU time per call: 5 s, on graphs up to Cora's size (2,708 nodes, E = 10,556). On a graph of
    under 50 nodes, 300 calls share 15 s.
    """
    # YOUR CODE HERE
    raise NotImplementedError()

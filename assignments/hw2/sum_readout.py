import torch


def sum_readout(H: torch.Tensor, graph_ids: torch.Tensor, num_graphs: int) -> torch.Tensor:
    """One row per graph of a batch: the sum of the rows of that graph's nodes.

    H: (n, d) floats of either sign, one row for each node of all the graphs. n is at least 1.
    graph_ids: (n,) long. Node v belongs to graph graph_ids[v], from 0 to num_graphs - 1.
        The ids come in any order. A graph may have no nodes: its sum is zero.
    Returns (num_graphs, d), also when there is one graph. Row g is for graph g.
    Write it from scratch: torch_geometric and networkx are barred.
    CPU time per call: 5 s, for up to 2,708 nodes.
    """
    # YOUR CODE HERE
    raise NotImplementedError()

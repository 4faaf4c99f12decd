import torch


def attention(
    q: torch.Tensor,
    k: torch.Tensor,
    v: torch.Tensor,
    bias: torch.Tensor,
    distance: torch.Tensor,
    batch: torch.Tensor,
) -> torch.Tensor:
    """Attention over all nodes of a graph. Returns (n, heads * d_v): the heads side by side.

    For each head h, node i attends to every node j of its own graph, itself included:

        score = q[i, h] . k[j, h] / sqrt(d) + bias[h, column]
        weight = softmax of the scores over those j
        out[i, h] = sum of weight * v[j, h] over those j

    `column` is distance[i, j], or 3 if that is larger than 3. Where no path joins
    two nodes of one graph, it is the last column, 4. Nodes of other graphs get no
    weight at all.
    Scores may be in the hundreds, of either sign. The result needs no gradient.

    q, k: (n, heads, d) float. v: (n, heads, d_v) float. Each of these sizes is at least 1.
    bias: (heads, 5) float.
    distance: (n, n) long, symmetric: the hops on a shortest path, or -1 if there is no path.
    batch: (n,) long, the number of each node's graph. A graph's nodes need not be consecutive.
    CPU time per call: 5 s, with up to 110 nodes and 4 heads.
    """
    # YOUR CODE HERE
    raise NotImplementedError()

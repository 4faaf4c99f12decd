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

    `column` is distance[i, j], or {{ far }} if that is larger than {{ far }}. Where no path joins
    two nodes of one graph, it is the last column, {{ far + 1 }}. Nodes of other graphs get no
    weight at all.
    Scores may be in the hundreds, of either sign. The result needs no gradient.

    q, k: (n, heads, d) float. v: (n, heads, d_v) float. Each of these sizes is at least 1.
    bias: (heads, {{ far + 2 }}) float.
    distance: (n, n) long, symmetric: the hops on a shortest path, or -1 if there is no path.
    batch: (n,) long, the number of each node's graph. A graph's nodes need not be consecutive.
    CPU time per call: 5 s, with up to 110 nodes and 4 heads.
    """
    ### BEGIN SOLUTION
    far = 3  # {{ far }}
    n, heads, d = q.shape
    products = torch.einsum("ihd,jhd->hij", q, k)
    scale = d**0.5
    column = distance.clamp(max=far)
    column = torch.where(distance < 0, far + 1, column)
    offsets = bias[:, column]
    scores = products / scale + offsets
    is_hidden = batch[:, None] != batch
    scores = scores.masked_fill(is_hidden, -torch.inf)
    weights = scores.softmax(dim=-1)
    out = torch.einsum("hij,jhd->ihd", weights, v)
    return out.reshape(n, -1)
    ### END SOLUTION

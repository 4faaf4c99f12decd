import numpy as np
import torch
from torch.nn import functional as F

# %% mistake: not-scaled cost=0.25
# The dot products are not divided by sqrt(d).
# - d**0.5
# + 1

# %% mistake: no-mask cost=0.5
# Nodes attend to the nodes of other graphs, so a graph's result depends on what it is batched with.
# - scores.masked_fill(is_hidden, -torch.inf)
# + scores

# %% mistake: mask-by-distance cost=0.3
# Every node without a path is hidden. Within one graph such a node counts, with the last bias. `batch` says who is hidden.
# - batch[:, None] != batch
# + distance < 0

# %% mistake: masked-scores-zero cost=0.4
# Hidden nodes get the score 0, and exp(0) is 1. Which score gives the weight 0?
# - -torch.inf
# + 0

# %% mistake: masked-after-softmax cost=0.4
# Weights are set to 0 after the softmax, so the rest no longer add up to 1. Mask the scores.
# - scores.masked_fill(is_hidden, -torch.inf)
# + scores
# - out = torch
# + weights = weights * ~is_hidden
# + out = torch

# %% mistake: softmax-over-queries cost=0.4
# The softmax runs over the nodes i that attend. Each i's weights should add up to 1 over the nodes j.
# - dim=-1
# + dim=-2

# %% mistake: no-bias cost=0.5
# The bias for distance is not added, so the layer cannot see the edges.
# - + offsets
# +

# %% mistake: no-path-as-distance-zero cost=0.25
# The distance -1 is clamped to 0, so a node without a path gets the bias of the node itself.
# - distance < 0, far + 1,
# + distance < 0, 0,

# %% mistake: no-path-as-far cost=0.25
# A node without a path gets the bias of the farthest nodes. It has a column of its own.
# - distance < 0, far + 1,
# + distance < 0, far,

# %% mistake: far-as-no-path cost=0.25
# Long distances end up in the last column, which is for nodes without a path.
# - max=far
# + max=far + 1

# %% mistake: bias-scaled-too cost=0.25
# The bias is divided by sqrt(d) too. It is added afterwards.
# - offsets = bias
# + offsets = 1 / scale * bias

# %% mistake: heads-scrambled cost=0.3
# The result is reshaped while the heads are its first axis, which mixes up nodes. Move the nodes' axis first.
# - ->ihd
# + ->hid

# %% mistake: heads-interleaved cost=0.25
# The heads' columns are interleaved. All of head 0 comes first, then head 1.
# - ->ihd
# + ->idh

# %% mistake: wrong-scale cost=0.2
# The dot products are divided by something other than sqrt(d), where d is the last size of q.
# - d**0.5
# + d

# %% mistake: wrong-scale
# - d**0.5
# + (heads * d) ** 0.5

# %% mistake: wrong-scale
# - d**0.5
# + v.shape[2] ** 0.5

# %% mistake: query-and-key-swapped cost=0.3
# q and k have changed places. The node that attends brings the query.
# - q, k)
# + k, q)

# %% mistake: self-hidden cost=0.3
# A node does not attend to itself. It should, with the bias of distance 0.
# - scores = scores.masked_fill(
# + is_hidden = is_hidden | (distance == 0)
# + scores = scores.masked_fill(

# %% mistake: mask-inverted cost=0.4
# The mask hides a node's own graph, and shows the others.
# - != batch
# + == batch

# %% mistake: neighbours-only cost=0.7
# A node attends only to its neighbours. Here it attends to all nodes of its graph.
# - scores = scores.masked_fill(
# + is_hidden = is_hidden | (distance > 1) | (distance < 0)
# + scores = scores.masked_fill(

# %% mistake: distance-not-clamped cost=0.3
# Long distances index past the end of `bias`. They all share one column.
# - distance.clamp(max=far)
# + distance

# %% mistake: heads-averaged cost=0.3
# The heads are averaged. They should stand side by side.
# - out.reshape(n, -1)
# + out.mean(1)

# %% mistake: heads-not-joined cost=0.2
# The heads are still an axis of their own. The result has the shape (n, heads * d_v).
# - out.reshape(n, -1)
# + out

# %% mistake: one-bias-for-all-heads cost=0.3
# Every head uses the first head's bias. Each has its own row.
# - [:, column]
# + [:1, column]

# %% mistake: overflow cost=0.2
# exp overflows or gives 0 for scores in the hundreds. torch's softmax subtracts the largest score first.
# - weights = scores
# + scores = scores.exp().log()
# + weights = scores

# %% mistake: mask-too-weak cost=0.2
# Where another graph's scores are far higher, they win, or leave nothing for a node's own graph. Mask with -inf, before the softmax.
# - -torch.inf
# + -100

# %% mistake: mask-too-weak
# - scores.masked_fill(is_hidden, -torch.inf)
# + scores
# - out = torch
# + weights = weights * ~is_hidden / (weights * ~is_hidden).sum(-1, keepdim=True)
# + out = torch


# %% right: fused
def attention(q, k, v, bias, distance, batch):
    extra = bias[:, distance.clamp(max=bias.shape[1] - 2)] - 1e9 * (batch != batch.view(-1, 1))
    out = F.scaled_dot_product_attention(*(each.transpose(0, 1) for each in (q, k, v)), extra)
    return torch.cat(list(out), dim=1)


# %% right: graph-by-graph
def attention(q, k, v, bias, distance, batch):
    out = torch.zeros_like(v, dtype=torch.float64)
    for graph in batch.unique():
        own = (batch == graph).nonzero()[:, 0]
        hops = distance[own][:, own].clamp(max=len(bias[0]) - 2)
        for h, table in enumerate(bias):
            scores = q[own, h] @ k[own, h].T / np.sqrt(q.size(2)) + table[hops]
            out[own, h] = scores.double().softmax(1) @ v[own, h].double()
    return out.flatten(1)


# %% right: numpy-node-by-node
def attention(q, k, v, bias, distance, batch):
    q, k, v, bias, distance, batch = (each.numpy() for each in (q, k, v, bias, distance, batch))
    rows = []
    for i in range(len(q)):
        js = np.flatnonzero(batch == batch[i])
        s = (q[i] * k[js]).sum(-1) / q.shape[2] ** 0.5
        s += bias.T[np.minimum(distance[i, js], bias.shape[1] - 2)]
        e = np.exp(s - s.max(0))
        rows.append(((e / e.sum(0))[..., None] * v[js]).sum(0).ravel())
    return np.array(rows)

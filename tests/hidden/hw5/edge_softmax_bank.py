import numpy as np
import torch

# %% mistake: over-all-edges
# The softmax runs over all edges of the graph. Each receiver needs one of its own.
# - raised / total[receivers]
# + scores.softmax(0)

# %% mistake: over-all-edges
# - raised / total[receivers]
# + raised / raised.sum(0)

# %% mistake: over-heads
# The softmax runs across the heads of one edge, not across the edges of one receiver.
# - raised / total[receivers]
# + scores.softmax(1)

# %% mistake: heads-share-a-sum
# The heads share one denominator. Each head's weights should add up to 1 by themselves.
# - total[receivers]
# + total[receivers].sum(1, keepdim=True)

# %% mistake: heads-share-a-sum
# - peak[receivers]
# + peak[receivers].amax(1, keepdim=True)
# - total[receivers]
# + total[receivers].sum(1, keepdim=True)

# %% mistake: overflow
# exp overflows or gives 0 on extreme scores. What can be subtracted from a node's scores without changing its weights?
# - (scores - peak[receivers])
# + scores

# %% mistake: overflow
# - (scores - peak[receivers])
# + scores
# - total[receivers]
# + (total[receivers] + 1e-16)

# %% mistake: one-shift-for-all-nodes
# All nodes are shifted by the same maximum, so a node whose scores are far below it is left with 0 / 0.
# - peak[receivers]
# + scores.max()

# %% mistake: one-shift-for-all-nodes
# - peak[receivers]
# + scores.amax(0)

# %% mistake: one-shift-for-all-nodes
# - peak[receivers]
# + scores.max()
# - total[receivers]
# + (total[receivers] + 1e-16)

# %% mistake: one-shift-for-all-nodes
# - peak[receivers]
# + scores.amax(0)
# - total[receivers]
# + (total[receivers] + 1e-16)

# %% mistake: one-shift-for-all-heads
# A node's heads are shifted by the same maximum, so a head whose scores are far below it is left with 0 / 0.
# - peak[receivers]
# + peak[receivers].amax(1, keepdim=True)

# %% mistake: maximum-starts-at-zero
# The zeros that the maximum starts from take part in it, so very negative scores are not shifted.
# - include_self=False
# + include_self=True

# %% mistake: maximum-starts-at-zero
# - include_self=False
# + include_self=True
# - total[receivers]
# + (total[receivers] + 1e-16)

# %% mistake: shift-is-not-the-maximum
# The shift is not the node's largest score, so exp can still overflow.
# - "amax"
# + "mean"

# %% mistake: shift-is-not-the-maximum
# - "amax"
# + "amin"

# %% mistake: shift-is-not-the-maximum
# - "amax"
# + "sum"

# %% mistake: scores-clamped
# Clamping avoids the overflow but changes the weights: different large scores become equal.
# - (scores - peak[receivers])
# + scores.clamp(-50, 50)

# %% mistake: no-exponential
# The scores are divided by their sum without being exponentiated.
# - (scores - peak[receivers]).exp()
# + scores

# %% mistake: no-exponential
# - (scores - peak[receivers]).exp()
# + scores - peak[receivers]

# %% mistake: not-normalised
# The exponentials are never divided by their sum.
# - raised / total[receivers]
# + raised

# %% mistake: divided-by-degree
# The exponentials are divided by the number of incoming edges, not by their sum.
# - total[receivers]
# + receivers.bincount()[receivers, None]

# %% mistake: sum-overwritten
# Each receiver's sum holds one edge only: assigning through an index with repeats does not accumulate.
# - blank.index_add(0, receivers, raised)
# + blank.index_put((receivers,), raised)

# %% mistake: shift-in-numerator-only
# The numerator is shifted and the denominator is not.
# - index_add(0, receivers, raised)
# + index_add(0, receivers, scores.exp())

# %% mistake: rows-sorted-by-receiver
# The rows come back grouped by receiver. Row e must belong to edge e.
# - raised / total[receivers]
# + (raised / total[receivers])[receivers.argsort(stable=True)]

# %% mistake: logarithms
# These are the logarithms of the weights.
# - raised / total[receivers]
# + scores - peak[receivers] - total[receivers].log()

# %% mistake: axis-lost
# With one head or one edge the result loses an axis. It should always be (E, heads).
# - raised / total[receivers]
# + (raised / total[receivers]).squeeze()

# %% mistake: scores-clamped
# - (scores - peak[receivers])
# + scores.clamp(max=80)

# %% mistake: shift-per-edge
# Each edge is shifted by its own largest head. All edges of one receiver need the same shift.
# - peak[receivers]
# + scores.amax(1, keepdim=True)

# %% mistake: sum-starts-at-one
# Each denominator is too large by 1, so a node's weights add up to less than 1.
# - total[receivers]
# + (total[receivers] + 1)

# %% mistake: over-all-edges
# - total[receivers]
# + raised.sum()

# %% mistake: sigmoid-for-exp
# The scores go through a sigmoid, where the softmax has an exponential.
# - (scores - peak[receivers]).exp()
# + scores.sigmoid()

# %% mistake: shift-per-edge
# - peak[receivers]
# + scores.amax(1, keepdim=True)
# - total[receivers]
# + (total[receivers] + 1e-16)

# %% mistake: scores-clamped
# - (scores - peak[receivers])
# + scores.clamp(max=80)
# - total[receivers]
# + (total[receivers] + 1e-16)

# %% mistake: sigmoid-for-exp
# - (scores - peak[receivers]).exp()
# + scores.sigmoid()
# - total[receivers]
# + (total[receivers] + 1e-16)

# %% mistake: one-shift-for-all-heads
# - peak[receivers]
# + peak[receivers].amax(1, keepdim=True)
# - total[receivers]
# + (total[receivers] + 1e-16)


# %% mistake: axis-lost
# - raised / total[receivers]
# + (raised / total[receivers]).squeeze(1)

# %% mistake: axis-lost
# - raised / total[receivers]
# + (raised / total[receivers]).squeeze(0)

# %% mistake: overflow
# - (scores - peak[receivers])
# + scores.double()
# - blank.index_add
# + blank.double().index_add

# %% mistake: rows-sorted-by-receiver
# - raised / total[receivers]
# + (raised / total[receivers])[receivers.argsort()]

# %% mistake: sort-not-undone
# The rows are sorted by receiver, and then permuted the same way again. Undoing a sort takes the inverse permutation.
# - raised / total[receivers]
# + (raised / total[receivers])[receivers.argsort()][receivers.argsort()]

# %% mistake: sort-not-undone
# - raised / total[receivers]
# + (raised / total[receivers])[receivers.argsort(stable=True)][receivers.argsort(stable=True)]

# %% mistake: receivers-have-gaps
# The receivers are taken to be numbered without gaps, so the highest ones are missed when some node receives nothing.
# - raised / total[receivers]
# + raised / total[receivers] * (receivers < len(receivers.unique()))[:, None]


# %% right: loop
def edge_softmax(scores, receivers, num_nodes):
    for node in range(num_nodes):
        mine = receivers == node
        scores[mine] = scores[mine].softmax(0)
    return scores


# %% right: numpy-logaddexp
def edge_softmax(scores, receivers, num_nodes):
    values, index = scores.double().numpy(), receivers.numpy()
    log_sum = np.full((num_nodes, values.shape[1]), -np.inf)
    np.logaddexp.at(log_sum, index, values)
    return np.exp(values - log_sum[index])


# %% right: sparse
def edge_softmax(scores, receivers, num_nodes):
    where = torch.stack([torch.arange(len(scores)), receivers])
    shape = (len(scores), num_nodes, scores.shape[1])
    table = torch.sparse_coo_tensor(where, scores, shape, check_invariants=True)
    return torch.sparse.softmax(table, 0).coalesce().values()


# %% right: float32-logsumexp
def edge_softmax(scores, receivers, num_nodes):
    out = torch.empty_like(scores)
    for node in receivers.unique():
        (edges,) = torch.where(receivers == node)
        out[edges] = torch.exp(scores[edges] - scores[edges].logsumexp(0))
    return out

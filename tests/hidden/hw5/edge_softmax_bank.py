import numpy as np
import torch

# %% mistake: overflow cost=0.35
# exp overflows or gives 0 on extreme scores. What can be subtracted from a node's scores without changing its weights?
# - - peak[receivers]
# +

# %% mistake: one-shift-for-all-nodes cost=0.25
# All nodes are shifted by the same maximum, so a node whose scores are far below it is left with 0 / 0.
# - peak[receivers]
# + scores.max()

# %% mistake: one-shift-for-all-nodes
# - peak[receivers]
# + scores.amax(0)

# %% mistake: maximum-starts-at-zero cost=0.2
# The zeros that the maximum starts from take part in it, so very negative scores are not shifted.
# - include_self=False
# + include_self=True

# %% mistake: overflow
# - - peak[receivers]
# +
# - total[receivers]
# + (total[receivers] + 1e-16)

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

# %% mistake: maximum-starts-at-zero
# - include_self=False
# + include_self=True
# - total[receivers]
# + (total[receivers] + 1e-16)

# %% mistake: heads-share-a-sum cost=0.45
# The heads share one denominator. Each head's weights should add up to 1 by themselves.
# - weights =
# + total = total.sum(1, keepdim=True)
# + weights =

# %% mistake: one-shift-for-all-heads cost=0.2
# A node's heads are shifted by the same maximum, so a head whose scores are far below it is left with 0 / 0.
# - shifted =
# + peak = peak.amax(1, keepdim=True)
# + shifted =

# %% mistake: sum-overwritten cost=0.5
# Each receiver's sum holds one edge only: assigning through an index with repeats does not accumulate.
# - index_add(0, receivers,
# + index_put((receivers,),

# %% mistake: rows-sorted-by-receiver cost=0.35
# The rows come back grouped by receiver. Row e must belong to edge e.
# - return weights
# + return weights[receivers.argsort(stable=True)]

# %% mistake: axis-lost cost=0.15
# With one head or one edge the result loses an axis. It should always be (E, heads).
# - return weights
# + return weights.squeeze()

# %% mistake: over-all-edges cost=0.85
# The softmax runs over all edges of the graph. Each receiver needs one of its own.
# - raised / total[receivers]
# + scores.softmax(0)

# %% mistake: over-all-edges
# - total[receivers]
# + raised.sum(0)

# %% mistake: over-all-edges
# - total[receivers]
# + raised.sum()

# %% mistake: over-heads cost=0.9
# The softmax runs across the heads of one edge, not across the edges of one receiver.
# - raised / total[receivers]
# + scores.softmax(1)

# %% mistake: heads-share-a-sum
# - shifted =
# + peak = peak.amax(1, keepdim=True)
# + shifted =
# - weights =
# + total = total.sum(1, keepdim=True)
# + weights =

# %% mistake: one-shift-for-all-heads
# - shifted =
# + peak = peak.amax(1, keepdim=True)
# + shifted =
# - total[receivers]
# + (total[receivers] + 1e-16)

# %% mistake: overflow
# - scores - peak[receivers]
# + scores.double()
# - blank.index_add
# + blank.double().index_add

# %% mistake: shift-is-not-the-maximum cost=0.25
# The shift is not the node's largest score, so exp can still overflow.
# - "amax"
# + "mean"

# %% mistake: shift-is-not-the-maximum
# - "amax"
# + "amin"

# %% mistake: shift-is-not-the-maximum
# - "amax"
# + "sum"

# %% mistake: scores-clamped cost=0.35
# Clamping avoids the overflow but changes the weights: different large scores become equal.
# - scores - peak[receivers]
# + scores.clamp(-50, 50)

# %% mistake: scores-clamped
# - scores - peak[receivers]
# + scores.clamp(max=80)

# %% mistake: scores-clamped
# - scores - peak[receivers]
# + scores.clamp(max=80)
# - total[receivers]
# + (total[receivers] + 1e-16)

# %% mistake: shift-per-edge cost=0.45
# Each edge is shifted by its own largest head. All edges of one receiver need the same shift.
# - peak[receivers]
# + scores.amax(1, keepdim=True)

# %% mistake: no-exponential cost=0.7
# The scores are divided by their sum without being exponentiated.
# - shifted.exp()
# + scores

# %% mistake: no-exponential
# - .exp()
# +

# %% mistake: sigmoid-for-exp cost=0.6
# The scores go through a sigmoid, where the softmax has an exponential.
# - shifted.exp()
# + scores.sigmoid()

# %% mistake: sigmoid-for-exp
# - shifted.exp()
# + scores.sigmoid()
# - total[receivers]
# + (total[receivers] + 1e-16)

# %% mistake: not-normalised cost=0.65
# The exponentials are never divided by their sum.
# - / total[receivers]
# +

# %% mistake: scores-returned cost=1
# The scores come back as they went in.
# - raised / total[receivers]
# + scores

# %% mistake: divided-by-degree cost=0.6
# The exponentials are divided by the number of incoming edges, not by their sum.
# - total[receivers]
# + receivers.bincount()[receivers, None]

# %% mistake: shift-in-numerator-only cost=0.4
# The numerator is shifted and the denominator is not.
# - , raised)
# + , scores.exp())

# %% mistake: sum-starts-at-one cost=0.3
# Each denominator is too large by 1, so a node's weights add up to less than 1.
# - weights =
# + total = total + 1
# + weights =

# %% mistake: logarithms cost=0.35
# These are the logarithms of the weights.
# - raised / total[receivers]
# + shifted - total[receivers].log()

# %% mistake: axis-lost
# - return weights
# + return weights.squeeze(1)

# %% mistake: axis-lost
# - return weights
# + return weights.squeeze(0)

# %% mistake: rows-sorted-by-receiver
# - return weights
# + return weights[receivers.argsort()]

# %% mistake: sort-not-undone cost=0.3
# The rows are sorted by receiver, and then permuted the same way again. Undoing a sort takes the inverse permutation.
# - return weights
# + return weights[receivers.argsort()][receivers.argsort()]

# %% mistake: sort-not-undone
# - return weights
# + return weights[receivers.argsort(stable=True)][receivers.argsort(stable=True)]

# %% mistake: receivers-have-gaps cost=0.25
# The receivers are taken to be numbered without gaps, so the highest ones are missed when some node receives nothing.
# - return weights
# + return weights * (receivers < len(receivers.unique()))[:, None]

# %% mistake: max-gives-a-pair cost=0.3
# Along an axis, max() returns the values and their positions. Only the values can be subtracted.
# - peak[receivers]
# + scores.max(0)

# %% mistake: index-has-one-axis cost=0.3
# A scatter needs an index with as many axes as the scores: one column for each head.
# - [:, None].expand_as(scores)
# +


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

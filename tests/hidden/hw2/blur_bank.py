import torch


def degree(A):
    return A.sum(1, keepdim=True)


def looped(A):
    return A + torch.eye(len(A))


def step(A):
    return looped(A) / (degree(A) + 1)


# %% mistake: self-left-out
# The mean runs over the neighbours only. It should include the node itself.
# - H = (A @ H + H) / count
# + H = A @ H / degree(A).clamp(min=1)


# %% mistake: self-left-out
# - H = (A @ H + H) / count
# + H = A @ H / degree(A)


# %% mistake: self-left-out
# - H = (A @ H + H) / count
# + H = torch.where(count > 1, A @ H / degree(A), H)


# %% mistake: self-left-out
# - H = (A @ H + H) / count
# + H = A @ H / count


# %% mistake: self-not-counted
# The node's own row is in the sum, but is not counted in the divisor.
# -  + 1
# +


# %% mistake: self-not-counted
# -  + 1
# + .clamp(min=1)


# %% mistake: self-weighted-apart
# The node's own row is weighted apart from its neighbours'. All rows in the mean count equally.
# - H = (A @ H + H) / count
# + H = (H + A @ H / degree(A).clamp(min=1)) / 2


# %% mistake: self-weighted-apart
# - H = (A @ H + H) / count
# + H = (H + A @ H / degree(A)) / 2


# %% mistake: self-weighted-apart
# - H = (A @ H + H) / count
# + H = torch.where(count > 1, (H + A @ H / degree(A)) / 2, H)


# %% mistake: self-weighted-apart
# - H = (A @ H + H) / count
# + H = H + A @ H / degree(A).clamp(min=1)


# %% mistake: self-weighted-apart
# - H = (A @ H + H) / count
# + H = H + A @ H / count


# %% mistake: self-counted-twice
# The node itself is counted twice, in the sum or in the divisor.
# - H = (A @ H + H) / count
# + H = (A @ H + 2 * H) / (count + 1)


# %% mistake: self-counted-twice
# -  + 1
# +  + 2


# %% mistake: loops-pile-up
# Self-loops are added to A again in every layer.
# - H = (A @ H + H) / count
# + A.diagonal().add_(1); H = A @ H / degree(A)


# %% mistake: sum-not-mean
# The rows are added up, but not divided by their number.
# -  / count
# +


# %% mistake: fixed-divisor
# Every node divides by the same number. Each has its own count of neighbours.
# -  / count
# +  / 9


# %% mistake: fixed-divisor
# -  / count
# +  / len(A)


# %% mistake: sender-degree
# Each message is divided by its sender's count. A mean divides by the receiver's.
# - H = (A @ H + H) / count
# + H = A @ (H / count) + H / count


# %% mistake: symmetric-normalisation
# That is the GCN's normalisation, by both ends' degrees. A mean uses the receiver's only.
# - H = (A @ H + H) / count
# + H = H / count.sqrt(); H = (A @ H + H) / count.sqrt()


# %% mistake: degree-on-wrong-axis
# The counts have shape (n,), so they divide the columns, not the rows.
# - , keepdim=True
# +


# %% mistake: one-layer-only
# The layer is applied once, whatever num_layers is. Does each round read the last one's result?
# - range(num_layers)
# + range(1)


# %% mistake: one-layer-only
# - range(num_layers)
# + range(min(num_layers, 1))


# %% mistake: one-layer-short
# One layer too few is applied.
# - range(num_layers)
# + range(num_layers - 1)


# %% mistake: one-layer-too-many
# One layer too many is applied. Zero layers leave H as it is.
# - range(num_layers)
# + range(num_layers + 1)


# %% mistake: one-layer-too-many
# - range(num_layers)
# + range(max(num_layers, 1))


# %% mistake: elementwise-power
# `**` raises each entry to a power. Repeating a layer needs the power of the matrix.
def blur(A, H, num_layers):
    return step(A).pow_(num_layers) @ H


# %% mistake: divided-once
# The sums are divided once, outside the loop. Every layer takes a mean.
# -  / count
# +
# - return H
# + return H / count


# %% mistake: divided-once
# - count = A.sum(dim=1, keepdim=True) + 1
# + count = torch.ones(len(A), 1)
# - H = (A @ H + H) / count
# + H, count = A @ H + H, A @ count + count
# - return H
# + return H / count


# %% mistake: own-row-stale
# Every layer mixes in the node's original row, not its current one.
# - count = A.sum(dim=1, keepdim=True) + 1
# + count, first = degree(A) + 1, H
# - A @ H + H
# + A @ H + first


# %% mistake: activation-added
# Negative values are clipped. This layer has no activation.
# - H = (A @ H + H) / count
# + H = ((A @ H + H) / count).relu()


# %% mistake: isolated-node-zeroed
# An isolated node loses its value. The mean over itself alone is its own row.
# - H = (A @ H + H) / count
# + H = (A @ H + H) / count * (count > 1)


# %% mistake: updated-in-turn
# Nodes are updated one after another, so later ones read new values. All read the previous layer.
def blur(A, H, num_layers):
    P, rows = step(A).numpy(), H.numpy()
    for v in list(range(len(A))) * num_layers:
        rows[v] = P[v] @ rows
    return rows


# %% mistake: matrix-squared
# The matrix is multiplied by itself in each round, so the number of layers doubles.
# - range(num_layers)
# + range(2 ** min(num_layers, 10))


# %% mistake: matrix-squared
# - range(num_layers)
# + range(2 ** min(num_layers, 10) // 2)


# %% mistake: squeezed
# An axis of length one is squeezed away. The result is a matrix, also for one node or one column.
# - return H
# + return H.squeeze()


# %% mistake: squeezed
# - return H
# + return H.squeeze(0)


# %% right: matrix-power
def blur(A, H, num_layers):
    return torch.linalg.matrix_power(step(A), num_layers) @ H


# %% right: numpy-loops
import numpy as np


def blur(A, H, num_layers):
    groups = [[v, *np.flatnonzero(row)] for v, row in enumerate(A.numpy())]
    rows = H.double().numpy()
    for _ in range(num_layers):
        rows = np.array([rows[group].mean(0) for group in groups])
    return rows


# %% right: scatter
def blur(A, H, num_layers):
    to, source = A.nonzero(as_tuple=True)
    for _ in range(num_layers):
        H = H.scatter_reduce(0, to[:, None].expand(-1, H.shape[1]), H[source], "mean")
    return H

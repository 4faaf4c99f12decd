import torch

# %% mistake: self-left-out cost=0.5
# The mean runs over the neighbours only. It should include the node itself.
# - heard + own_weight * H
# + heard
# - degree + own_weight
# + degree.clamp(min=1)

# %% mistake: self-not-counted cost=0.35
# The node's own row is in the sum, but is not counted in the divisor.
# - degree + own_weight
# + degree

# %% mistake: one-layer-only cost=0.45
# The layer is applied once, whatever num_layers is. Does each round read the last one's result?
# - range(num_layers)
# + range(1)

# %% mistake: one-layer-short cost=0.25
# One layer too few is applied.
# - range(num_layers)
# + range(num_layers - 1)

# %% mistake: one-layer-too-many cost=0.25
# One layer too many is applied. Zero layers leave H as it is.
# - range(num_layers)
# + range(num_layers + 1)

# %% mistake: degree-on-wrong-axis cost=0.3
# The counts have shape (n,), so they divide the columns, not the rows.
# - , keepdim=True
# +

# %% mistake: sum-not-mean cost=0.6
# The rows are added up, but not divided by their number.
# - total / count
# + total

# %% mistake: sender-degree cost=0.4
# Each message is divided by its sender's count. A mean divides by the receiver's.
# - heard = A @ H
# + H = H / count
# + heard = A @ H
# - total / count
# + total / 1

# %% mistake: symmetric-normalisation cost=0.45
# That is the GCN's normalisation, by both ends' degrees. A mean uses the receiver's only.
# - heard = A @ H
# + H = H / count.sqrt()
# + heard = A @ H
# - total / count
# + total / count.sqrt()

# %% mistake: activation-added cost=0.3
# Negative values are clipped. This layer has no activation.
# - H = total
# + total = total.relu()
# + H = total

# %% mistake: self-left-out
# - heard + own_weight * H
# + heard
# - degree + own_weight
# + degree

# %% mistake: self-left-out
# - heard + own_weight * H
# + heard + H * (degree == 0)
# - degree + own_weight
# + degree.clamp(min=1)

# %% mistake: self-left-out
# - heard + own_weight * H
# + heard

# %% mistake: self-not-counted
# - degree + own_weight
# + degree.clamp(min=1)

# %% mistake: one-layer-only
# - range(num_layers)
# + range(min(num_layers, 1))

# %% mistake: one-layer-too-many
# - range(num_layers)
# + range(max(num_layers, 1))

# %% mistake: self-weighted-apart cost=0.5
# The node's own row is added after its neighbours' are averaged. There is one mean, over all of these rows.
# - total / count
# + (H + heard / degree.clamp(min=1)) / 2

# %% mistake: self-weighted-apart
# - total / count
# + (H + heard / degree) / 2

# %% mistake: self-weighted-apart
# - total / count
# + torch.where(degree > 0, (H + heard / degree) / 2, H)

# %% mistake: self-weighted-apart
# - total / count
# + H + heard / degree.clamp(min=1)

# %% mistake: self-weighted-apart
# - total / count
# + H + heard / count

# %% mistake: fixed-divisor cost=0.5
# Every node divides by the same number. Each has its own count of neighbours.
# - total / count
# + total / 9

# %% mistake: fixed-divisor
# - total / count
# + total / len(A)

# %% mistake: self-counted-twice cost=0.3
# The node itself is counted once too often, in the sum or in the divisor.
# - degree = A.sum
# + own_weight += 1
# + degree = A.sum

# %% mistake: self-counted-twice
# - degree + own_weight
# + degree + own_weight + 1

# {% if own_weight != 1 %}
# %% mistake: own-weight-in-part cost=0.3
# The node's own weight is in the sum or in the divisor, but not in both.
# - degree + own_weight
# + degree + 1

# %% mistake: own-weight-in-part
# - own_weight * H
# + H
# {% endif %}

# %% mistake: loops-pile-up cost=0.35
# Self-loops are added to A again in every layer.
# - total / count
# + total / count
# + own_weight, count = own_weight + 1, count + 1

# %% mistake: elementwise-power cost=0.45
# `**` raises each entry to a power. Repeating a layer needs the power of the matrix.
# - for _ in range(num_layers):
# + A, own_weight, count = (A / count).pow_(num_layers), (own_weight / count) ** num_layers, 1
# + A.fill_diagonal_(0)
# + for _ in range(1):

# %% mistake: divided-once cost=0.5
# The sums are divided once, outside the loop. Every layer takes a mean.
# - total / count
# + total
# - return H
# + return H / count

# %% mistake: divided-once
# - for _ in
# + count = torch.ones(len(A), 1)
# + for _ in
# - H = total / count
# + H, count = total, A @ count + own_weight * count
# - return H
# + return H / count

# %% mistake: own-row-stale cost=0.35
# Every layer mixes in the node's original row, not its current one.
# - for _ in
# + first = H
# + for _ in
# - own_weight * H
# + own_weight * first

# %% mistake: isolated-node-zeroed cost=0.2
# An isolated node loses its value. The mean over itself alone is its own row.
# - H = total
# + total = total * A.any(1, keepdim=True)
# + H = total


# %% mistake: updated-in-turn cost=0.35
# Nodes are updated one after another, so later ones read new values. All read the previous layer.
# - total / count
# + in_turn((A + own_weight * torch.eye(len(A))) / count, H)
def in_turn(shares, H):
    shares, rows = shares.numpy(), H.numpy()
    for v in range(len(rows)):
        rows[v] = shares[v] @ rows
    return H


# %% mistake: matrix-squared cost=0.35
# The matrix is multiplied by itself in each round, so the number of layers doubles.
# - range(num_layers)
# + range(2 ** min(num_layers, 10))

# %% mistake: matrix-squared
# - range(num_layers)
# + range(2 ** min(num_layers, 10) // 2)

# %% mistake: squeezed cost=0.1
# An axis of length one is squeezed away. The result is a matrix, also for one node or one column.
# - return H
# + return H.squeeze()

# %% mistake: squeezed
# - return H
# + return H.squeeze(0)

# %% mistake: product-reversed cost=0.5
# The graph multiplies from the right. Nodes are rows, so it acts from the left.
# - A @ H
# + H @ A

# %% mistake: elementwise cost=0.55
# `*` multiplies entry by entry, where a matrix product is needed.
# - A @ H
# + A * H


# %% right: matrix-power
def blur(A, H, num_layers):
    own_weight = 1  # {{ own_weight }}
    looped = A + own_weight * torch.eye(len(A))
    return torch.linalg.matrix_power(looped / looped.sum(1)[:, None], num_layers) @ H


# %% right: numpy-loops
import numpy as np


def blur(A, H, num_layers):
    own_weight = 1  # {{ own_weight }}
    groups = [[v] * own_weight + [*np.flatnonzero(row)] for v, row in enumerate(A.numpy())]
    rows = H.double().numpy()
    for _ in range(num_layers):
        rows = np.array([rows[group].mean(0) for group in groups])
    return rows


# %% right: scatter
def blur(A, H, num_layers):
    own_weight = 1  # {{ own_weight }}
    loops = torch.arange(len(A)).repeat(2, own_weight - 1)
    to, source = torch.cat([A.nonzero().T, loops], dim=1)
    for _ in range(num_layers):
        H = H.scatter_reduce(0, to[:, None].expand(-1, H.shape[1]), H[source], "mean")
    return H

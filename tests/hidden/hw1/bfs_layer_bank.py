import torch


def degree(A):
    return A.sum(1, keepdim=True)


# %% mistake: forgets-reached cost=0.5
# Only the neighbours are looked at, so a node that was reached can drop back to 0.
# - torch.maximum(h, spread)
# + spread
# %% mistake: forgets-reached
# - torch.maximum(h, spread)
# + torch.where(degree(A) == 0, h, spread)

# %% mistake: sum-not-max cost=0.5
# Reached neighbours are counted, so values grow beyond 1. A node is reached or it is not.
# - (count > 0).float()
# + count
# - torch.maximum(h, spread)
# + h + spread
# %% mistake: sum-not-max
# - (count > 0).float()
# + count
# %% mistake: sum-not-max
# - torch.maximum(h, spread)
# + h + spread

# %% mistake: column-lost cost=0.2
# The values are right, but the shape is not: like h, the result is a column, (n, 1).
# - return reached
# + reached = reached.flatten()
# + return reached
# %% mistake: column-lost
# - return reached
# + reached = reached.t()
# + return reached

# %% mistake: mean-not-max cost=0.6
# A mean dilutes the signal to fractions. One reached neighbour is enough for a full 1.
# - (count > 0).float()
# + count / degree(A).clamp(min=1)
# %% mistake: mean-not-max
# - (count > 0).float()
# + count / degree(A)
# %% mistake: mean-not-max
# - (count > 0).float()
# + count
# - torch.maximum(h, spread)
# + (h + spread) / (degree(A) + 1)

# %% mistake: threshold-too-high cost=0.35
# The threshold asks for more than one reached node nearby, but one is enough.
# - (count > 0).float()
# + (count > 1).float()
# %% mistake: threshold-too-high
# - torch.maximum(h, spread)
# + h + count > 1
# %% mistake: threshold-too-high
# - (count > 0).float()
# + (count / degree(A) > 0.5).float()
# %% mistake: threshold-too-high
# - (count > 0).float()
# + (count / degree(A) >= 0.5).float()
# %% mistake: threshold-too-high
# - (count > 0).float()
# + (count / degree(A) >= 0.1).float()

# %% mistake: exactly-one-neighbour cost=0.35
# The test is for exactly one reached node nearby, but there can be several.
# - (count > 0).float()
# + (count == 1).float()
# %% mistake: exactly-one-neighbour
# - torch.maximum(h, spread)
# + h + count == 1

# %% mistake: and-not-or cost=0.6
# A node has to be reached and to have a reached neighbour. Either one should be enough.
# - torch.maximum(h, spread)
# + torch.minimum(h, spread)
# %% mistake: and-not-or
# - torch.maximum(h, spread)
# + h * (count == degree(A))

# %% mistake: too-many-hops cost=0.5
# One call goes more than one hop.
# - A @ h
# + A @ (h + A @ h)
# %% mistake: too-many-hops
# - A @ h
# + A @ A @ h
# %% mistake: too-many-hops
# - A @ h
# + (A + torch.eye(len(A))).double().matrix_power(40) @ h.double()

# %% mistake: elementwise-product cost=0.6
# `*` multiplies entry by entry and broadcasts to (n, n). To gather takes a matrix product.
# - A @ h
# + A * h
# %% mistake: elementwise-product
# - A @ h
# + (A + torch.eye(len(A))) * h
# - torch.maximum(h, spread)
# + spread

# %% mistake: broadcast-to-matrix cost=0.3
# A result of shape (n,) meets h of shape (n, 1), and broadcasting makes an (n, n) matrix.
# - A @ h
# + (A @ h).flatten()

# %% mistake: frontier-only cost=0.5
# Only the newly reached nodes are returned. Those reached earlier must stay at 1.
# - torch.maximum(h, spread)
# + spread * (1 - h)

# %% mistake: max-gives-a-pair cost=0.25
# With `dim`, max returns both the values and their positions. Take its `.values`.
# - torch.maximum(h, spread)
# + torch.maximum(h, (A * h.T).max(dim=1, keepdim=True))
# %% mistake: max-gives-a-pair
# - torch.maximum(h, spread)
# + torch.max(h, (A * h.T).max(dim=1, keepdim=True))
# %% mistake: max-gives-a-pair
# - torch.maximum(h, spread)
# + (A * h.T).max(dim=1).unsqueeze(1)
# %% mistake: max-gives-a-pair
# - torch.maximum(h, spread)
# + (A * h.T).max(dim=1).reshape(-1, 1)
# %% mistake: max-gives-a-pair
# - torch.maximum(h, spread)
# + (A * h.T).max(dim=1).view(-1, 1)
# %% mistake: max-gives-a-pair
# - torch.maximum(h, spread)
# + (A * h.T).max(dim=1, keepdim=True).float()
# %% mistake: max-gives-a-pair
# - torch.maximum(h, spread)
# + (A * h.T).max(dim=1)[:, None]

# %% mistake: python-logic-on-tensors cost=0.3
# `or`, `and`, `if` and Python's own `max` need a single value. Tensors have `|`, `&` and `torch.maximum`.
# - torch.maximum(h, spread)
# + h or spread

# %% mistake: bitwise-on-floats cost=0.25
# `|` and `&` need booleans on both sides. Compare first, as in `h > 0`, and mind the brackets.
# - torch.maximum(h, spread)
# + h | (spread > 0)
# %% mistake: bitwise-on-floats
# - torch.maximum(h, spread)
# + h > 0 | spread

# %% mistake: maximum-with-a-number cost=0.25
# torch.minimum and torch.maximum take two tensors. To cap at a number, use `clamp`.
# - torch.maximum(h, spread)
# + torch.minimum(h + count, 1)
# %% mistake: maximum-with-a-number
# - torch.maximum(h, spread)
# + torch.minimum(h + count, 1.0)

# %% mistake: exclusive-or cost=0.4
# A node that is reached and also has a reached neighbour is switched off.
# - torch.maximum(h, spread)
# + (h != spread).float()

# %% mistake: everything-reached cost=0.8
# Every node comes out as reached. Does the comparison also let 0 through?
# - (count > 0).float()
# + (count >= 0).float()

# %% mistake: neighbours-not-checked cost=0.8
# Any node with a neighbour is marked, whether or not that neighbour was reached.
# - A @ h
# + degree(A)

# %% mistake: nothing-spreads cost=1
# h comes back unchanged. In A * h, broadcasting pairs a row with its own node, not its neighbours.
# - A @ h
# + (A * h).amax(dim=1, keepdim=True)

# %% mistake: single-source cost=0.5
# Only one of the reached nodes spreads. There can be several.
# - A @ h
# + A[h.argmax(), :, None] * h.max()
# %% mistake: single-source
# - A @ h
# + A[h.argmax(), :, None]
# %% mistake: single-source
# - A @ h
# + A[h.nonzero()[0, 0], :, None]

# %% mistake: isolated-node cost=0.2
# It goes wrong at an isolated node, which has no neighbours and should keep its value.
# - A @ h
# + torch.stack([h[row > 0].max() for row in A])[:, None]
# %% mistake: isolated-node
# - torch.maximum(h, spread)
# + torch.maximum(spread, h) * (degree(A) > 0)
# %% mistake: isolated-node
# - (count > 0).float()
# + (count / degree(A)).ceil()

# %% mistake: soft-threshold cost=0.5
# A smooth function only approaches 0 and 1. The result has to be exactly one or the other.
# - torch.maximum(h, spread)
# + torch.sigmoid(h + count)
# %% mistake: soft-threshold
# - torch.maximum(h, spread)
# + torch.tanh(h + count)

# %% mistake: clamped-from-below cost=0.4
# The values are clamped from below, where they need a cap from above.
# - torch.maximum(h, spread)
# + (h + count).clamp(min=1)

# %% mistake: inverted cost=0.4
# The result marks the nodes that are not reached.
# - return reached
# + reached = 1 - reached.float()
# + return reached


# %% mistake: updated-in-place cost=0.35
# h is overwritten during the loop, so the search runs several hops in one call.
def bfs_layer(A, h):
    for node, row in enumerate(A):
        h[node] = max(h[node], (row @ h).clamp(max=1))
    return h


# %% mistake: updated-in-place
def bfs_layer(A, h):
    for node, row in enumerate(A):
        if h[node]:
            h[row > 0] = 1
    return h


# %% right: clamp
def bfs_layer(A, h):
    return (h + A @ h).clamp(max=1)


# %% right: max-aggregation
def bfs_layer(A, h):
    return torch.maximum(h, (A * h.T).max(dim=1, keepdim=True).values)


# %% right: numpy-booleans
def bfs_layer(A, h):
    reached = h.numpy()[:, 0] > 0
    return (reached | A.numpy()[reached].any(axis=0))[:, None]


# %% right: loop-over-sources
def bfs_layer(A, h):
    out = h.clone()
    for node in h.flatten().nonzero().flatten().tolist():
        out[A[node] == 1] = 1
    return out.long()

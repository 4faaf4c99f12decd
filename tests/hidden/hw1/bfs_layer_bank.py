import torch


def looped(A):
    return A + torch.eye(len(A))


# %% mistake: forgets-reached
# Only the neighbours are looked at, so a node that was reached can drop back to 0.
def bfs_layer(A, h):
    return A @ h > 0


# %% mistake: sum-not-max
# Reached neighbours are counted, so values grow beyond 1. A node is reached or it is not.
def bfs_layer(A, h):
    return h + A @ h


# %% mistake: sum-not-max
def bfs_layer(A, h):
    return torch.maximum(h, A @ h)


# %% mistake: sum-not-max
def bfs_layer(A, h):
    return h + (A @ h > 0)


# %% mistake: bare-product
# A times h only counts reached neighbours: the node's own state and the cap at 1 are missing.
def bfs_layer(A, h):
    return A @ h


# %% mistake: mean-not-max
# A mean dilutes the signal to fractions. One reached neighbour is enough for a full 1.
def bfs_layer(A, h):
    return looped(A) @ h / looped(A).sum(1, keepdim=True)


# %% mistake: mean-not-max
def bfs_layer(A, h):
    return torch.maximum(h, A @ h / A.sum(1, keepdim=True).clamp(min=1))


# %% mistake: mean-not-max
def bfs_layer(A, h):
    return torch.maximum(h, A @ h / A.sum(1, keepdim=True))


# %% mistake: mean-not-max
def bfs_layer(A, h):
    return A @ h / A.sum(1, keepdim=True).clamp(min=1)


# %% mistake: frontier-only
# Only the newly reached nodes are returned. Those reached earlier must stay at 1.
def bfs_layer(A, h):
    return (A @ h > 0) & (h == 0)


# %% mistake: exclusive-or
# A node that is reached and also has a reached neighbour is switched off.
def bfs_layer(A, h):
    return (A @ h > 0) ^ (h > 0)


# %% mistake: and-not-or
# A node has to be reached and to have a reached neighbour. Either one should be enough.
def bfs_layer(A, h):
    return (A @ h > 0) & (h > 0)


# %% mistake: and-not-or
def bfs_layer(A, h):
    return looped(A) @ h == looped(A).sum(1, keepdim=True)


# %% mistake: threshold-too-high
# The threshold asks for more than one reached node nearby, but one is enough.
def bfs_layer(A, h):
    return h + A @ h > 1


# %% mistake: threshold-too-high
def bfs_layer(A, h):
    return (h > 0) | (A @ h > 1)


# %% mistake: threshold-too-high
def bfs_layer(A, h):
    return (h > 0) | (A @ h / A.sum(1, keepdim=True) > 0.5)


# %% mistake: threshold-too-high
def bfs_layer(A, h):
    return (h > 0) | (A @ h / A.sum(1, keepdim=True) >= 0.5)


# %% mistake: exactly-one-neighbour
# The test is for exactly one reached node nearby, but there can be several.
def bfs_layer(A, h):
    return (h > 0) | (A @ h == 1)


# %% mistake: exactly-one-neighbour
def bfs_layer(A, h):
    return h + A @ h == 1


# %% mistake: everything-reached
# Every node comes out as reached. Does the comparison also let 0 through?
def bfs_layer(A, h):
    return h + A @ h >= 0


# %% mistake: neighbours-not-checked
# Any node with a neighbour is marked, whether or not that neighbour was reached.
def bfs_layer(A, h):
    return (h > 0) | (A.sum(1, keepdim=True) > 0)


# %% mistake: nothing-spreads
# h comes back unchanged. In A * h, broadcasting pairs a row with its own node, not its neighbours.
def bfs_layer(A, h):
    return torch.maximum(h, (A * h).amax(dim=1, keepdim=True))


# %% mistake: elementwise-product
# `*` multiplies entry by entry and broadcasts to (n, n). To gather takes a matrix product.
def bfs_layer(A, h):
    return h + A * h > 0


# %% mistake: elementwise-product
def bfs_layer(A, h):
    return looped(A) * h > 0


# %% mistake: column-lost
# The values are right, but the shape is not: like h, the result is a column, (n, 1).
def bfs_layer(A, h):
    return (h + A @ h > 0).flatten()


# %% mistake: column-lost
def bfs_layer(A, h):
    return (h + A @ h > 0).T


# %% mistake: broadcast-to-matrix
# A result of shape (n,) meets h of shape (n, 1), and broadcasting makes an (n, n) matrix.
def bfs_layer(A, h):
    return torch.maximum(h, (A * h.T).amax(dim=1))


# %% mistake: too-many-hops
# One call goes more than one hop.
def bfs_layer(A, h):
    return looped(A) @ (looped(A) @ h) > 0


# %% mistake: too-many-hops
def bfs_layer(A, h):
    return h + A @ (A @ h) > 0


# %% mistake: too-many-hops
def bfs_layer(A, h):
    for _ in range(min(len(A), 40)):
        h = (h + A @ h > 0).float()
    return h


# %% mistake: updated-in-place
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


# %% mistake: single-source
# Only one of the reached nodes spreads. There can be several.
def bfs_layer(A, h):
    return torch.maximum(h, A[h.argmax(), :, None] * h.max())


# %% mistake: single-source
def bfs_layer(A, h):
    return torch.maximum(h, A[h.argmax(), :, None])


# %% mistake: single-source
def bfs_layer(A, h):
    return torch.maximum(h, A[h.nonzero()[0, 0], :, None])


# %% mistake: isolated-node
# It goes wrong at an isolated node, which has no neighbours and should keep its value.
def bfs_layer(A, h):
    return torch.stack([torch.maximum(h[i], h[row > 0].max()) for i, row in enumerate(A)])


# %% mistake: isolated-node
def bfs_layer(A, h):
    return h + A @ h / A.sum(1, keepdim=True) > 0


# %% mistake: isolated-node
def bfs_layer(A, h):
    return torch.maximum(h, (A @ h / A.sum(1, keepdim=True)).ceil())


# %% mistake: soft-threshold
# A smooth function only approaches 0 and 1. The result has to be exactly one or the other.
def bfs_layer(A, h):
    return torch.sigmoid(h + A @ h)


# %% mistake: soft-threshold
def bfs_layer(A, h):
    return torch.tanh(h + A @ h)


# %% mistake: clamped-from-below
# The values are clamped from below, where they need a cap from above.
def bfs_layer(A, h):
    return (h + A @ h).clamp(min=1)


# %% mistake: inverted
# The result marks the nodes that are not reached.
def bfs_layer(A, h):
    return h + A @ h == 0


# %% mistake: threshold-too-high
def bfs_layer(A, h):
    return (h > 0) | (A @ h / A.sum(1, keepdim=True) >= 0.1)


# %% mistake: forgets-reached
def bfs_layer(A, h):
    return (A @ h > 0) | (h > 0) & (A.sum(1, keepdim=True) == 0)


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

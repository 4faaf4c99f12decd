import torch

SLOPE = 0  # {{ slope }}

# %% mistake: nan-when-isolated cost=0.2
# An isolated node's mean is 0 / 0. It should be zero.
# - .clamp(min=1)
# +

# %% mistake: sum-not-mean cost=0.45
# The neighbours are added up, but not divided by their number.
# - total / count
# + total

# %% mistake: self-in-mean cost=0.35
# A node counts as its own neighbour. Its own row should enter through B alone.
# - total = A @ H
# + total = A @ H + H
# - count = degree
# + degree = degree + 1
# + count = degree

# %% mistake: last-relu-missing cost=0.2
# The last layer has no activation. Here every layer has one.
# - return H
# + return Z

# %% mistake: no-activation cost=0.35
# There is no activation, so the layers add up to one linear map.
# - H = activation(Z)
# + H = Z

# %% mistake: weights-swapped cost=0.25
# W and B have changed places. W is for the neighbours' mean, B for the node itself.
# - for W, B in
# + for B, W in

# %% mistake: own-term-missing cost=0.45
# A node's own row is left out: the term with B is missing.
# - heard + own
# + heard

# %% mistake: degree-on-wrong-axis cost=0.3
# The degrees have shape (n,), so they divide the columns, not the rows.
# - , keepdim=True
# +

# %% mistake: degree-padded cost=0.25
# Something is added to every degree, which changes the mean of nodes that do have neighbours.
# - .clamp(min=1)
# +  + 1

# %% mistake: relu-misplaced cost=0.3
# The activation should be applied to the sum of the two terms, and to nothing else.
# - heard + own
# + activation(heard) + own
# - H = activation(Z)
# + H = Z

# %% mistake: self-in-mean
# - total = A @ H
# + total = A @ H + H

# %% mistake: degree-padded
# - .clamp(min=1)
# +  + 1e-2

# %% mistake: degree-padded
# - .clamp(min=1)
# +  + 1e-3

# %% mistake: relu-misplaced
# - heard + own
# + activation(heard) + activation(own)
# - H = activation(Z)
# + H = Z

# %% mistake: relu-misplaced
# - heard + own
# + heard + activation(own)
# - H = activation(Z)
# + H = Z

# %% mistake: relu-misplaced
# - total = A
# + H = activation(H)
# + total = A
# - H = activation(Z)
# + H = Z

# %% mistake: relu-only-at-the-end cost=0.3
# The activation is applied once, after the loop. It belongs to every layer.
# - H = activation(Z)
# + H = Z
# - return H
# + return activation(H)

# %% mistake: stale-input cost=0.4
# A later layer reads the original features. Both of its terms use the previous layer's output.
# - degree = A
# + first = H
# + degree = A
# - A @ H
# + A @ first

# %% mistake: stale-input
# - degree = A
# + first = H
# + degree = A
# - H @ B
# + first @ B

# %% mistake: stale-input
# - degree = A
# + first = H
# + degree = A
# - total = A
# + H = first
# + total = A

# %% mistake: sender-degree cost=0.35
# Each message is divided by its sender's degree. A mean divides by the receiver's.
# - A @ H
# + (A / count.t()) @ H
# - total / count
# + total / 1

# %% mistake: symmetric-normalisation cost=0.4
# That is the GCN's normalisation, by both ends' degrees. A mean uses the receiver's only.
# - A @ H
# + (A / count.sqrt().t()) @ H
# - total / count
# + total / count.sqrt()

# %% mistake: weights-transposed cost=0.3
# A weight is transposed, or multiplies from the left. Both are (d_in, d_out), and nodes are rows.
# - M @ W
# + M @ W.T
# - H @ B
# + H @ B.T

# %% mistake: weights-transposed
# - M @ W
# + W @ M
# - H @ B
# + B @ H

# %% mistake: weights-transposed
# - M @ W
# + M @ W.T

# %% mistake: weights-transposed
# - H @ B
# + H @ B.T

# %% mistake: divided-by-n cost=0.4
# The sum is divided by the number of nodes, not by each node's own degree.
# - total / count
# + total / len(A)

# %% mistake: layers-skipped cost=0.4
# Not every layer is applied. Check the loop's range, and where `return` stands.
# - in layers:
# + in layers[:1]:

# %% mistake: layers-skipped
# - in layers:
# + in layers[:-1]:

# %% mistake: layers-skipped
# - in layers:
# + in layers[1:]:

# %% mistake: layers-skipped
# - in layers:
# + in layers[:2]:

# %% mistake: isolated-node-skipped cost=0.2
# An isolated node's whole row is zeroed or left alone. Only its mean is zero: its own term still goes through the layer.
# - activation(Z)
# + activation(Z) * A.any(1, keepdim=True)

# %% mistake: isolated-node-skipped
# - activation(Z)
# + torch.where(A.any(1, keepdim=True), activation(Z), H)

# %% mistake: isolated-mean-is-itself cost=0.15
# An isolated node takes its own row as its mean. That mean should be zero.
# - heard =
# + M = torch.where(A.any(1, keepdim=True), M, H)
# + heard =

# %% mistake: other-activation cost=0.25
# The activation is not the one that the docstring gives.
# - torch.nn.LeakyReLU(slope)
# + torch.tanh

# %% mistake: other-activation
# - torch.nn.LeakyReLU(slope)
# + torch.sigmoid

# %% mistake: other-activation
# - LeakyReLU(slope)
# + LeakyReLU()

# %% mistake: mean-for-both cost=0.4
# B multiplies the neighbours' mean. It should multiply the node's own row.
# - H @ B
# + M @ B

# %% mistake: one-weight-for-both cost=0.4
# The two terms do not each get their own matrix.
# - H @ B
# + H @ W

# %% mistake: one-weight-for-both
# - M @ W
# + M @ B

# %% mistake: one-weight-for-both
# - H @ B
# + H

# %% mistake: one-weight-for-both
# - M @ W
# + M

# %% mistake: neighbours-missing cost=0.8
# The neighbours' mean does not reach the output.
# - heard + own
# + own

# %% mistake: neighbours-missing
# - M @ W
# + H @ W

# %% mistake: b-as-bias cost=0.5
# B is added like a bias. It is a matrix that multiplies the node's own row.
# - H @ B
# + B

# %% mistake: elementwise cost=0.55
# `*` multiplies entry by entry, where a matrix product is needed.
# - M @ W
# + M * W
# - H @ B
# + H * B

# %% mistake: elementwise
# - A @ H
# + A * H

# %% mistake: wrong-layers-weights cost=0.35
# The pairs of weights are not used in order, one for each layer.
# - in layers:
# + in layers[::-1]:

# %% mistake: wrong-layers-weights
# - in layers:
# + in layers[:1] * len(layers):

# %% mistake: residual-added cost=0.35
# The input is added to a layer's output. This layer has no skip connection besides B.
# - activation(Z)
# + H + activation(Z)

# %% mistake: pooled cost=0.35
# The nodes' rows are pooled into one. This function returns a row per node.
# - return H
# + return H.sum(0)

# %% mistake: pooled
# - return H
# + return H.mean(0)


# %% mistake: updated-in-turn cost=0.35
# Nodes are updated one after another, so later ones read new values. All read the previous layer.
def mean_gnn(A, H, layers):
    share = A / A.sum(1, keepdim=True).clamp(min=1)
    for W, B in layers:
        for v in range(len(A)):
            H[v] = torch.nn.functional.leaky_relu(share[v] @ H @ W + H[v] @ B, SLOPE)
    return H


# %% mistake: squeezed cost=0.1
# An axis of length one is squeezed away. The result is a matrix, also for one node or one column.
# - return H
# + return H.squeeze()

# %% mistake: squeezed
# - return H
# + return H.squeeze(-1)

# %% mistake: squeezed
# - return H
# + return H.squeeze(0)

# %% mistake: python-max cost=0.25
# Python's `max` and `if` take one number, not a whole tensor. `clamp` and `torch.where` work entry by entry.
# - degree.clamp(min=1)
# + max(degree, 1)

# %% mistake: activation-not-called cost=0.3
# `nn.ReLU` and its kin are classes: given a tensor, they build a module and compute nothing. Call the module, or use a function.
# - activation(Z)
# + torch.nn.ReLU(Z)


# %% right: loops
def mean_gnn(A, H, layers):
    around = [torch.where(row)[0] for row in A]
    for W, B in layers:
        means = [H[nodes].mean(0) if len(nodes) else 0 * H[0] for nodes in around]
        H = torch.stack([W.T @ m + B.T @ h for m, h in zip(means, H, strict=True)])
        H = H.clamp(min=0) + SLOPE * H.clamp(max=0)
    return H


# %% right: numpy-float64
import numpy as np


def mean_gnn(A, H, layers):
    P, X = A.numpy().astype(float), H.numpy()
    np.divide(P, P.sum(1)[:, None], out=P, where=P > 0)
    for pair in layers:
        X = np.hstack([P @ X, X]) @ np.vstack(pair)
        X = np.maximum(X, SLOPE * X)
    return X


# %% right: sparse-recursive
def mean_gnn(A, H, layers):
    if not layers:
        return H
    W, B = layers.pop(0)
    heard = torch.nan_to_num(torch.sparse.mm(A.to_sparse(), H @ W) / A.sum(1)[:, None])
    return mean_gnn(A, torch.nn.functional.leaky_relu_(heard + H @ B, SLOPE), layers)


# %% right: tiny-epsilon
# - .clamp(min=1)
# +  + 1e-5

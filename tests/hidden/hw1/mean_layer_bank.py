import torch


def degree(A):
    return A.sum(1, keepdim=True)


def looped(A):
    return A + torch.eye(len(A))


def mean(A, H):
    return (A @ H) / degree(A)


# %% mistake: sum-not-mean
# The neighbours are added up, but not divided by their number.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * (A @ H) + B * H


# %% mistake: column-mean
# Each message is divided by its sender's degree. A mean divides by the receiver's.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((A / A.sum(0)) @ H) + B * H


# %% mistake: degree-on-wrong-axis
# The degrees have shape (n,), so they divide the columns of the result, not its rows.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((A @ H) / A.sum(1)) + B * H


# %% mistake: self-in-mean
# A node counts as its own neighbour, so its own row enters twice.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((looped(A) @ H) / looped(A).sum(1, keepdim=True)) + B * H


# %% mistake: self-in-mean
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((looped(A) @ H) / degree(A)) + B * H


# %% mistake: degree-off-by-one
# The sum is divided by one more than the number of neighbours.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((A @ H) / (degree(A) + 1)) + B * H


# %% mistake: divided-by-n
# The sum is divided by a number for the whole graph, not by each node's own degree.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((A @ H) / len(A)) + B * H


# %% mistake: divided-by-n
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((A @ H) / (len(A) - 1)) + B * H


# %% mistake: divided-by-n
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((A @ H) / A.sum()) + B * H


# %% mistake: divided-by-n
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((A @ H) / (A.sum() / 2)) + B * H


# %% mistake: divided-by-n
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((A @ H) / degree(A).mean()) + B * H


# %% mistake: divided-by-n
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((A @ H) / degree(A).max()) + B * H


# %% mistake: divided-by-width
# The sum is divided by the number of features, not by the number of neighbours.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((A @ H) / H.shape[1]) + B * H


# %% mistake: symmetric-normalisation
# That is the GCN's normalisation, by both ends' degrees. A mean uses the receiver's only.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((A / degree(A).sqrt() / degree(A).sqrt().T) @ H) + B * H


# %% mistake: wrong-power-of-degree
# The degree enters with the wrong power: a mean divides by it exactly once.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((A @ H) / degree(A).sqrt()) + B * H


# %% mistake: wrong-power-of-degree
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((A @ H) / degree(A) ** 2) + B * H


# %% mistake: wrong-power-of-degree
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((A / degree(A) / degree(A).T) @ H) + B * H


# %% mistake: degree-not-inverted
# The sum is multiplied by the degree, where a mean divides by it.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * (degree(A) * (A @ H)) + B * H


# %% mistake: elementwise-product
# `*` multiplies entry by entry. To gather from neighbours takes a matrix product.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((A * H) / degree(A)) + B * H


# %% mistake: elementwise-product
def mean_layer(A, H, W=1.0, B=1.0):
    return W * (torch.diag(1 / A.sum(1)) * (A @ H)) + B * H


# %% mistake: elementwise-inverse
# `1 / D` inverts the zeros off the diagonal too. Invert the degrees before forming D.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((1 / torch.diag(A.sum(1))) @ A @ H) + B * H


# %% mistake: product-order
# H is multiplied by A from the wrong side, which mixes features and not nodes.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((H @ A) / degree(A)) + B * H


# %% mistake: adjacency-forgotten
# H is divided by the degrees, but nothing is gathered from the neighbours.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * (H / degree(A)) + B * H


# %% mistake: max-not-mean
# The neighbours' maximum is taken, not their mean.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * (torch.stack([H[row > 0].amax(0) for row in A])) + B * H


# %% mistake: mean-over-all-nodes
# The mean is taken over all nodes, not over each node's neighbours.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * (H.mean(0, keepdim=True).expand_as(H)) + B * H


# %% mistake: mean-over-features
# The mean runs over the features too, so every column gets the same value.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * (mean(A, H).mean(1, keepdim=True)) + B * H


# %% mistake: two-hops
# Messages travel two hops. One layer gathers from direct neighbours only.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * (mean(A, mean(A, H))) + B * H


# %% mistake: two-hops
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((A @ A @ H) / degree(A)) + B * H


# %% mistake: floor-division
# `//` rounds down. A mean needs true division.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((A @ H) // degree(A)) + B * H


# %% mistake: large-epsilon
# The number added to the degrees, against a division by zero, is large enough to change the mean.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((A @ H) / (degree(A) + 1e-2)) + B * H


# %% mistake: large-epsilon
def mean_layer(A, H, W=1.0, B=1.0):
    return W * ((A @ H) / (degree(A) + 1e-3)) + B * H


# %% mistake: own-term-missing
# The node's own row, the term with B, is missing.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * mean(A, H)


# %% mistake: neighbour-term-missing
# Only the node's own row is used; the neighbours never enter. (`*` of a diagonal matrix and A is all zeros.)
def mean_layer(A, H, W=1.0, B=1.0):
    return B * H


# %% mistake: weights-swapped
# W and B are swapped: W weighs the neighbours, and B the node itself.
def mean_layer(A, H, W=1.0, B=1.0):
    return B * mean(A, H) + W * H


# %% mistake: weight-ignored
# W or B is not used, so the result is right only while they are 1.
def mean_layer(A, H, W=1.0, B=1.0):
    return mean(A, H) + H


# %% mistake: weight-ignored
def mean_layer(A, H, W=1.0, B=1.0):
    return mean(A, H) + B * H


# %% mistake: weight-ignored
def mean_layer(A, H, W=1.0, B=1.0):
    return W * mean(A, H) + H


# %% mistake: weight-on-both-terms
# One weight multiplies both terms. Each term has its own.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * (mean(A, H) + B * H)


# %% mistake: weight-on-both-terms
def mean_layer(A, H, W=1.0, B=1.0):
    return W * (mean(A, H) + H)


# %% mistake: weight-on-both-terms
def mean_layer(A, H, W=1.0, B=1.0):
    return B * (W * mean(A, H) + H)


# %% mistake: weight-on-both-terms
def mean_layer(A, H, W=1.0, B=1.0):
    return B * (mean(A, H) + H)


# %% mistake: b-as-bias
# B is added as a constant, but here it multiplies the node's own row.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * mean(A, H) + B


# %% mistake: b-as-bias
def mean_layer(A, H, W=1.0, B=1.0):
    return W * mean(A, H) + B + H


# %% mistake: own-term-divided
# The node's own row is divided by the degree too.
def mean_layer(A, H, W=1.0, B=1.0):
    return (W * A @ H + B * H) / degree(A)


# %% mistake: own-term-aggregated
# B multiplies something gathered from the neighbours, not the node's own row.
def mean_layer(A, H, W=1.0, B=1.0):
    return (W + B) * mean(A, H)


# %% mistake: own-term-aggregated
def mean_layer(A, H, W=1.0, B=1.0):
    return W * mean(A, H) + B * (A @ H)


# %% mistake: wrong-sign
# One term is subtracted, where the two should be added.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * mean(A, H) - B * H


# %% mistake: wrong-sign
def mean_layer(A, H, W=1.0, B=1.0):
    return B * H - W * mean(A, H)


# %% mistake: terms-multiplied
# The two terms are multiplied, where they should be added.
def mean_layer(A, H, W=1.0, B=1.0):
    return W * mean(A, H) * B * H


# %% mistake: terms-averaged
# The two terms are averaged; this layer only adds them.
def mean_layer(A, H, W=1.0, B=1.0):
    return (W * mean(A, H) + B * H) / 2


# %% mistake: activation
# An activation is applied. This layer has none, so negative values stay.
def mean_layer(A, H, W=1.0, B=1.0):
    return torch.relu(W * mean(A, H) + B * H)


# %% mistake: activation
def mean_layer(A, H, W=1.0, B=1.0):
    return torch.tanh(W * mean(A, H) + B * H)


# %% mistake: activation
def mean_layer(A, H, W=1.0, B=1.0):
    return torch.sigmoid(W * mean(A, H) + B * H)


# %% mistake: zero-weight-replaced
# A weight of 0 is treated as if it had been left out.
def mean_layer(A, H, W=1.0, B=1.0):
    return (W or 1.0) * mean(A, H) + (B or 1.0) * H


# %% mistake: defaults-changed
# The default values of W and B are not those of the stub.
def mean_layer(A, H, W=1.0, B=0.0):
    return W * mean(A, H) + B * H


# %% mistake: updated-in-place
# Rows are overwritten while later nodes still need their old values.
def mean_layer(A, H, W=1.0, B=1.0):
    for i, row in enumerate(A):
        H[i] = W * H[row > 0].mean(0) + B * H[i]
    return H


# %% mistake: squeezed
# With one feature, the result loses its second axis. It has the shape of H.
def mean_layer(A, H, W=1.0, B=1.0):
    return (W * mean(A, H) + B * H).squeeze()


# %% right: diagonal-matrix
def mean_layer(A, H, W=1.0, B=1.0):
    return W * torch.diag(1 / A.sum(dim=1)) @ A @ H + B * H


# %% right: numpy-float64
import numpy as np


def mean_layer(A, H, W=1.0, B=1.0):
    A, H = np.asarray(A), np.asarray(H, dtype=np.float64)
    return W * (A @ H) / A.sum(axis=1)[:, None] + B * H


# %% right: loop-over-nodes
def mean_layer(A, H, W=1.0, B=1.0):
    return torch.stack([W * H[row.bool()].mean(0) + B * own for row, own in zip(A, H, strict=True)])


# %% right: edge-list
def mean_layer(adjacency, features, w=1.0, b=1.0):
    receiver, sender = adjacency.nonzero().T
    total = torch.zeros_like(features).index_add_(0, receiver, features[sender])
    return w * total / receiver.bincount(minlength=len(features))[:, None] + b * features

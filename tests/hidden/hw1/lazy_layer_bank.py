import torch


def degree(A):
    return A.sum(1, keepdim=True)


def looped(A):
    return A + torch.eye(len(A))


def mean(A, H):
    return (A @ H) / degree(A)


# %% mistake: sum-not-mean
# The neighbours are added up, but not divided by their number.
def lazy_layer(A, H):
    return H / 2 + (A @ H) / 2


# %% mistake: column-mean
# Each message is divided by its sender's degree. A mean divides by the receiver's.
def lazy_layer(A, H):
    return H / 2 + ((A / A.sum(0)) @ H) / 2


# %% mistake: degree-on-wrong-axis
# The degrees have shape (n,), so they divide the columns of the result, not its rows.
def lazy_layer(A, H):
    return H / 2 + ((A @ H) / A.sum(1)) / 2


# %% mistake: self-in-mean
# A node counts as its own neighbour, so its own row enters twice.
def lazy_layer(A, H):
    return H / 2 + ((looped(A) @ H) / looped(A).sum(1, keepdim=True)) / 2


# %% mistake: self-in-mean
def lazy_layer(A, H):
    return H / 2 + ((looped(A) @ H) / degree(A)) / 2


# %% mistake: degree-off-by-one
# The sum is divided by one more than the number of neighbours.
def lazy_layer(A, H):
    return H / 2 + ((A @ H) / (degree(A) + 1)) / 2


# %% mistake: divided-by-n
# The sum is divided by a number for the whole graph, not by each node's own degree.
def lazy_layer(A, H):
    return H / 2 + ((A @ H) / len(A)) / 2


# %% mistake: divided-by-n
def lazy_layer(A, H):
    return H / 2 + ((A @ H) / (len(A) - 1)) / 2


# %% mistake: divided-by-n
def lazy_layer(A, H):
    return H / 2 + ((A @ H) / A.sum()) / 2


# %% mistake: divided-by-n
def lazy_layer(A, H):
    return H / 2 + ((A @ H) / (A.sum() / 2)) / 2


# %% mistake: divided-by-n
def lazy_layer(A, H):
    return H / 2 + ((A @ H) / degree(A).mean()) / 2


# %% mistake: divided-by-n
def lazy_layer(A, H):
    return H / 2 + ((A @ H) / degree(A).max()) / 2


# %% mistake: divided-by-width
# The sum is divided by the number of features, not by the number of neighbours.
def lazy_layer(A, H):
    return H / 2 + ((A @ H) / H.shape[1]) / 2


# %% mistake: symmetric-normalisation
# That is the GCN's normalisation, by both ends' degrees. A mean uses the receiver's only.
def lazy_layer(A, H):
    return H / 2 + ((A / degree(A).sqrt() / degree(A).sqrt().T) @ H) / 2


# %% mistake: wrong-power-of-degree
# The degree enters with the wrong power: a mean divides by it exactly once.
def lazy_layer(A, H):
    return H / 2 + ((A @ H) / degree(A).sqrt()) / 2


# %% mistake: wrong-power-of-degree
def lazy_layer(A, H):
    return H / 2 + ((A @ H) / degree(A) ** 2) / 2


# %% mistake: wrong-power-of-degree
def lazy_layer(A, H):
    return H / 2 + ((A / degree(A) / degree(A).T) @ H) / 2


# %% mistake: degree-not-inverted
# The sum is multiplied by the degree, where a mean divides by it.
def lazy_layer(A, H):
    return H / 2 + (degree(A) * (A @ H)) / 2


# %% mistake: elementwise-product
# `*` multiplies entry by entry. To gather from neighbours takes a matrix product.
def lazy_layer(A, H):
    return H / 2 + ((A * H) / degree(A)) / 2


# %% mistake: elementwise-product
def lazy_layer(A, H):
    return H / 2 + (torch.diag(1 / A.sum(1)) * (A @ H)) / 2


# %% mistake: elementwise-inverse
# `1 / D` inverts the zeros off the diagonal too. Invert the degrees before forming D.
def lazy_layer(A, H):
    return H / 2 + ((1 / torch.diag(A.sum(1))) @ A @ H) / 2


# %% mistake: product-order
# H is multiplied by A from the wrong side, which mixes features and not nodes.
def lazy_layer(A, H):
    return H / 2 + ((H @ A) / degree(A)) / 2


# %% mistake: adjacency-forgotten
# H is divided by the degrees, but nothing is gathered from the neighbours.
def lazy_layer(A, H):
    return H / 2 + (H / degree(A)) / 2


# %% mistake: max-not-mean
# The neighbours' maximum is taken, not their mean.
def lazy_layer(A, H):
    return H / 2 + (torch.stack([H[row > 0].amax(0) for row in A])) / 2


# %% mistake: mean-over-all-nodes
# The mean is taken over all nodes, not over each node's neighbours.
def lazy_layer(A, H):
    return H / 2 + (H.mean(0, keepdim=True).expand_as(H)) / 2


# %% mistake: mean-over-features
# The mean runs over the features too, so every column gets the same value.
def lazy_layer(A, H):
    return H / 2 + (mean(A, H).mean(1, keepdim=True)) / 2


# %% mistake: two-hops
# Messages travel two hops. One layer gathers from direct neighbours only.
def lazy_layer(A, H):
    return H / 2 + (mean(A, mean(A, H))) / 2


# %% mistake: two-hops
def lazy_layer(A, H):
    return H / 2 + ((A @ A @ H) / degree(A)) / 2


# %% mistake: floor-division
# `//` rounds down. A mean needs true division.
def lazy_layer(A, H):
    return H / 2 + ((A @ H) // degree(A)) / 2


# %% mistake: large-epsilon
# The number added to the degrees, against a division by zero, is large enough to change the mean.
def lazy_layer(A, H):
    return H / 2 + ((A @ H) / (degree(A) + 1e-2)) / 2


# %% mistake: large-epsilon
def lazy_layer(A, H):
    return H / 2 + ((A @ H) / (degree(A) + 1e-3)) / 2


# %% mistake: not-lazy
# That is the ordinary walk: the half that stays at the node is missing.
def lazy_layer(A, H):
    return mean(A, H)


# %% mistake: not-lazy
def lazy_layer(A, H):
    return mean(A, H) / 2


# %% mistake: neighbour-term-missing
# Only the half that stays is there; the neighbours never enter. (`*` of a diagonal matrix and A is all zeros.)
def lazy_layer(A, H):
    return H / 2


# %% mistake: halves-forgotten
# A factor ½ is missing, so the two weights no longer add up to 1.
def lazy_layer(A, H):
    return H + mean(A, H)


# %% mistake: halves-forgotten
def lazy_layer(A, H):
    return H / 2 + mean(A, H)


# %% mistake: halves-forgotten
def lazy_layer(A, H):
    return H + mean(A, H) / 2


# %% mistake: halved-twice
# A term is halved twice, so the two weights no longer add up to 1. Is H changed in place first?
def lazy_layer(A, H):
    return (H + mean(A, H) / 2) / 2


# %% mistake: halved-twice
def lazy_layer(A, H):
    return (H + mean(A, H)) / 4


# %% mistake: halved-twice
def lazy_layer(A, H):
    return (H / 2 + mean(A, H)) / 2


# %% mistake: unequal-shares
# The node and its neighbours get unequal shares. Each gets one half.
def lazy_layer(A, H):
    return 0.25 * H + 0.75 * mean(A, H)


# %% mistake: unequal-shares
def lazy_layer(A, H):
    return 0.75 * H + 0.25 * mean(A, H)


# %% mistake: unequal-shares
def lazy_layer(A, H):
    return 0.4 * H + 0.6 * mean(A, H)


# %% mistake: unequal-shares
def lazy_layer(A, H):
    return 0.6 * H + 0.4 * mean(A, H)


# %% mistake: unequal-shares
def lazy_layer(A, H):
    return 0.3 * H + 0.7 * mean(A, H)


# %% mistake: unequal-shares
def lazy_layer(A, H):
    return 0.7 * H + 0.3 * mean(A, H)


# %% mistake: self-loop-for-laziness
# With a self-loop a node keeps 1 / (degree + 1) of its value. The lazy walk keeps one half.
def lazy_layer(A, H):
    return (looped(A) @ H) / looped(A).sum(1, keepdim=True)


# %% mistake: own-term-divided
# The node's own row is divided by the degree too.
def lazy_layer(A, H):
    return (H + A @ H) / degree(A) / 2


# %% mistake: wrong-sign
# One term is subtracted, as in a Laplacian. The two should be added.
def lazy_layer(A, H):
    return H / 2 - mean(A, H) / 2


# %% mistake: wrong-sign
def lazy_layer(A, H):
    return mean(A, H) / 2 - H / 2


# %% mistake: terms-multiplied
# The two terms are multiplied, where they should be added.
def lazy_layer(A, H):
    return H / 2 * mean(A, H) / 2


# %% mistake: constant-for-own-row
# A constant ½ is added, where half of the node's own row belongs.
def lazy_layer(A, H):
    return 0.5 + mean(A, H) / 2


# %% mistake: constant-for-own-row
def lazy_layer(A, H):
    return (0.5 + A / degree(A) / 2) @ H


# %% mistake: operator-not-applied
# That is the walk's matrix itself. It still has to be applied to H.
def lazy_layer(A, H):
    return (torch.eye(len(A)) + A / degree(A)) / 2


# %% mistake: two-steps
# That is two steps of the walk. One call is one step.
def lazy_layer(A, H):
    once = (H + mean(A, H)) / 2
    return (once + mean(A, once)) / 2


# %% mistake: activation
# An activation is applied. This layer has none, so negative values stay.
def lazy_layer(A, H):
    return torch.relu(H / 2 + mean(A, H) / 2)


# %% mistake: updated-in-place
# Rows are overwritten while later nodes still need their old values.
def lazy_layer(A, H):
    for i, row in enumerate(A):
        H[i] = (H[row > 0].mean(0) + H[i]) / 2
    return H


# %% mistake: squeezed
# With one feature, the result loses its second axis. It has the shape of H.
def lazy_layer(A, H):
    return (H + mean(A, H)).squeeze() / 2


# %% right: walk-matrix
def lazy_layer(A, H):
    walk = 0.5 * (torch.eye(len(A)) + A / A.sum(dim=1, keepdim=True))
    return walk @ H


# %% right: scipy-sparse
import scipy.sparse


def lazy_layer(A, H):
    sparse = scipy.sparse.csr_array(A.numpy())
    return (H.numpy() + (sparse @ H.numpy()) / sparse.sum(axis=1)[:, None]) / 2


# %% right: loop-over-nodes
def lazy_layer(A, H):
    out = torch.empty_like(H)
    for node in range(len(A)):
        out[node] = (H[node] + H[A[node].nonzero().flatten()].mean(dim=0)) / 2
    return out


# %% right: in-place
def lazy_layer(A, H):
    A /= A.sum(1, keepdim=True)
    return H.lerp_(A @ H, 0.5)

import torch

# %% mistake: sum-not-mean cost=0.5
# The neighbours are added up, but not divided by their number.
# - gathered / degree
# + gathered

# %% mistake: degree-on-wrong-axis cost=0.3
# The degrees have shape (n,), so they divide the columns of the result, not its rows.
# - dim=1, keepdim=True
# + dim=1

# %% mistake: column-mean cost=0.4
# Each message is divided by its sender's degree. A mean divides by the receiver's.
# - gathered = A @ H
# + gathered = A @ (H / degree)
# - mean = gathered / degree
# + mean = gathered

# %% mistake: self-in-mean cost=0.4
# A node counts as its own neighbour, so its own row enters twice.
# - degree = A
# + A = A + torch.eye(len(A))
# + degree = A
# %% mistake: self-in-mean
# - gathered = A @ H
# + gathered = H + A @ H

# %% mistake: own-term-missing cost=0.5
# The node's own row, the term with B, is missing.
# - from_neighbours + from_itself
# + from_neighbours

# %% mistake: weights-swapped cost=0.25
# W and B are swapped: W weighs the neighbours, and B the node itself.
# - W * mean
# + B * mean
# - from_itself = B * H
# + from_itself = W * H

# %% mistake: weight-ignored cost=0.3
# W or B is not used, so the result is right only while they are 1.
# - W * mean
# + mean
# %% mistake: weight-ignored
# - B * H
# + H
# %% mistake: weight-ignored
# - W * mean
# + mean
# - B * H
# + H

# %% mistake: b-as-bias cost=0.4
# B is added as a constant, but here it multiplies the node's own row.
# - B * H
# + B
# %% mistake: b-as-bias
# - B * H
# + B + H

# %% mistake: matrix-product-with-a-number cost=0.25
# W and B are plain numbers here, so they multiply with `*`. `@` is for two matrices.
# - W * mean
# + W @ mean
# %% mistake: matrix-product-with-a-number
# - W * mean
# + mean @ W
# %% mistake: matrix-product-with-a-number
# - W * mean
# + torch.matmul(W, mean)
# %% mistake: matrix-product-with-a-number
# - W * mean
# + torch.matmul(mean, W)

# %% mistake: weight-on-both-terms cost=0.3
# One weight multiplies both terms. Each term has its own.
# - B * H
# + W * (B * H)
# %% mistake: weight-on-both-terms
# - B * H
# + W * H
# %% mistake: weight-on-both-terms
# - W * mean
# + B * (W * mean)
# %% mistake: weight-on-both-terms
# - W * mean
# + B * mean

# %% mistake: own-term-divided cost=0.3
# The node's own row is divided by the degree too.
# - B * H
# + B * (H / degree)

# %% mistake: activation cost=0.25
# An activation is applied. This layer has none, so negative values stay.
# - return out
# + out = out.relu()
# + return out
# %% mistake: activation
# - return out
# + out = out.tanh()
# + return out
# %% mistake: activation
# - return out
# + out = out.sigmoid()
# + return out

# %% mistake: wrong-sign cost=0.25
# One term is subtracted, where the two should be added.
# - from_neighbours + from_itself
# + from_neighbours - from_itself
# %% mistake: wrong-sign
# - from_neighbours + from_itself
# + from_itself - from_neighbours

# %% mistake: own-term-aggregated cost=0.5
# B multiplies something gathered from the neighbours, not the node's own row.
# - B * H
# + B * (mean)
# %% mistake: own-term-aggregated
# - B * H
# + B * gathered

# %% mistake: terms-averaged cost=0.3
# The two terms are averaged; this layer only adds them.
# - return out
# + out = out / 2
# + return out

# %% mistake: terms-multiplied cost=0.5
# The two terms are multiplied, where they should be added.
# - from_neighbours + from_itself
# + from_neighbours * from_itself

# %% mistake: neighbour-term-missing cost=0.8
# Only the node's own row is used; the neighbours never enter. (`*` of a diagonal matrix and A is all zeros.)
# - from_neighbours + from_itself
# + from_itself

# %% mistake: degree-off-by-one cost=0.3
# The sum is divided by one more than the number of neighbours.
# - gathered / degree
# + gathered / (degree + 1)

# %% mistake: divided-by-n cost=0.5
# The sum is divided by a number for the whole graph, not by each node's own degree.
# - gathered / degree
# + gathered / len(A)
# %% mistake: divided-by-n
# - gathered / degree
# + gathered / (len(A) - 1)
# %% mistake: divided-by-n
# - gathered / degree
# + gathered / A.sum()
# %% mistake: divided-by-n
# - gathered / degree
# + gathered / (A.sum() / 2)
# %% mistake: divided-by-n
# - gathered / degree
# + gathered / torch.mean(degree)
# %% mistake: divided-by-n
# - gathered / degree
# + gathered / torch.max(degree)

# %% mistake: degree-not-inverted cost=0.4
# The sum is multiplied by the degree, where a mean divides by it.
# - gathered / degree
# + gathered * degree

# %% mistake: symmetric-normalisation cost=0.4
# That is the GCN's normalisation, by both ends' degrees. A mean uses the receiver's only.
# - gathered / degree
# + gathered / torch.sqrt(degree)
# - gathered = A @ H
# + gathered = A @ (H / degree.sqrt())

# %% mistake: elementwise-product cost=0.5
# `*` multiplies entry by entry. To gather from neighbours takes a matrix product.
# - gathered = A @ H
# + gathered = A * H
# %% mistake: elementwise-product
# - gathered / degree
# + torch.diag(1 / degree.flatten()) * gathered

# %% mistake: elementwise-inverse cost=0.3
# `1 / D` inverts the zeros off the diagonal too. Invert the degrees before forming D.
# - gathered / degree
# + (1 / torch.diag(degree.flatten())) @ gathered

# %% mistake: product-order cost=0.5
# H is multiplied by A from the wrong side, which mixes features and not nodes.
# - gathered = A @ H
# + gathered = H @ A

# %% mistake: wrong-power-of-degree cost=0.4
# The degree enters with the wrong power: a mean divides by it exactly once.
# - gathered / degree
# + gathered / torch.sqrt(degree)
# %% mistake: wrong-power-of-degree
# - gathered / degree
# + gathered / (degree**2)
# %% mistake: wrong-power-of-degree
# - gathered = A @ H
# + gathered = A @ (H / degree)

# %% mistake: divided-by-width cost=0.5
# The sum is divided by the number of features, not by the number of neighbours.
# - gathered / degree
# + gathered / H.shape[1]

# %% mistake: adjacency-forgotten cost=0.8
# H is divided by the degrees, but nothing is gathered from the neighbours.
# - gathered = A @ H
# + gathered = H

# %% mistake: max-not-mean cost=0.6
# The neighbours' maximum is taken, not their mean.
# - gathered = A @ H
# + gathered = torch.stack([H[row > 0].amax(0) for row in A])
# - mean = gathered / degree
# + mean = gathered

# %% mistake: mean-over-all-nodes cost=0.8
# The mean is taken over all nodes, not over each node's neighbours.
# - gathered / degree
# + H.mean(0).expand_as(H)

# %% mistake: mean-over-features cost=0.4
# The mean runs over the features too, so every column gets the same value.
# - gathered / degree
# + gathered.mean(1, keepdim=True) / degree

# %% mistake: two-hops cost=0.5
# Messages travel two hops. One layer gathers from direct neighbours only.
# - gathered = A @ H
# + gathered = A @ (A @ H / degree)
# %% mistake: two-hops
# - gathered = A @ H
# + gathered = A @ A @ H

# %% mistake: floor-division cost=0.25
# `//` rounds down. A mean needs true division.
# - gathered / degree
# + gathered // degree

# %% mistake: large-epsilon cost=0.15
# The number added to the degrees, against a division by zero, is large enough to change the mean.
# - gathered / degree
# + gathered / (degree + 1e-2)
# %% mistake: large-epsilon
# - gathered / degree
# + gathered / (degree + 1e-3)

# %% mistake: degrees-not-a-matrix cost=0.3
# The degrees are a vector, not the matrix D, so they cannot be inverted or multiplied like one.
# - gathered / degree
# + torch.inverse(degree.flatten()) @ gathered
# %% mistake: degrees-not-a-matrix
# - gathered / degree
# + torch.linalg.inv(degree.flatten()) @ gathered
# %% mistake: degrees-not-a-matrix
# - gathered / degree
# + torch.inverse(degree.reshape(-1, 1)) @ gathered
# %% mistake: degrees-not-a-matrix
# - gathered / degree
# + (1 / degree.reshape(-1, 1)) @ gathered
# %% mistake: degrees-not-a-matrix
# - gathered / degree
# + (1 / degree.flatten()) @ gathered

# %% mistake: dot-for-matrices cost=0.25
# torch.dot takes only vectors. The product of matrices is `@`.
# - gathered = A @ H
# + gathered = torch.dot(A, H)

# %% mistake: squeezed cost=0.15
# With one feature, the result loses its second axis. It has the shape of H.
# - return out
# + out = out.squeeze()
# + return out

# %% mistake: zero-weight-replaced cost=0.15
# A weight of 0 is treated as if it had been left out.
# - degree = A
# + W, B = W or 1.0, B or 1.0
# + degree = A

# %% mistake: defaults-changed cost=0.1
# The default values of W and B are not those of the stub.
# - B: float = 1.0
# + B: float = 0.0


# %% mistake: updated-in-place cost=0.4
# Rows are overwritten while later nodes still need their old values.
def mean_layer(A, H, W=1.0, B=1.0):
    for i, row in enumerate(A):
        H[i] = W * H[row > 0].mean(0) + B * H[i]
    return H


# %% mistake: nothing-changes cost=1
# H comes back as it went in: the neighbours never enter.
def mean_layer(A, H, W=1.0, B=1.0):
    return H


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

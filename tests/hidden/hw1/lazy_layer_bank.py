import torch

STAY = {{stay}}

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

# %% mistake: not-lazy cost=0.6
# That is the ordinary walk: the share that stays at the node is missing.
# - staying + moving
# + mean
# %% mistake: not-lazy
# - staying + moving
# + moving

# %% mistake: halves-forgotten cost=0.3
# A term lacks its factor, so the two weights no longer add up to 1.
# - stay * H
# + H
# - (1 - stay) * mean
# + mean
# %% mistake: halves-forgotten
# - (1 - stay) * mean
# + mean
# %% mistake: halves-forgotten
# - stay * H
# + H

# {% if stay != 0.5 %}
# %% mistake: shares-swapped cost=0.25
# The shares are swapped: the node keeps {{ stay }}, and its neighbours give {{ 1 - stay }}.
# - stay = {{ stay }}
# + stay = 1 - {{ stay }}

# %% mistake: one-share-for-both cost=0.3
# Both terms have the same factor, so the two weights do not add up to 1.
# - (1 - stay) * mean
# + stay * mean
# %% mistake: one-share-for-both
# - stay * H
# + (1 - stay) * H
# {% endif %}

# %% mistake: self-loop-for-laziness cost=0.6
# With a self-loop a node keeps 1 / (degree + 1) of its value. The lazy walk keeps {{ stay }}.
# - gathered / degree
# + (H + gathered) / (degree + 1)
# - staying + moving
# + mean

# %% mistake: own-term-divided cost=0.3
# The node's own row is divided by the degree too.
# - stay * H
# + stay * (H / degree)

# %% mistake: wrong-sign cost=0.3
# One term is subtracted, as in a Laplacian. The two should be added.
# - staying + moving
# + staying - moving
# %% mistake: wrong-sign
# - staying + moving
# + moving - staying

# %% mistake: operator-not-applied cost=0.5
# That is the walk's matrix itself. It still has to be applied to H.
# - degree = A
# + H = torch.eye(len(A))
# + degree = A

# %% mistake: activation cost=0.25
# An activation is applied. This layer has none, so negative values stay.
# - return out
# + out = out.relu()
# + return out

# %% mistake: halved-twice cost=0.3
# A factor is applied twice, so the two weights no longer add up to 1. Is H changed in place first?
# - (1 - stay) * mean
# + (1 - stay) * stay * mean
# %% mistake: halved-twice
# - return out
# + out = out / 2
# + return out
# %% mistake: halved-twice
# - stay * H
# + stay**2 * H

# %% mistake: constant-for-own-row cost=0.4
# A constant is added, where that share of the node's own row belongs.
# - stay * H
# + stay
# %% mistake: constant-for-own-row
# - stay * H
# + stay * torch.sum(H, 0)

# %% mistake: unequal-shares cost=0.3
# The shares are wrong: the node keeps {{ stay }}, and its neighbours give {{ 1 - stay }}.
# - stay = {{ stay }}
# + stay = 1 / 4
# %% mistake: unequal-shares
# - stay = {{ stay }}
# + stay = 3 / 4
# %% mistake: unequal-shares
# - stay = {{ stay }}
# + stay = 2 / 5
# %% mistake: unequal-shares
# - stay = {{ stay }}
# + stay = 3 / 5
# %% mistake: unequal-shares
# - stay = {{ stay }}
# + stay = 3 / 10
# %% mistake: unequal-shares
# - stay = {{ stay }}
# + stay = 7 / 10

# %% mistake: terms-multiplied cost=0.5
# The two terms are multiplied, where they should be added.
# - staying + moving
# + staying * moving

# %% mistake: neighbour-term-missing cost=0.8
# Only the share that stays is there; the neighbours never enter. (`*` of a diagonal matrix and A is all zeros.)
# - staying + moving
# + staying

# %% mistake: two-steps cost=0.4
# That is two steps of the walk. One call is one step.
# - return out
# + out = stay * out + (1 - stay) * (A @ out) / degree
# + return out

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


# %% mistake: updated-in-place cost=0.4
# Rows are overwritten while later nodes still need their old values.
def lazy_layer(A, H):
    for i, row in enumerate(A):
        H[i] = H[row > 0].mean(0).lerp(H[i], STAY)
    return H


# %% mistake: nothing-changes cost=1
# An input comes back as it went in: no step is taken.
def lazy_layer(A, H):
    return H


# %% mistake: nothing-changes
def lazy_layer(A, H):
    return A


# %% right: walk-matrix
def lazy_layer(A, H):
    walk = STAY * torch.eye(len(A)) + (1 - STAY) * A / A.sum(dim=1, keepdim=True)
    return walk @ H


# %% right: scipy-sparse
import scipy.sparse


def lazy_layer(A, H):
    sparse = scipy.sparse.csr_array(A.numpy())
    step = (sparse @ H.numpy()) / sparse.sum(axis=1)[:, None]
    return step + STAY * (H.numpy() - step)


# %% right: loop-over-nodes
def lazy_layer(A, H):
    out = torch.empty_like(H)
    for node in range(len(A)):
        out[node] = H[A[node].nonzero().flatten()].mean(dim=0).lerp(H[node], STAY)
    return out


# %% right: in-place
def lazy_layer(A, H):
    A /= A.sum(1, keepdim=True)
    return H.lerp_(A @ H, 1 - STAY)

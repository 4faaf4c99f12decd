import math

import numpy as np
import scipy.sparse
import torch

# %% mistake: leaf-gives-nan cost=0.25
# A node with one neighbour has ln(1) = 0, so its term is infinite, and 0 times infinity is NaN.
# - rarity[degrees < 2] = 0
# + pass

# %% mistake: no-logarithm cost=0.3
# The terms are 1 / degree, which is the resource allocation index. Adamic-Adar takes a logarithm.
# - degrees.log()
# + degrees

# %% mistake: wrong-base cost=0.2
# The logarithm should be the natural one.
# - .log()
# + .log2()

# %% mistake: wrong-base
# - .log()
# + .log10()

# %% mistake: degrees-doubled cost=0.25
# Each degree is twice what it should be: edge_index already lists both directions.
# - A.sum(dim=1)
# + 2 * A.sum(dim=1)

# %% mistake: one-added-to-degree cost=0.25
# The logarithm is taken of the degree plus one. A common neighbour has a degree of 2 or more, and needs no guard.
# - 1 / degrees
# + 1 / (degrees + 1)

# %% mistake: union cost=0.6
# The nodes that are linked to either end are counted. Only those linked to both should be.
# - A[u] * A[v]
# + torch.maximum(A[u], A[v])

# %% mistake: self-loops-added cost=0.35
# Each node counts as its own neighbour.
# - degrees = A
# + A.fill_diagonal_(1)
# + degrees = A

# %% mistake: not-inverted cost=0.35
# The logarithms themselves are added up, so a hub counts for more. It should count for less.
# - rarity = 1 /
# + rarity = 1 *

# %% mistake: results-swapped cost=0.2
# The two results are in the wrong order.
# - return common, adamic_adar
# + return adamic_adar, common

# %% mistake: jaccard cost=0.3
# The count is divided by the size of the union, which is Jaccard's coefficient.
# - shared.sum(dim=1)
# + shared.sum(dim=1) / torch.maximum(A[u], A[v]).sum(dim=1).clamp(min=1)

# %% mistake: num-nodes-ignored cost=0.2
# The number of nodes is taken from the edges, so isolated nodes at the end go missing.
# - A = torch
# + num_nodes = int(edge_index.max()) + 1
# + A = torch

# %% mistake: edges-counted-twice cost=0.3
# Each edge is entered twice: edge_index already lists both directions.
# - edge_index[1]] = 1
# + edge_index[1]] = 2

# %% mistake: edges-counted-twice
# - edge_index[1]] = 1
# + edge_index[1]] = 2
# - A[u] * A[v]
# + A[u] * A[v] / 2

# %% mistake: degree-of-an-end cost=0.45
# The logarithm is of the degree of one of the pair. It should be of each common neighbour's degree.
# - shared @ rarity
# + shared.sum(dim=1) * rarity[u]

# %% mistake: degree-of-an-end
# - shared @ rarity
# + shared.sum(dim=1) * rarity[v]

# %% mistake: one-over-the-sum cost=0.4
# The reciprocal is taken of the whole sum. Take it of each term.
# - shared @ rarity
# + (1 / (shared @ (1 / rarity).nan_to_num(posinf=0))).nan_to_num(posinf=0)

# %% mistake: mean-for-sum cost=0.3
# The terms of Adamic-Adar are averaged, not added up.
# - shared @ rarity
# + shared @ rarity / shared.sum(dim=1).clamp(min=1)

# %% mistake: degree-two-skipped cost=0.2
# Common neighbours of degree 2 are left out. They count the most.
# - degrees < 2
# + degrees <= 2

# %% mistake: linked-pairs-zeroed cost=0.25
# A pair that is linked scores 0. It is scored like any other.
# - common =
# + shared = shared * (1 - A[u, v])[:, None]
# + common =

# %% mistake: one-direction-only cost=0.4
# Each link is entered in one direction only, so nodes lose neighbours.
# - degrees = A
# + A = A.triu()
# + degrees = A

# %% mistake: count-is-yes-or-no cost=0.35
# `common` says whether there is a common neighbour, not how many there are.
# - common = shared
# + common = shared.amax(dim=1, keepdim=True)

# %% mistake: scores-cut-to-integers cost=0.25
# Adamic-Adar is stored in a tensor of integers, so its fractions are cut off.
# - return
# + adamic_adar = adamic_adar.long()
# + return

# %% mistake: weight-squared cost=0.3
# Each term is squared: the weight is applied on both sides of the product.
# - @ rarity
# + @ rarity**2

# %% mistake: neighbours-added-up cost=0.7
# The two nodes' rows are added, which counts the neighbours of each. A common neighbour needs a 1 in both.
# - A[u] * A[v]
# + A[u] + A[v]


# %% right: sets
def neighbour_scores(edge_index, num_nodes, pairs):
    around = [set() for _ in range(num_nodes)]
    for a, b in edge_index.T.tolist():
        around[a].add(b)
    shared = [around[a] & around[b] for a, b in pairs.T.tolist()]
    return [len(s) for s in shared], [sum(1 / math.log(len(around[w])) for w in s) for s in shared]


# %% right: scipy
def neighbour_scores(edges, n, pairs):
    A = scipy.sparse.csr_array((np.ones(edges.shape[1]), tuple(edges.numpy())), shape=(n, n))
    both = A[pairs[0].numpy()].multiply(A[pairs[1].numpy()])
    return both.sum(axis=1).astype(int), both @ (1 / np.log(np.maximum(A.sum(axis=0), 2)))


# %% right: isin
def neighbour_scores(edge_index, num_nodes, pairs):
    row, col = edge_index
    degree = torch.bincount(row, minlength=num_nodes).double()
    out = torch.zeros(2, pairs.shape[1], dtype=torch.float64)
    for i, (a, b) in enumerate(pairs.T):
        mine = col[row == a]
        both = mine[torch.isin(mine, col[row == b])]
        out[0, i], out[1, i] = len(both), degree[both].log().reciprocal().sum()
    return out[0], out[1]

import torch

LOOP = {{loop}}

# %% mistake: degrees-before-loops cost=0.35
# Degrees were counted before the self-loops were added.
# - looped.sum(dim=1)
# + A.sum(dim=1)
# %% mistake: degrees-before-loops
# - looped.sum(dim=1)
# + A.sum(dim=1)
# - A_hat =
# + scale = scale.nan_to_num(0, 0, 0)
# + A_hat =
# %% mistake: degrees-before-loops
# - looped.sum(dim=1)
# + A.sum(dim=1).clamp(min=1)
# %% mistake: degrees-before-loops
# - looped.sum(dim=1)
# + A.sum(dim=1) + 1e-8
# %% mistake: degrees-before-loops
# - looped.sum(dim=1)
# + A.sum(dim=1) + 1e-6
# %% mistake: degrees-before-loops
# - looped.sum(dim=1)
# + A.sum(dim=1)
# - scale[:, None] * looped * scale[None, :]
# + torch.diag(scale) @ looped @ torch.diag(scale)
# %% mistake: degrees-before-loops
# - looped.sum(dim=1)
# + 1 / torch.diag(A.sum(dim=1)).inverse().diag()

# %% mistake: no-self-loops cost=0.5
# The self-loops are missing, so a node ignores its own features.
# - A + loops
# + A
# %% mistake: no-self-loops
# - A + loops
# + A
# - A_hat =
# + scale = scale.nan_to_num(0, 0, 0)
# + A_hat =
# %% mistake: no-self-loops
# - A + loops
# + A
# - scale[:, None] * looped * scale[None, :]
# + torch.diag(scale) @ looped @ torch.diag(scale)
# %% mistake: no-self-loops
# - A + loops
# + A
# - looped.sum(dim=1)
# + A.sum(dim=1) + loop_weight

# %% mistake: row-normalisation cost=0.45
# That is a mean: it divides by one end's degree. The GCN splits the division between both ends.
# - * scale[None, :]
# + * scale[:, None]

# %% mistake: column-normalisation cost=0.3
# Both factors land on the columns. One belongs on the rows; check how they broadcast.
# - scale[:, None] *
# + scale *

# %% mistake: root-forgotten cost=0.3
# Each side divides by the degree itself, not by its square root.
# - degree**-0.5
# + 1 / degree

# %% mistake: edges-doubled cost=0.25
# Every edge counts twice: edge_index already lists both directions.
# - A[senders, receivers] = 1.0
# + A[senders, receivers] = 2.0
# %% mistake: edges-doubled
# - looped.sum(dim=1)
# + 2 * A.sum(dim=1) + loop_weight
# %% mistake: edges-doubled
# - looped.sum(dim=1)
# + 2 * looped.sum(1)

# %% mistake: one-side-only cost=0.4
# Only one of the two factors is applied.
# - * scale[None, :]
# +
# %% mistake: one-side-only
# - scale[:, None] *
# +

# %% mistake: not-inverted cost=0.35
# The sign of a power is lost: degrees should divide, on both sides.
# - degree**-0.5
# + degree**0.5
# %% mistake: not-inverted
# - degree**-0.5
# + degree
# %% mistake: not-inverted
# - * scale[None, :]
# + / scale[None, :]
# %% mistake: not-inverted
# - scale[:, None] *
# + 1 / scale[:, None] *

# %% mistake: num-nodes-ignored cost=0.2
# The size is taken from the edges, so isolated nodes go missing. Use num_nodes.
# - senders, receivers = edge_index
# + num_nodes = int(edge_index.max()) + 1
# + senders, receivers = edge_index
# %% mistake: num-nodes-ignored
# - senders, receivers = edge_index
# + num_nodes = int(edge_index.max()) + 1 if edge_index.numel() else num_nodes
# + senders, receivers = edge_index
# %% mistake: num-nodes-ignored
# - senders, receivers = edge_index
# + num_nodes = len(edge_index.unique())
# + senders, receivers = edge_index
# %% mistake: num-nodes-ignored
# - looped.sum(dim=1)
# + senders.bincount() + float(loop_weight)

# %% mistake: self-loops-twice cost=0.3
# The self-loops are added or counted twice.
# - A + loops
# + A + 2 * loops
# %% mistake: self-loops-twice
# - looped.sum(dim=1)
# + looped.sum(1) + loop_weight
# %% mistake: self-loops-twice
# - A + loops
# + A + 2 * loops
# - looped.sum(dim=1)
# + A.sum(dim=1) + loop_weight
# %% mistake: self-loops-twice
# - return A_hat
# + A_hat = A_hat + loops
# + return A_hat

# %% mistake: loops-after-normalising cost=0.45
# The self-loops were added after normalising, so they are not scaled.
# - A + loops
# + A
# - A_hat =
# + scale = scale.nan_to_num(0, 0, 0)
# + A_hat =
# - return A_hat
# + A_hat = A_hat + loops
# + return A_hat
# %% mistake: loops-after-normalising
# - A + loops
# + A
# - return A_hat
# + A_hat = A_hat + loops
# + return A_hat
# %% mistake: loops-after-normalising
# - A + loops
# + A
# - looped.sum(dim=1)
# + A.sum(dim=1) + loop_weight
# - return A_hat
# + A_hat = A_hat + loops
# + return A_hat

# {% if loop != 1 %}
# %% mistake: loop-weight-half-used cost=0.25
# A self-loop weighs {{ loop }}, both in the matrix and in the degrees.
# - looped.sum(dim=1)
# + A.sum(dim=1) + 1
# %% mistake: loop-weight-half-used
# - A + loops
# + A + (loops > 0)
# - looped.sum(dim=1)
# + A.sum(dim=1) + loop_weight
# {% endif %}

# %% mistake: elementwise-product cost=0.4
# `*` with a diagonal matrix keeps only the diagonal. These are matrix products.
# - scale[:, None] * looped * scale[None, :]
# + torch.diag(scale) * looped * torch.diag(scale)

# %% mistake: elementwise-power cost=0.3
# The power is taken of the whole matrix D, zeros included. Take it of the degrees first.
# - scale[:, None] * looped * scale[None, :]
# + torch.diag(degree) ** -0.5 @ looped @ torch.diag(degree) ** -0.5

# %% mistake: not-normalised cost=0.8
# The matrix is built, but never scaled by the degrees.
# - scale[:, None] * looped * scale[None, :]
# + looped

# %% mistake: ones-for-identity cost=0.4
# A + 1 adds one to every entry. Self-loops are on the diagonal only.
# - A + loops
# + A + loop_weight

# %% mistake: vector-for-diagonal cost=0.4
# `@` with the vector of degrees sums over an axis. Make it a diagonal matrix, or broadcast with `*`.
# - scale[:, None] * looped * scale[None, :]
# + scale @ looped @ scale
# %% mistake: vector-for-diagonal
# - scale[:, None] * looped * scale[None, :]
# + scale[:, None] @ looped @ scale[None, :]

# %% mistake: caret-for-power cost=0.25
# In Python `^` is exclusive or. A power is `**`.
# - degree**-0.5
# + degree ^ -0.5

# %% mistake: integer-power cost=0.25
# A matrix power needs a whole exponent. Take the power of the degrees, entry by entry.
# - degree**-0.5
# + torch.linalg.matrix_power(torch.diag(degree), -0.5)
# %% mistake: integer-power
# - degree**-0.5
# + torch.matrix_power(torch.diag(degree), -0.5)

# %% mistake: wrong-power cost=0.3
# The degrees are raised to another power than -½.
# - degree**-0.5
# + degree**-2
# %% mistake: wrong-power
# - degree**-0.5
# + degree**-0.25
# %% mistake: wrong-power
# - degree**-0.5
# + degree**-1 / 2

# %% mistake: laplacian cost=0.5
# That is a Laplacian, with negative entries. The GCN uses the normalised adjacency itself.
# - return A_hat
# + A_hat = torch.eye(num_nodes) - A_hat
# + return A_hat
# %% mistake: laplacian
# - A + loops
# + A
# - A_hat =
# + scale = scale.nan_to_num(0, 0, 0)
# + A_hat =
# - return A_hat
# + A_hat = torch.eye(num_nodes) - A_hat
# + return A_hat
# %% mistake: laplacian
# - scale[:, None] * looped * scale[None, :]
# + scale[:, None] * (torch.diag(A.sum(1)) - A) * scale

# %% mistake: loops-subtracted cost=0.3
# The identity is subtracted from A, where it should be added.
# - A + loops
# + A - loops
# %% mistake: loops-subtracted
# - A + loops
# + A - loops
# - looped.sum(dim=1)
# + A.sum(dim=1) + loop_weight

# %% mistake: one-direction cost=0.4
# Edges are entered in one direction only, so the matrix is not symmetric.
# - A[senders, receivers] = 1.0
# + A[senders, receivers] = 1.0
# + A = A.triu()
# %% mistake: one-direction
# - A[senders, receivers] = 1.0
# + A[senders, receivers] = 1.0
# + A = A.tril()

# %% mistake: rows-set-whole cost=0.4
# Indexing with all of edge_index at once selects whole rows. It takes one index per axis.
# - A[senders, receivers] = 1.0
# + A[edge_index] = 1.0

# %% mistake: mask-forgotten cost=0.6
# Every pair of nodes gets a weight, linked or not.
# - scale[:, None] * looped * scale[None, :]
# + torch.outer(scale, scale)

# %% mistake: degrees-added cost=0.4
# The two ends' degrees are added, where they should be multiplied.
# - scale[:, None] * looped * scale[None, :]
# + looped / (degree[:, None] + degree).sqrt()

# %% mistake: global-degree cost=0.6
# One number for the whole graph stands in for each node's own degree.
# - looped.sum(dim=1)
# + looped.sum().expand(num_nodes)
# %% mistake: global-degree
# - looped.sum(dim=1)
# + torch.ones(num_nodes) * num_nodes

# %% mistake: integer-matrix cost=0.3
# The result is stored as whole numbers, so its fractions are cut off.
# - return A_hat
# + A_hat = (A_hat + 1e-5).long()
# + return A_hat

# %% mistake: isolated-without-loop cost=0.2
# An isolated node loses its self-loop. Every node has one.
# - return A_hat
# + A_hat = A_hat * (A.sum(1) > 0)
# + return A_hat
# %% mistake: isolated-without-loop
# - A + loops
# + A + (A.sum(1) > 0) * loops

# %% mistake: edges-read-by-row cost=0.4
# edge_index is read row by row, but each edge is one of its columns.
# - senders, receivers = edge_index
# + senders, receivers = edge_index[:, 0], edge_index[:, 1]
# %% mistake: edges-read-by-row
# - senders, receivers = edge_index
# + senders, receivers = edge_index.reshape(-1, 2).T
# %% mistake: edges-read-by-row
# - senders, receivers = edge_index
# + senders, receivers = zip(*((u, v) for u, v in edge_index))

# %% mistake: no-edges cost=0.1
# It goes wrong only on a graph without edges, where each node still has its self-loop.
# - senders, receivers = edge_index
# + edge_index.max()
# + senders, receivers = edge_index
# %% mistake: no-edges
# - return A_hat
# + A_hat = A_hat * bool(len(senders))
# + return A_hat

# %% mistake: edge-order-assumed cost=0.3
# Only half of the columns are read, but an edge's two directions can be anywhere in edge_index.
# - A[senders, receivers] = 1.0
# + A[senders[::2], receivers[::2]] = 1.0
# + A = torch.maximum(A, A.T)
# %% mistake: edge-order-assumed
# - A[senders, receivers] = 1.0
# + half = len(senders) // 2
# + A[senders[:half], receivers[:half]] = 1.0
# + A = torch.maximum(A, A.T)

# %% mistake: nodes-reordered cost=0.3
# The rows come in the order in which nodes first appear in the edges. Row v should be node v.
# - return A_hat
# + order = list(dict.fromkeys([*edge_index.T.flatten().tolist(), *range(num_nodes)]))
# + A_hat = A_hat[order][:, order]
# + return A_hat

# %% mistake: repeats-not-counted cost=0.3
# `degree[nodes] += 1` adds 1 once, however often a node is listed. Sum or count instead.
# - looped.sum(dim=1)
# + A.sum(dim=1).clamp(max=1) + loop_weight


# %% mistake: all-zeros cost=1
# The matrix is all zeros. Is it ever filled in, and does it hold floats?
def gcn_norm_dense(edge_index, num_nodes):
    return torch.zeros(num_nodes, num_nodes)


# %% mistake: identity cost=1
# The result is the identity matrix: the edges play no part in it.
def gcn_norm_dense(edge_index, num_nodes):
    return torch.eye(num_nodes)


# %% right: diagonal-matrices-float64
import numpy as np


def gcn_norm_dense(edge_index, num_nodes):
    A = np.eye(num_nodes) * LOOP
    A[tuple(edge_index.numpy())] = 1
    D = np.diag(A.sum(axis=1) ** -0.5)
    return D @ A @ D


# %% right: sparse-result
def gcn_norm_dense(edge_index, num_nodes):
    loops = torch.arange(num_nodes).repeat(2, 1)
    row, column = index = torch.cat([edge_index, loops], dim=1)
    weights = torch.where(row == column, float(LOOP), 1.0)
    degree = row.bincount(weights)
    weights = weights * (degree[row] * degree[column]) ** -0.5
    return torch.sparse_coo_tensor(index, weights, (num_nodes, num_nodes), check_invariants=True)


# %% right: loop-over-edges
import math


def gcn_norm_dense(edges, n):
    pairs = [(u, v, 1) for u, v in edges.T.tolist()] + [(v, v, LOOP) for v in range(n)]
    degree = [0] * n
    for u, _, weight in pairs:
        degree[u] += weight
    out = torch.zeros(n, n)
    for u, v, weight in pairs:
        out[u, v] = weight / math.sqrt(degree[u] * degree[v])
    return out


# %% right: outer-product
def gcn_norm_dense(edge_index, num_nodes):
    A = torch.zeros(num_nodes, num_nodes).fill_diagonal_(LOOP)
    A[tuple(edge_index)] = 1
    return A / torch.outer(A.sum(0), A.sum(1)).sqrt()

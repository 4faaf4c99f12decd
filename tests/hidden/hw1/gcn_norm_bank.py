import torch


def adjacency(edge_index, n):
    A = torch.zeros(n, n)
    A[edge_index[0], edge_index[1]] = 1
    return A


def scaled(M, degree, power=-0.5):
    return degree[:, None] ** power * M * degree[None, :] ** power


def safely_scaled(M, degree):
    return scaled(M, degree).nan_to_num(0, 0, 0)


def normalised(M):
    return scaled(M, M.sum(1))


def parts(edge_index, n):
    """A, I, and the degrees of A and of A + I."""
    A = adjacency(edge_index, n)
    return A, torch.eye(n), A.sum(1), A.sum(1) + 1


# %% mistake: degrees-before-loops
# Degrees were counted before the self-loops were added.
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, d, _ = parts(edge_index, num_nodes)
    return scaled(A + eye, d)


# %% mistake: degrees-before-loops
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, d, _ = parts(edge_index, num_nodes)
    return safely_scaled(A + eye, d)


# %% mistake: degrees-before-loops
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, d, _ = parts(edge_index, num_nodes)
    return scaled(A + eye, d.clamp(min=1))


# %% mistake: degrees-before-loops
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, d, _ = parts(edge_index, num_nodes)
    return scaled(A + eye, d + 1e-8)


# %% mistake: degrees-before-loops
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, d, _ = parts(edge_index, num_nodes)
    return scaled(A + eye, d + 1e-6)


# %% mistake: degrees-before-loops
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, d, _ = parts(edge_index, num_nodes)
    return torch.diag(d**-0.5) @ (A + eye) @ torch.diag(d**-0.5)


# %% mistake: degrees-before-loops
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, d, _ = parts(edge_index, num_nodes)
    return torch.diag(d).inverse().sqrt() @ (A + eye) @ torch.diag(d).inverse().sqrt()


# %% mistake: no-self-loops
# The self-loops are missing, so a node ignores its own features.
def gcn_norm_dense(edge_index, num_nodes):
    A, _, d, _ = parts(edge_index, num_nodes)
    return scaled(A, d)


# %% mistake: no-self-loops
def gcn_norm_dense(edge_index, num_nodes):
    A, _, d, _ = parts(edge_index, num_nodes)
    return safely_scaled(A, d)


# %% mistake: no-self-loops
def gcn_norm_dense(edge_index, num_nodes):
    A, _, d, _ = parts(edge_index, num_nodes)
    return torch.diag(d**-0.5) @ A @ torch.diag(d**-0.5)


# %% mistake: no-self-loops
def gcn_norm_dense(edge_index, num_nodes):
    A, _, _, d1 = parts(edge_index, num_nodes)
    return scaled(A, d1)


# %% mistake: self-loops-twice
# The self-loops are added or counted twice.
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, _ = parts(edge_index, num_nodes)
    return normalised(A + 2 * eye)


# %% mistake: self-loops-twice
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, d1 = parts(edge_index, num_nodes)
    return scaled(A + eye, d1 + 1)


# %% mistake: self-loops-twice
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, d1 = parts(edge_index, num_nodes)
    return scaled(A + 2 * eye, d1)


# %% mistake: self-loops-twice
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, _ = parts(edge_index, num_nodes)
    return normalised(A + eye) + eye


# %% mistake: loops-after-normalising
# The self-loops were added after normalising, so they are not scaled.
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, d, _ = parts(edge_index, num_nodes)
    return safely_scaled(A, d) + eye


# %% mistake: loops-after-normalising
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, d, _ = parts(edge_index, num_nodes)
    return scaled(A, d) + eye


# %% mistake: loops-after-normalising
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, d1 = parts(edge_index, num_nodes)
    return scaled(A, d1) + eye


# %% mistake: row-normalisation
# That is a mean: it divides by one end's degree. The GCN splits the division between both ends.
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, d1 = parts(edge_index, num_nodes)
    return (A + eye) / d1[:, None]


# %% mistake: column-normalisation
# Both factors land on the columns. One belongs on the rows; check how they broadcast.
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, d1 = parts(edge_index, num_nodes)
    return (A + eye) / d1[None, :]


# %% mistake: one-side-only
# Only one of the two factors is applied.
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, d1 = parts(edge_index, num_nodes)
    return (A + eye) / d1.sqrt()[:, None]


# %% mistake: one-side-only
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, d1 = parts(edge_index, num_nodes)
    return (A + eye) / d1.sqrt()[None, :]


# %% mistake: root-forgotten
# Each side divides by the degree itself, not by its square root.
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, d1 = parts(edge_index, num_nodes)
    return scaled(A + eye, d1, -1)


# %% mistake: not-inverted
# The sign of a power is lost: degrees should divide, on both sides.
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, d1 = parts(edge_index, num_nodes)
    return scaled(A + eye, d1, 0.5)


# %% mistake: not-inverted
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, d1 = parts(edge_index, num_nodes)
    return scaled(A + eye, d1, 1)


# %% mistake: not-inverted
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, d1 = parts(edge_index, num_nodes)
    return (A + eye) * (d1[None, :] / d1[:, None]).sqrt()


# %% mistake: not-inverted
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, d1 = parts(edge_index, num_nodes)
    return (A + eye) * (d1[:, None] / d1[None, :]).sqrt()


# %% mistake: wrong-power
# The degrees are raised to another power than -½.
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, d1 = parts(edge_index, num_nodes)
    return scaled(A + eye, d1, -2)


# %% mistake: wrong-power
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, d1 = parts(edge_index, num_nodes)
    return scaled(A + eye, d1, -0.25)


# %% mistake: wrong-power
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, d1 = parts(edge_index, num_nodes)
    return scaled(A + eye, 2 * d1, -1)


# %% mistake: not-normalised
# The matrix is built, but never scaled by the degrees.
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, _ = parts(edge_index, num_nodes)
    return A + eye


# %% mistake: not-normalised
def gcn_norm_dense(edge_index, num_nodes):
    A, _, _, _ = parts(edge_index, num_nodes)
    return A


# %% mistake: laplacian
# That is a Laplacian, with negative entries. The GCN uses the normalised adjacency itself.
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, _ = parts(edge_index, num_nodes)
    return eye - normalised(A + eye)


# %% mistake: laplacian
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, d, _ = parts(edge_index, num_nodes)
    return eye - safely_scaled(A, d)


# %% mistake: laplacian
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, d, _ = parts(edge_index, num_nodes)
    return eye - scaled(A, d)


# %% mistake: laplacian
def gcn_norm_dense(edge_index, num_nodes):
    A, _, d, d1 = parts(edge_index, num_nodes)
    return scaled(torch.diag(d) - A, d1)


# %% mistake: loops-subtracted
# The identity is subtracted from A, where it should be added.
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, d1 = parts(edge_index, num_nodes)
    return scaled(A - eye, d1)


# %% mistake: loops-subtracted
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, _ = parts(edge_index, num_nodes)
    return normalised(A - eye)


# %% mistake: elementwise-product
# `*` with a diagonal matrix keeps only the diagonal. These are matrix products.
def gcn_norm_dense(edge_index, num_nodes):
    _, _, _, d1 = parts(edge_index, num_nodes)
    return torch.diag(1 / d1)


# %% mistake: elementwise-power
# The power is taken of the whole matrix D, zeros included. Take it of the degrees first.
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, d1 = parts(edge_index, num_nodes)
    return torch.diag(d1) ** -0.5 @ (A + eye) @ torch.diag(d1) ** -0.5


# %% mistake: ones-for-identity
# A + 1 adds one to every entry. Self-loops are on the diagonal only.
def gcn_norm_dense(edge_index, num_nodes):
    A, _, _, _ = parts(edge_index, num_nodes)
    return normalised(A + 1)


# %% mistake: edges-doubled
# Every edge counts twice: edge_index already lists both directions.
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, _ = parts(edge_index, num_nodes)
    return normalised(2 * A + eye)


# %% mistake: edges-doubled
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, d, _ = parts(edge_index, num_nodes)
    return scaled(A + eye, 2 * d + 1)


# %% mistake: edges-doubled
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, d1 = parts(edge_index, num_nodes)
    return scaled(A + eye, 2 * d1)


# %% mistake: one-direction
# Edges are entered in one direction only, so the matrix is not symmetric.
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, _ = parts(edge_index, num_nodes)
    return normalised(A.triu() + eye)


# %% mistake: one-direction
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, _ = parts(edge_index, num_nodes)
    return normalised(A.tril() + eye)


# %% mistake: rows-set-whole
# Indexing with all of edge_index at once selects whole rows. It takes one index per axis.
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, d, _ = parts(edge_index, num_nodes)
    return normalised((d > 0).float()[:, None].expand_as(A) + eye)


# %% mistake: mask-forgotten
# Every pair of nodes gets a weight, linked or not.
def gcn_norm_dense(edge_index, num_nodes):
    A, _, _, d1 = parts(edge_index, num_nodes)
    return scaled(torch.ones_like(A), d1)


# %% mistake: degrees-added
# The two ends' degrees are added, where they should be multiplied.
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, d1 = parts(edge_index, num_nodes)
    return (A + eye) / (d1[:, None] + d1[None, :]).sqrt()


# %% mistake: global-degree
# One number for the whole graph stands in for each node's own degree.
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, d1 = parts(edge_index, num_nodes)
    return (A + eye) / d1.sum()


# %% mistake: global-degree
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, _ = parts(edge_index, num_nodes)
    return (A + eye) / num_nodes


# %% mistake: integer-matrix
# The result is stored as whole numbers, so its fractions are cut off.
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, _, _ = parts(edge_index, num_nodes)
    return normalised(A + eye).long()


# %% mistake: isolated-without-loop
# An isolated node loses its self-loop. Every node has one.
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, d, _ = parts(edge_index, num_nodes)
    return normalised(A + eye) * (d > 0)


# %% mistake: isolated-without-loop
def gcn_norm_dense(edge_index, num_nodes):
    A, _, d, _ = parts(edge_index, num_nodes)
    return normalised(A + torch.diag((d > 0).float()))


# %% mistake: num-nodes-ignored
# The size is taken from the edges, so isolated nodes go missing. Use num_nodes.
def gcn_norm_dense(edge_index, num_nodes):
    n = int(edge_index.max()) + 1
    return normalised(adjacency(edge_index, n) + torch.eye(n))


# %% mistake: num-nodes-ignored
def gcn_norm_dense(edge_index, num_nodes):
    n = int(edge_index.max()) + 1 if edge_index.numel() else num_nodes
    return normalised(adjacency(edge_index, n) + torch.eye(n))


# %% mistake: num-nodes-ignored
def gcn_norm_dense(edge_index, num_nodes):
    looped = adjacency(edge_index, num_nodes) + torch.eye(num_nodes)
    return scaled(looped, edge_index[0].bincount() + 1.0)


# %% mistake: num-nodes-ignored
def gcn_norm_dense(edge_index, num_nodes):
    n = len(edge_index.unique())
    return normalised(adjacency(edge_index, n) + torch.eye(n))


# %% mistake: edges-read-by-row
# edge_index is read row by row, but each edge is one of its columns.
def gcn_norm_dense(edge_index, num_nodes):
    A = torch.zeros(num_nodes, num_nodes)
    for edge in edge_index:
        A[edge[0], edge[1]] = 1
    return normalised(A + torch.eye(num_nodes))


# %% mistake: no-edges
# It goes wrong only on a graph without edges, where each node still has its self-loop.
def gcn_norm_dense(edge_index, num_nodes):
    edge_index.max()
    return normalised(adjacency(edge_index, num_nodes) + torch.eye(num_nodes))


# %% mistake: no-edges
def gcn_norm_dense(edge_index, num_nodes):
    loops = torch.eye(num_nodes) * bool(edge_index.numel())
    return normalised(adjacency(edge_index, num_nodes) + loops).nan_to_num()


# %% mistake: edge-order-assumed
# Only half of the columns are read, but an edge's two directions can be anywhere in edge_index.
def gcn_norm_dense(edge_index, num_nodes):
    A = adjacency(edge_index[:, ::2], num_nodes)
    return normalised(torch.maximum(A, A.T) + torch.eye(num_nodes))


# %% mistake: edge-order-assumed
def gcn_norm_dense(edge_index, num_nodes):
    A = adjacency(edge_index[:, : edge_index.shape[1] // 2], num_nodes)
    return normalised(torch.maximum(A, A.T) + torch.eye(num_nodes))


# %% mistake: nodes-reordered
# The rows come in the order in which nodes first appear in the edges. Row v should be node v.
def gcn_norm_dense(edge_index, num_nodes):
    order = list(dict.fromkeys([*edge_index.T.flatten().tolist(), *range(num_nodes)]))
    return normalised(adjacency(edge_index, num_nodes) + torch.eye(num_nodes))[order][:, order]


# %% mistake: repeats-not-counted
# `degree[nodes] += 1` adds 1 once, however often a node is listed. Sum or count instead.
def gcn_norm_dense(edge_index, num_nodes):
    A, eye, d, _ = parts(edge_index, num_nodes)
    return scaled(A + eye, d.clamp(max=1) + 1)


# %% right: diagonal-matrices-float64
import numpy as np


def gcn_norm_dense(edge_index, num_nodes):
    A = np.eye(num_nodes)
    A[tuple(edge_index.numpy())] = 1
    D = np.diag(A.sum(axis=1) ** -0.5)
    return D @ A @ D


# %% right: sparse-result
def gcn_norm_dense(edge_index, num_nodes):
    loops = torch.arange(num_nodes).repeat(2, 1)
    row, column = index = torch.cat([edge_index, loops], dim=1)
    degree = row.bincount().float()
    weights = (degree[row] * degree[column]) ** -0.5
    return torch.sparse_coo_tensor(index, weights, (num_nodes, num_nodes), check_invariants=True)


# %% right: loop-over-edges
import math


def gcn_norm_dense(edges, n):
    pairs = edges.T.tolist() + [[node, node] for node in range(n)]
    degree = [0] * n
    for u, _ in pairs:
        degree[u] += 1
    out = torch.zeros(n, n)
    for u, v in pairs:
        out[u, v] = 1 / math.sqrt(degree[u] * degree[v])
    return out


# %% right: outer-product
def gcn_norm_dense(edge_index, num_nodes):
    A = adjacency(edge_index, num_nodes).fill_diagonal_(1)
    return A / torch.outer(A.sum(0), A.sum(1)).sqrt()

import numpy as np
import torch


def sorted_eig(L):
    values, vectors = np.linalg.eig(L.numpy())
    return values, torch.from_numpy(vectors[:, values.real.argsort()].real.copy())


# %% mistake: first-kept cost=0.3
# The first eigenvector is kept. It says nothing but the degrees, so it is skipped.
# - 1 : k + 1]
# + :k]

# %% mistake: first-kept
# - 1 : k + 1]
# + : min(k, n - 1)]

# %% mistake: not-normalised cost=0.45
# These are eigenvectors of D - A. The Laplacian here is the normalised one.
# - torch.eye(n) - normalised
# + degree.diag() - A

# %% mistake: largest-first cost=0.45
# These are the eigenvectors of L's largest eigenvalues. The smooth ones belong to the smallest.
# - chosen = vectors
# + vectors = vectors.flip(1)
# + chosen = vectors

# %% mistake: largest-first
# - vectors[:, 1 : k + 1]
# + vectors[:, 1:][:, -k:]

# %% mistake: rows-for-columns cost=0.4
# Rows of the eigensolver's matrix are taken. The eigenvectors are its columns.
# - vectors[:,
# + vectors.T[:,

# %% mistake: self-loops cost=0.25
# Self-loops are added, as for a GCN. This A has none.
# - degree = A
# + A = A + torch.eye(n)
# + degree = A

# %% mistake: no-padding cost=0.2
# A small graph gets fewer than k columns. The remaining ones should be there, as zeros.
# - k - chosen.shape[1]
# + 0

# %% mistake: division-by-zero cost=0.25
# An isolated node has degree 0, and its D^(-1/2) is infinite. It should be 0.
# - torch.where(degree > 0, degree**-0.5, 0)
# + degree**-0.5

# %% mistake: division-by-zero
# - return torch.cat(
# + chosen = chosen * degree.min() / degree.min()
# + return torch.cat(

# %% mistake: all-zero-eigenvalues-skipped cost=0.25
# Every eigenvalue 0 is skipped. A graph of several pieces has several, and only one is to go.
# - 1 : k + 1]
# + int((values.real < 1e-6).sum()) :][:, :k]

# %% mistake: all-zero-eigenvalues-skipped
# - 1 : k + 1]
# + max(1, int((values.real < 1e-6).sum())) :][:, :k]

# %% mistake: general-eigensolver cost=0.25
# `eig` does not know that L is symmetric: its vectors may be complex, and for a repeated eigenvalue not orthogonal. Use `eigh`.
# - torch.linalg.eigh(L)
# + sorted_eig(L)

# %% mistake: not-sorted cost=0.4
# `eig` returns its eigenvalues in no order. `eigh` sorts them.
# - torch.linalg.eigh(L)
# + (each.real for each in torch.linalg.eig(L))

# %% mistake: random-walk-laplacian cost=0.4
# A is divided by the degree on one side only. L has a square root of it on each side, which makes it symmetric.
# - scale[:, None] * A * scale
# + scale[:, None] ** 2 * A

# %% mistake: random-walk-laplacian
# - scale[:, None] * A * scale
# + scale * A * scale

# %% mistake: random-walk-laplacian
# - scale[:, None] * A * scale
# + scale[:, None] ** 2 * A
# - torch.linalg.eigh(L)
# + sorted_eig(L)

# %% mistake: no-square-root cost=0.3
# A is divided by the whole degree on each side. It should be its square root.
# - degree**-0.5
# + 1 / degree

# %% mistake: isolated-diagonal-zero cost=0.2
# An isolated node has 0 on L's diagonal, as in networkx. Here all of the diagonal is 1.
# - torch.eye(n) -
# + (degree > 0).double().diag() -

# %% mistake: one-column-short cost=0.25
# The slice ends one eigenvector early. After skipping one, there should still be k.
# - k + 1]
# + k]

# %% mistake: one-column-short
# - k + 1]
# + k]
# - k - chosen.shape[1]
# + max(0, k - n + 1)

# %% mistake: signs-removed cost=0.4
# Every entry is made positive. A column may change its sign as a whole, but not entry by entry.
# - [chosen, padding]
# + [chosen.abs(), padding]

# %% mistake: scaled-by-eigenvalues cost=0.25
# The columns are multiplied by their eigenvalues. Each should have length 1.
# - chosen = vectors
# + vectors = vectors * torch.as_tensor(values).real
# + chosen = vectors

# %% mistake: last-node-lost cost=0.2
# The number of nodes is taken from the edges, so isolated nodes at the end go missing.
# - n = num_nodes
# + n = int(edge_index.max()) + 1


# %% right: numpy-from-the-top
def laplacian_encoding(edge_index, num_nodes, k):
    u, v = edge_index.numpy()
    count = np.bincount(u, minlength=num_nodes)
    M = np.zeros((num_nodes, num_nodes))
    M[u, v] = 1 / np.sqrt(count[u] * count[v])
    found = np.linalg.eigh(M)[1][:, ::-1][:, 1:][:, :k]
    return np.pad(found, [(0, 0), (0, k - found.shape[1])])


# %% right: float32-shuffled-with-random-signs
def laplacian_encoding(edge_index, num_nodes, k):
    place = torch.randperm(num_nodes)
    count = edge_index[0].bincount(minlength=num_nodes).float()
    L = torch.eye(num_nodes)
    L[tuple(place[edge_index])] = -count[edge_index].prod(0).rsqrt()
    out = torch.zeros(num_nodes, k)
    out[:, : num_nodes - 1] = torch.linalg.eigh(L).eigenvectors[place, 1 : k + 1]
    return out * (2 * torch.randint(2, (k,)) - 1)


# %% right: singular-vectors
def laplacian_encoding(edge_index, num_nodes, k):
    ones = torch.ones(edge_index.shape[1], dtype=torch.float64)
    A = torch.sparse_coo_tensor(edge_index, ones, (num_nodes, num_nodes)).to_dense()
    root = A.sum(0).clamp(min=1).rsqrt().diag()
    U = torch.linalg.svd(2 * torch.eye(num_nodes) + root @ A @ root).U
    return torch.stack([U[:, i] if i < num_nodes else 0 * U[:, 0] for i in range(1, k + 1)], 1)

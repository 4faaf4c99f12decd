import numpy as np
import torch

# %% mistake: dict-order cost=0.5
# The rows follow the order of `vectors`, which is not that of the graph's nodes.
# - in keys]
# + in vectors]

# %% mistake: key-not-text cost=0.25
# The keys of `vectors` are text, also where a node is named by a number.
# - str(node)
# + node

# %% mistake: sorted-order cost=0.4
# The rows are sorted by name. Keep the order in which the graph lists its nodes.
# - in graph.nodes
# + in sorted(graph)

# %% mistake: name-as-position cost=0.4
# A node's name and its row number are taken to be the same. Names can be anything, and in any order.
# - in graph.nodes
# + in range(len(graph))

# %% mistake: squeezed cost=0.15
# An axis of length one is squeezed away. The result always keeps its rows and columns.
# - rows = X
# + mask = mask.nonzero().squeeze()
# + rows = X

# %% mistake: mask-on-one-only cost=0.3
# The mask selects from only one of X and y, so rows and labels do not match.
# - y[mask]
# + y

# %% mistake: pair-swapped cost=0.2
# The pair is in the wrong order: rows come first.
# - rows, labels
# + labels, rows

# %% mistake: transposed cost=0.25
# The vectors are columns. Each should be a row.
# - (in_order)
# + (in_order, axis=1)

# %% mistake: flattened cost=0.3
# The vectors are joined end to end, not stacked as rows.
# - np.stack
# + np.concatenate

# %% mistake: mask-inverted cost=0.3
# The nodes outside the mask are selected.
# - rows = X
# + mask = ~mask
# + rows = X

# %% mistake: integer-mask cost=0.35
# The mask is turned into 0s and 1s, which are read as the positions 0 and 1.
# - rows = X
# + mask = mask.long()
# + rows = X

# %% mistake: multiplied-by-mask cost=0.4
# Multiplying by the mask zeroes the other rows, but keeps them.
# - X[mask]
# + X * mask[:, None]
# - y[mask]
# + y * mask

# %% mistake: extra-axis cost=0.2
# The results have an extra axis: nonzero() gives positions of the shape (k, 1).
# - rows = X
# + mask = mask.nonzero()
# + rows = X

# %% mistake: dict-order
# - in keys]
# + in vectors if key in keys]

# %% mistake: sorted-order
# - in keys]
# + in sorted(keys)]

# %% mistake: sorted-order
# - in keys]
# + in sorted(vectors)]

# %% mistake: sorted-order
# - in keys]
# + in sorted(vectors, key=int)]

# %% mistake: name-as-position
# - return torch
# + matrix = np.zeros_like(matrix)
# + matrix[[int(node) for node in graph]] = in_order
# + return torch

# %% mistake: key-not-text
# - str(node)
# + node
# - vectors[key]
# + vectors.get(key, 0 * next(iter(vectors.values())))

# %% mistake: inverse-order cost=0.35
# The reordering is applied the wrong way round.
# - [vectors[key] for key in keys]
# + [list(vectors.values())[keys.index(key)] for key in vectors if key in keys]

# %% mistake: spare-keys-kept cost=0.2
# The matrix has a row for every key, but some keys belong to no node.
# - matrix = np
# + in_order += [0 * in_order[0]] * (len(vectors) - len(keys))
# + matrix = np

# %% mistake: spare-keys-kept
# - matrix = np
# + in_order += [vectors[other] for other in vectors if other not in keys]
# + matrix = np

# %% mistake: squeezed
# - from_numpy(matrix)
# + from_numpy(matrix).squeeze()

# %% mistake: squeezed
# - from_numpy(matrix)
# + from_numpy(matrix).squeeze(0)

# %% mistake: squeezed
# - return rows
# + rows = rows.squeeze()
# + labels = labels.squeeze()
# + return rows

# %% mistake: squeezed
# - X[mask]
# + X[mask].squeeze(1)

# %% mistake: values-changed cost=0.25
# The vectors are rescaled or rounded. Their values should stay as they are.
# - return torch
# + matrix = matrix / np.linalg.norm(matrix, axis=1, keepdims=True).clip(1e-9)
# + return torch

# %% mistake: values-changed
# - return torch
# + matrix = matrix.astype(int)
# + return torch

# %% mistake: mask-on-one-only
# - X[mask]
# + X

# %% mistake: mask-on-one-only
# - y[mask]
# + y[: mask.sum()]

# %% mistake: mask-on-one-only
# - y[mask]
# + y[y >= 0]

# %% mistake: mask-on-one-only
# - y[mask]
# + y[~mask]

# %% mistake: mask-ignored cost=0.45
# The mask's positions are not used to choose the nodes.
# - rows = X
# + mask = torch.ones_like(mask)
# + rows = X

# %% mistake: mask-ignored
# - rows = X
# + mask = y >= 0
# + rows = X

# %% mistake: mask-ignored
# - rows = X
# + mask = torch.arange(len(y)) < mask.sum()
# + rows = X

# %% mistake: multiplied-by-mask
# - X[mask]
# + X * mask[:, None]

# %% mistake: extra-axis
# - y[mask]
# + y[mask][:, None]

# %% mistake: selection-flattened cost=0.25
# The selected rows are flattened into one vector.
# - X[mask]
# + X[mask].flatten()

# %% mistake: class-zero-dropped cost=0.25
# Nodes of class 0 are left out, though they are labelled.
# - rows = X
# + mask = mask & (y > 0)
# + rows = X

# %% mistake: and-on-tensors cost=0.25
# `and`, `or` and `if` need a single truth value, and a mask has one per node. Index with the mask itself.
# - rows = X
# + mask = mask and y >= 0
# + rows = X


# %% right: lists
def stack_embeddings(graph, vectors):
    return [vectors[f"{node}"].tolist() for node in graph]


def select_rows(X, y, mask):
    chosen = [i for i, keep in enumerate(mask) if keep]
    return [X[i].tolist() for i in chosen], [int(y[i]) for i in chosen]


# %% right: numpy-by-key
def stack_embeddings(graph, vectors):
    place = {str(node): i for i, node in enumerate(graph)}
    X = np.zeros((len(graph), len(next(iter(vectors.values())))))
    for key in place.keys() & vectors.keys():
        X[place[key]] = vectors[key]
    return X


def select_rows(X, y, mask):
    return np.compress(mask.numpy(), X.numpy(), axis=0), np.extract(mask.numpy(), y.numpy())


# %% right: torch-indices
def stack_embeddings(graph, vectors):
    return torch.vstack([torch.tensor(vectors.pop(str(node))) for node in graph]).double()


def select_rows(X, y, mask):
    (positions,) = torch.where(mask)
    return [X.index_select(0, positions), y.gather(0, positions)]

import numpy as np
import torch

# %% mistake: dict-order
# The rows follow the order of `vectors`, which is not that of the graph's nodes.
# - [vectors[str(node)] for node in graph.nodes]
# + list(vectors.values())

# %% mistake: dict-order
# - [vectors[str(node)] for node in graph.nodes]
# + [v for k, v in vectors.items() if k in set(map(str, graph))]

# %% mistake: sorted-order
# The rows are sorted by name. Keep the order in which the graph lists its nodes.
# - in graph.nodes
# + in sorted(graph)

# %% mistake: sorted-order
# - in graph.nodes
# + in sorted(map(str, graph))

# %% mistake: sorted-order
# - in graph.nodes
# + in sorted(vectors)

# %% mistake: sorted-order
# - in graph.nodes
# + in sorted(vectors, key=int)

# %% mistake: name-as-position
# A node's name and its row number are taken to be the same. Names can be anything, and in any order.
# - in graph.nodes
# + in range(len(graph))

# %% mistake: name-as-position
# - [vectors[str(node)] for node in graph.nodes]
# + np.zeros((len(graph), len(next(iter(vectors.values()))))); rows[[int(node) for node in graph]] = [vectors[str(node)] for node in graph]

# %% mistake: key-not-text
# The keys of `vectors` are text, also where a node is named by a number.
# - str(node)
# + node

# %% mistake: key-not-text
# - vectors[str(node)]
# + vectors.get(node, 0 * next(iter(vectors.values())))

# %% mistake: inverse-order
# The reordering is applied the wrong way round.
# - [vectors[str(node)] for node in graph.nodes]
# + [list(vectors.values())[i] for i in np.array([list(map(str, graph)).index(k) for k in vectors if k in map(str, graph)])]

# %% mistake: spare-keys-kept
# The matrix has a row for every key, but some keys belong to no node.
# - np.stack(rows)
# + np.stack(rows + [0 * rows[0]] * (len(vectors) - len(rows)))

# %% mistake: spare-keys-kept
# - np.stack(rows)
# + np.stack(rows + [v for k, v in vectors.items() if k not in map(str, graph)])

# %% mistake: transposed
# The vectors are columns. Each should be a row.
# - np.stack(rows)
# + np.stack(rows, axis=1)

# %% mistake: flattened
# The vectors are joined end to end, not stacked as rows.
# - np.stack(rows)
# + np.concatenate(rows)

# %% mistake: squeezed
# An axis of length one is squeezed away. The result always keeps its rows and columns.
# - np.stack(rows)
# + np.stack(rows).squeeze()

# %% mistake: squeezed
# - X[mask], y[mask]
# + X[mask].squeeze(), y[mask].squeeze()

# %% mistake: squeezed
# - X[mask], y[mask]
# + X[mask.nonzero().squeeze()], y[mask.nonzero().squeeze()]

# %% mistake: values-changed
# The vectors are rescaled or rounded. Their values should stay as they are.
# - np.stack(rows)
# + np.stack(rows) / np.linalg.norm(rows, axis=1, keepdims=True)

# %% mistake: values-changed
# - np.stack(rows)
# + np.stack(rows).astype(int)

# %% mistake: mask-on-one-only
# The mask selects from only one of X and y, so rows and labels do not match.
# - X[mask], y[mask]
# + X[mask], y

# %% mistake: mask-on-one-only
# - X[mask], y[mask]
# + X, y[mask]

# %% mistake: mask-on-one-only
# - X[mask], y[mask]
# + X[mask], y[: mask.sum()]

# %% mistake: mask-on-one-only
# - X[mask], y[mask]
# + X[mask], y[y >= 0]

# %% mistake: mask-on-one-only
# - X[mask], y[mask]
# + X[mask], y[~mask]

# %% mistake: mask-inverted
# The nodes outside the mask are selected.
# - X[mask], y[mask]
# + X[~mask], y[~mask]

# %% mistake: mask-ignored
# The mask's positions are not used to choose the nodes.
# - X[mask], y[mask]
# + X, y

# %% mistake: mask-ignored
# - X[mask], y[mask]
# + X[y >= 0], y[y >= 0]

# %% mistake: mask-ignored
# - X[mask], y[mask]
# + X[: mask.sum()], y[: mask.sum()]

# %% mistake: integer-mask
# The mask is turned into 0s and 1s, which are read as the positions 0 and 1.
# - X[mask], y[mask]
# + X[mask.long()], y[mask.long()]

# %% mistake: multiplied-by-mask
# Multiplying by the mask zeroes the other rows, but keeps them.
# - X[mask], y[mask]
# + X * mask[:, None], y * mask

# %% mistake: multiplied-by-mask
# - X[mask], y[mask]
# + X * mask[:, None], y[mask]

# %% mistake: extra-axis
# The results have an extra axis: nonzero() gives positions of the shape (k, 1).
# - X[mask], y[mask]
# + X[mask.nonzero()], y[mask.nonzero()]

# %% mistake: extra-axis
# - X[mask], y[mask]
# + X[mask], y[mask][:, None]

# %% mistake: selection-flattened
# The selected rows are flattened into one vector.
# - X[mask], y[mask]
# + X.masked_select(mask[:, None]), y[mask]

# %% mistake: pair-swapped
# The pair is in the wrong order: rows come first.
# - X[mask], y[mask]
# + y[mask], X[mask]

# %% mistake: class-zero-dropped
# Nodes of class 0 are left out, though they are labelled.
# - X[mask], y[mask]
# + X[mask & (y > 0)], y[mask & (y > 0)]


# %% mistake: squeezed
# - np.stack(rows))
# + np.stack(rows)).squeeze(0)

# %% mistake: squeezed
# - X[mask], y[mask]
# + X[mask].squeeze(1), y[mask]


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

import networkx as nx
import numpy as np
import torch


def per_node(nodes, is_alike, num_nodes):
    return nodes[is_alike].bincount(minlength=num_nodes) / nodes.bincount(minlength=num_nodes)


# %% mistake: unlabelled-as-class cost=0.35
# A label of -1 is treated as a class. Edges with an unlabelled end say nothing either way.
# - ends[:, has_label.all(dim=0)]
# + ends

# %% mistake: unlabelled-in-denominator cost=0.3
# Edges with an unlabelled end are left out above the fraction line, but not below it.
# - len(first)
# + edge_index.shape[1]

# %% mistake: either-end-labelled cost=0.25
# An edge is kept when one end has a label. It needs a label at both.
# - .all(dim=0)
# + .any(dim=0)

# %% mistake: class-zero-dropped cost=0.25
# Class 0 is left out too. Only -1 means that there is no label.
# - >= 0
# + > 0

# %% mistake: halved cost=0.3
# The result is half of what it should be. Both directions are listed, above the fraction line and below it.
# - return float
# + share = share / 2
# + return float

# %% mistake: doubled cost=0.3
# The result is twice what it should be. Both directions are listed, above the fraction line and below it.
# - return float
# + share = share * 2
# + return float

# %% mistake: one-end-checked cost=0.25
# Only one end of an edge is checked for a missing label.
# - has_label.all(dim=0)
# + has_label[0]

# %% mistake: unlabelled-in-numerator cost=0.3
# Two unlabelled ends count as alike, though their edge is left out of the total.
# - alike = (first
# + alike = (ends < 0).all(dim=0).sum() + (first

# %% mistake: divided-by-nodes cost=0.5
# The count is divided by a number of nodes, not of edges.
# - len(first)
# + len(y)

# %% mistake: heterophily cost=0.4
# This is the share of edges whose ends differ.
# - first == second
# + first != second

# %% mistake: divided-by-nodes
# - len(first)
# + 2 * len(y)

# %% mistake: divided-by-nodes
# - len(first)
# + (y >= 0).sum()

# %% mistake: count-not-share cost=0.5
# This is a number of edges, not a share of them.
# - alike / total
# + alike

# %% mistake: rounded cost=0.1
# The result is rounded. Return it as it is.
# - float(share)
# + round(float(share), 2)

# %% mistake: rounded
# - float(share)
# + round(float(share), 3)

# %% mistake: percent cost=0.15
# This is a percentage. Return a share from 0 to 1.
# - return float
# + share = share * 100
# + return float

# %% mistake: divided-by-two cost=0.4
# The count is divided by 2, not by the number of edges. They are the columns of a (2, E) tensor, whose `len()` is 2.
# - len(first)
# + 2

# %% mistake: labels-shifted cost=0.4
# Unlabelled nodes are cut out of y, after which edge_index points at the wrong rows.
# - y[edge_index]
# + y[y >= 0][edge_index]

# %% mistake: odds cost=0.4
# Alike edges are divided by unlike ones, not by all.
# - alike / total
# + alike / (total - alike)

# %% mistake: integer-division cost=0.35
# The division rounds down to a whole number.
# - alike / total
# + alike // total

# %% mistake: first-half-only cost=0.3
# The first half of the columns is taken to hold each edge once. They can come in any order.
# - ends = y
# + edge_index = edge_index[:, : edge_index.shape[1] // 2]
# + ends = y

# %% mistake: every-other-column cost=0.3
# Every other column is taken to hold each edge once. They can come in any order.
# - ends = y
# + edge_index = edge_index[:, ::2]
# + ends = y

# %% mistake: self-loops-added cost=0.35
# Every node is counted as its own neighbour. Homophily is about the edges as given.
# - ends = y
# + edge_index = torch.cat([edge_index, torch.arange(len(y)).expand(2, -1)], dim=1)
# + ends = y

# %% mistake: not-averaged cost=0.45
# There is one value per edge. Return a single number.
# - return float(share)
# + return first == second

# %% mistake: node-homophily cost=0.55
# This averages a share per node. Edge homophily gives every edge the same weight.
# - alike / total
# + per_node(edge_index[0, has_label.all(dim=0)], first == second, len(y)).nanmean()

# %% mistake: node-homophily
# - alike / total
# + per_node(edge_index[0, has_label.all(dim=0)], first == second, len(y)).nan_to_num().mean()

# %% mistake: class-pairs-counted-once cost=0.45
# Each pair of classes counts once, however many edges join them. += through an index with repeats does not accumulate.
# - has_label =
# + ends = ends.unique(dim=1)
# + has_label =


# %% mistake: always-zero cost=1
# The result is 0 for every graph. Are the ends' node numbers compared, in place of their classes?
def edge_homophily(edge_index, y):
    return 0.0


# %% mistake: python-and cost=0.25
# `and`, `or` and `if` take one truth value, not a tensor of them. `&` and `|` work entry by entry.
# - has_label.all(dim=0)
# + has_label[0] and has_label[1]

# %% mistake: mean-of-booleans cost=0.15
# torch takes no mean of booleans. Turn them into floats first.
# - alike / total
# + (first == second).mean()

# %% mistake: rows-as-edges cost=0.35
# The loop runs over the two rows of edge_index. The edges are its columns.
# - ends = y
# + u, v = edge_index[0]
# + ends = y


# %% right: loop
def edge_homophily(edges, labels):
    alike = total = 0
    for u, v in edges.T:
        if u < v and labels[u] != -1 and labels[v] != -1:
            total += 1
            alike += int(labels[u] == labels[v])
    return alike / total


# %% right: dense
def edge_homophily(edge_index, y):
    A = torch.zeros(len(y), len(y), dtype=torch.float64)
    A[edge_index[0], edge_index[1]] = 1
    Y = (y[:, None] == torch.arange(y.max() + 1)).double()
    mixing = Y.T @ A @ Y
    return mixing.trace() / mixing.sum()


# %% right: networkx
def edge_homophily(edge_index, y):
    graph = nx.Graph(edge_index.T.tolist())
    graph.remove_nodes_from(np.flatnonzero(y.numpy() == -1))
    return np.mean([y[u].item() == y[v].item() for u, v in graph.edges])

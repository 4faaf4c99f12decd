import networkx as nx
import numpy as np
import torch

# %% mistake: unlabelled-as-class
# A label of -1 is treated as a class. Edges with an unlabelled end say nothing either way.
# - ends = ends[:, (ends >= 0).all(dim=0)]
# + pass


# %% mistake: one-end-checked
# Only one end of an edge is checked for a missing label.
# - (ends >= 0).all(dim=0)
# + ends[0] >= 0


# %% mistake: either-end-labelled
# An edge is kept when one end has a label. It needs a label at both.
# - (ends >= 0).all(dim=0)
# + (ends >= 0).any(dim=0)


# %% mistake: unlabelled-in-denominator
# Edges with an unlabelled end are left out above the fraction line, but not below it.
# - (ends[0] == ends[1]).float().mean().item()
# + (ends[0] == ends[1]).sum().item() / edge_index.shape[1]


# %% mistake: unlabelled-in-numerator
# Two unlabelled ends count as alike, though their edge is left out of the total.
# - (ends[0] == ends[1]).float().mean().item()
# + (y[edge_index[0]] == y[edge_index[1]]).sum().item() / ends.shape[1]


# %% mistake: class-zero-dropped
# Class 0 is left out too. Only -1 means that there is no label.
# - ends >= 0
# + ends > 0


# %% mistake: labels-shifted
# Unlabelled nodes are cut out of y, after which edge_index points at the wrong rows.
# - ends = y[edge_index]
# + ends = y[y >= 0][edge_index]


# %% mistake: heterophily
# This is the share of edges whose ends differ.
# - ends[0] == ends[1]
# + ends[0] != ends[1]


# %% mistake: count-not-share
# This is a number of edges, not a share of them.
# - (ends[0] == ends[1]).float().mean().item()
# + (ends[0] == ends[1]).sum().item()


# %% mistake: count-not-share
# - (ends[0] == ends[1]).float().mean().item()
# + (ends[0] == ends[1]).sum().item() / 2


# %% mistake: halved
# The result is half of what it should be. Both directions are listed, above the fraction line and below it.
# - (ends[0] == ends[1]).float().mean().item()
# + (ends[0] == ends[1]).float().mean().item() / 2


# %% mistake: doubled
# The result is twice what it should be. Both directions are listed, above the fraction line and below it.
# - (ends[0] == ends[1]).float().mean().item()
# + (ends[0] == ends[1]).float().mean().item() * 2


# %% mistake: percent
# This is a percentage. Return a share from 0 to 1.
# - (ends[0] == ends[1]).float().mean().item()
# + (ends[0] == ends[1]).float().mean().item() * 100


# %% mistake: rounded
# The result is rounded. Return it as it is.
# - (ends[0] == ends[1]).float().mean().item()
# + round((ends[0] == ends[1]).float().mean().item(), 2)


# %% mistake: rounded
# - (ends[0] == ends[1]).float().mean().item()
# + round((ends[0] == ends[1]).float().mean().item(), 3)


# %% mistake: divided-by-nodes
# The count is divided by a number of nodes, not of edges.
# - (ends[0] == ends[1]).float().mean().item()
# + (ends[0] == ends[1]).sum().item() / len(y)


# %% mistake: divided-by-nodes
# - (ends[0] == ends[1]).float().mean().item()
# + (ends[0] == ends[1]).sum().item() / 2 / len(y)


# %% mistake: divided-by-nodes
# - (ends[0] == ends[1]).float().mean().item()
# + (ends[0] == ends[1]).sum().item() / (y >= 0).sum().item()


# %% mistake: odds
# Alike edges are divided by unlike ones, not by all.
# - (ends[0] == ends[1]).float().mean().item()
# + ((ends[0] == ends[1]).sum() / (ends[0] != ends[1]).sum()).item()


# %% mistake: integer-division
# The division rounds down to a whole number.
# - (ends[0] == ends[1]).float().mean().item()
# + (ends[0] == ends[1]).sum().item() // ends.shape[1]


# %% mistake: first-half-only
# The first half of the columns is taken to hold each edge once. They can come in any order.
# - y[edge_index]
# + y[edge_index[:, : edge_index.shape[1] // 2]]


# %% mistake: every-other-column
# Every other column is taken to hold each edge once. They can come in any order.
# - y[edge_index]
# + y[edge_index[:, ::2]]


# %% mistake: self-loops-added
# Every node is counted as its own neighbour. Homophily is about the edges as given.
# - y[edge_index]
# + torch.cat([y[edge_index], y.expand(2, -1)], dim=1)


# %% mistake: not-averaged
# There is one value per edge. Return a single number.
# - (ends[0] == ends[1]).float().mean().item()
# + (ends[0] == ends[1]).float()


# %% mistake: node-homophily
# This averages a share per node. Edge homophily gives every edge the same weight.
def edge_homophily(edge_index, y):
    u, v = edge_index[:, (y[edge_index] >= 0).all(dim=0)]
    degree = u.bincount(minlength=len(y))
    shares = u[y[u] == y[v]].bincount(minlength=len(y)) / degree
    return shares[degree > 0].mean()


# %% mistake: node-homophily
def edge_homophily(edge_index, y):
    u, v = edge_index[:, (y[edge_index] >= 0).all(dim=0)]
    degree = u.bincount(minlength=len(y))
    shares = u[y[u] == y[v]].bincount(minlength=len(y)) / degree
    return shares.nan_to_num().mean()


# %% mistake: class-pairs-counted-once
# Each pair of classes counts once, however many edges join them. += through an index with repeats does not accumulate.
# - ends = ends[:, (ends >= 0).all(dim=0)]
# + ends = ends[:, (ends >= 0).all(dim=0)].unique(dim=1)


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

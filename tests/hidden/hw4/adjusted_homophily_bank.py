from collections import Counter

import networkx as nx
import numpy as np
import torch

# %% mistake: shares-of-nodes
# A class's share is counted in nodes. Chance depends on its share of the edge ends.
# - ends[0].bincount()
# + y[y >= 0].bincount()


# %% mistake: shares-of-nodes
# - ends[0].bincount()
# + (y + 1).bincount()


# %% mistake: shares-of-nodes
# - ends[0].bincount()
# + y[y >= 0].bincount()
# - class_degree / class_degree.sum()
# + class_degree / len(y)


# %% mistake: equal-shares
# All classes are taken to be equally likely. Their shares of the degree differ.
# - (share**2).sum().item()
# + 1 / len(y[y >= 0].unique())


# %% mistake: equal-shares
# - (share**2).sum().item()
# + 1 / (y.max().item() + 1)


# %% mistake: unlabelled-as-class
# A label of -1 is treated as a class. Leave out every edge with an unlabelled end.
# - ends = ends[:, (ends >= 0).all(dim=0)]
# + ends = ends + 1


# %% mistake: unlabelled-breaks-count
# A label of -1 reaches the count per class. Leave out every edge with an unlabelled end first.
# - ends = ends[:, (ends >= 0).all(dim=0)]
# + pass


# %% mistake: unlabelled-as-last-class
# A label of -1 is used as an index, where it means the last class.
# - ends = ends[:, (ends >= 0).all(dim=0)]
# + ends = ends % (y.max() + 1)


# %% mistake: degrees-from-whole-graph
# Degrees still count edges to unlabelled nodes. Those edges are left out at both ends.
# - (ends >= 0).all(dim=0)
# + ends[0] >= 0


# %% mistake: degrees-from-whole-graph
# - (ends >= 0).all(dim=0)
# + ends[0] >= 0
# - class_degree / class_degree.sum()
# + class_degree / edge_index.shape[1]


# %% mistake: total-from-whole-graph
# The total degree still counts edges with an unlabelled end, so the shares do not add up to 1.
# - class_degree / class_degree.sum()
# + class_degree / edge_index.shape[1]


# %% mistake: class-zero-dropped
# Class 0 is left out too. Only -1 means that there is no label.
# - ends >= 0
# + ends > 0


# %% mistake: shares-doubled
# The shares add up to 2. edge_index lists both directions, so one row already holds every edge end.
# - class_degree / class_degree.sum()
# + 2 * class_degree / class_degree.sum()


# %% mistake: shares-halved
# The shares add up to a half. edge_index lists both directions, so E is already the total degree.
# - class_degree / class_degree.sum()
# + class_degree / class_degree.sum() / 2


# %% mistake: not-normalised
# The classes' degrees are not divided by the total degree.
# - class_degree / class_degree.sum()
# + class_degree


# %% mistake: divided-by-nodes
# The classes' degrees are divided by the number of nodes, not by the total degree.
# - class_degree / class_degree.sum()
# + class_degree / len(y)


# %% mistake: total-not-squared
# The degrees are squared, but the total that they are divided by is not.
# - (share**2).sum().item()
# + (class_degree**2).sum().item() / ends.shape[1]


# %% mistake: sum-is-one
# S comes to 1, the sum of the shares. Square each share before adding them up.
# - (share**2).sum().item()
# + torch.tensor(1.0)


# %% mistake: mean-of-squares
# The squared shares are averaged. S is their sum.
# - (share**2).sum().item()
# + (share**2).mean().item()


# %% mistake: mean-of-squares
# - (share**2).sum().item()
# + (share[share > 0] ** 2).mean().item()


# %% mistake: squared-per-node
# Shares are squared node by node. Add up the degrees within a class first.
# - ends[0].bincount()
# + edge_index[0, (y[edge_index] >= 0).all(dim=0)].bincount()


# %% mistake: inner-edges-only
# A class's degree counts only edges that stay within the class. Every edge end counts.
# - ends[0].bincount()
# + ends[0, ends[0] == ends[1]].bincount()


# %% mistake: inner-edges-only
# - class_degree / class_degree.sum()
# + ends[0, ends[0] == ends[1]].bincount() / ends.shape[1]


# %% mistake: one-direction-only
# Each edge is counted at one of its ends only. It adds to the degree of both.
# - y[edge_index]
# + y[edge_index[:, edge_index[0] < edge_index[1]]]


# %% mistake: last-class-missed
# The class with the highest number is missing from S.
# - (share**2).sum().item()
# + (share[: y.max()] ** 2).sum().item()


# %% mistake: classes-have-gaps
# Classes are taken to be numbered without gaps.
# - (share**2).sum().item()
# + (share[: len(y[y >= 0].unique())] ** 2).sum().item()


# %% mistake: largest-share
# S is the largest class's share. Chance agreement is a sum over all classes.
# - (share**2).sum().item()
# + share.max().item()


# %% mistake: not-rescaled
# Chance is subtracted, but the result is not rescaled so that a perfect graph gets 1.
# - (h - chance) / (1 - chance)
# + h - chance


# %% mistake: chance-not-subtracted
# Chance is not subtracted from h.
# - (h - chance) / (1 - chance)
# + h / (1 - chance)


# %% mistake: chance-not-subtracted
# - (h - chance) / (1 - chance)
# + h


# %% mistake: brackets
# Brackets are missing: division binds more tightly than subtraction.
# - (h - chance) / (1 - chance)
# + h - chance / (1 - chance)


# %% mistake: brackets
# - (h - chance) / (1 - chance)
# + (h - chance) / 1 - chance


# %% mistake: brackets
# - (h - chance) / (1 - chance)
# + h - chance / 1 - chance


# %% mistake: wrong-denominator
# The denominator is not the room that chance leaves for improvement.
# - (h - chance) / (1 - chance)
# + (h - chance) / chance


# %% mistake: wrong-denominator
# - (h - chance) / (1 - chance)
# + (h - chance) / (1 + chance)


# %% mistake: wrong-denominator
# - (h - chance) / (1 - chance)
# + (h - chance) / torch.tensor(1 - h)


# %% mistake: sign-flipped
# The sign is flipped: more alike than chance should be positive.
# - (h - chance) / (1 - chance)
# + (chance - h) / (1 - chance)


# %% mistake: never-negative
# Negative values are lost. They mean that opposites attract.
# - (h - chance) / (1 - chance)
# + max(0.0, (h - chance) / (1 - chance))


# %% mistake: never-negative
# - (h - chance) / (1 - chance)
# + abs((h - chance) / (1 - chance))


# %% mistake: returns-chance
# This is S itself, not the adjusted homophily.
# - (h - chance) / (1 - chance)
# + chance


# %% mistake: rounded
# The result is rounded. Return it as it is.
# - (h - chance) / (1 - chance)
# + round((h - chance) / (1 - chance), 2)


# %% mistake: rounded
# - (h - chance) / (1 - chance)
# + round((h - chance) / (1 - chance), 3)


# %% mistake: last-node-lost
# The code fails when the last node has no edge that counts. Is the length of the degrees taken from the edges?
def adjusted_homophily(edge_index, y, h):
    degree = edge_index[0, (y[edge_index] >= 0).all(dim=0)].bincount()
    chance = sum((degree[y == c].sum() / degree.sum()) ** 2 for c in y[y >= 0].unique())
    return ((h - chance) / (1 - chance)).item()


# %% right: counter
def adjusted_homophily(edges, labels, h):
    labels, degree = labels.tolist(), Counter()
    for u, v in edges.T.tolist():
        if labels[u] != -1 != labels[v]:
            degree.update([labels[u], labels[v]])
    S = sum((d / degree.total()) ** 2 for d in degree.values())
    return 1 - (1 - h) / (1 - S)


# %% right: dense
def adjusted_homophily(edge_index, y, h):
    A, y = np.zeros((len(y), len(y)), np.float32), y.numpy()
    A[tuple(edge_index.numpy())] = 1
    degree, y = A[y >= 0][:, y >= 0].sum(axis=1), y[y >= 0]
    S = sum((degree[y == c].sum() / degree.sum()) ** 2 for c in np.unique(y))
    return torch.tensor([(h - S) / (1 - S)])


# %% right: assortativity
def adjusted_homophily(edge_index, y, h):
    graph = nx.Graph(edge_index.T.tolist())
    nx.set_node_attributes(graph, dict(enumerate(y.tolist())), "y")
    graph.remove_nodes_from(np.flatnonzero(y.numpy() == -1))
    return nx.attribute_assortativity_coefficient(graph, "y")

from collections import Counter

import networkx as nx
import numpy as np
import torch

# %% mistake: shares-of-nodes cost=0.5
# A class's share is counted in nodes. Chance depends on its share of the edge ends.
# - kept[0].bincount()
# + y[y >= 0].bincount()

# %% mistake: degrees-from-whole-graph cost=0.25
# Degrees still count edges to unlabelled nodes. Those edges are left out at both ends.
# - has_label.all(dim=0)
# + has_label[0]

# %% mistake: total-from-whole-graph cost=0.25
# The total degree still counts edges with an unlabelled end, so the shares do not add up to 1.
# - class_degree.sum()
# + edge_index.shape[1]

# %% mistake: unlabelled-as-class cost=0.3
# A label of -1 is treated as a class. Leave out every edge with an unlabelled end.
# - has_label =
# + ends = ends + 1
# + has_label =

# %% mistake: shares-doubled cost=0.3
# The shares add up to 2. edge_index lists both directions, so one row already holds every edge end.
# - squares =
# + share = share * 2
# + squares =

# %% mistake: shares-halved cost=0.3
# The shares add up to a half. edge_index lists both directions, so E is already the total degree.
# - squares =
# + share = share / 2
# + squares =

# %% mistake: not-rescaled cost=0.35
# Chance is subtracted, but the result is not rescaled so that a perfect graph gets 1.
# -  / (1 - chance)
# +

# %% mistake: brackets cost=0.25
# Brackets are missing: division binds more tightly than subtraction.
# - (h - chance)
# + h - chance

# %% mistake: class-zero-dropped cost=0.25
# Class 0 is left out too. Only -1 means that there is no label.
# - ends >= 0
# + ends > 0

# %% mistake: unlabelled-breaks-count cost=0.3
# A label of -1 reaches the count per class. Leave out every edge with an unlabelled end first.
# - ends[:, has_label.all(dim=0)]
# + ends

# %% mistake: shares-of-nodes
# - kept[0].bincount()
# + (y + 1).bincount()

# %% mistake: shares-of-nodes
# - kept[0].bincount()
# + y[y >= 0].bincount()
# - class_degree.sum()
# + len(y)

# %% mistake: brackets
# - (1 - chance)
# + 1 - chance

# %% mistake: brackets
# - (h - chance)
# + h - chance
# - (1 - chance)
# + 1 - chance

# %% mistake: never-negative cost=0.15
# Negative values are lost. They mean that opposites attract.
# - return float
# + adjusted = adjusted.clamp(min=0)
# + return float

# %% mistake: never-negative
# - return float
# + adjusted = adjusted.abs()
# + return float

# %% mistake: equal-shares cost=0.65
# All classes are taken to be equally likely. Their shares of the degree differ.
# - squares.sum()
# + 1 / torch.tensor(len(y[y >= 0].unique()))

# %% mistake: equal-shares
# - squares.sum()
# + 1 / (y.max() + 1)

# %% mistake: unlabelled-as-last-class cost=0.3
# A label of -1 is used as an index, where it means the last class.
# - has_label =
# + ends = ends % (y.max() + 1)
# + has_label =

# %% mistake: not-normalised cost=0.45
# The classes' degrees are not divided by the total degree.
# - class_degree / total
# + class_degree

# %% mistake: divided-by-nodes cost=0.4
# The classes' degrees are divided by the number of nodes, not by the total degree.
# - class_degree.sum()
# + len(y)

# %% mistake: total-not-squared cost=0.3
# The degrees are squared, but the total that they are divided by is not.
# - share**2
# + share**2 * total

# %% mistake: sum-is-one cost=0.4
# S comes to 1, the sum of the shares. Square each share before adding them up.
# - squares.sum()
# + share.double().sum().round(decimals=4)

# %% mistake: mean-of-squares cost=0.3
# The squared shares are averaged. S is their sum.
# - squares.sum()
# + squares.mean()

# %% mistake: mean-of-squares
# - squares.sum()
# + squares[share > 0].mean()

# %% mistake: squared-per-node cost=0.5
# Shares are squared node by node. Add up the degrees within a class first.
# - kept[0].bincount()
# + edge_index[0, has_label.all(dim=0)].bincount()

# %% mistake: inner-edges-only cost=0.45
# A class's degree counts only edges that stay within the class. Every edge end counts.
# - kept[0].bincount()
# + kept[0, kept[0] == kept[1]].bincount()

# %% mistake: inner-edges-only
# - kept[0].bincount()
# + kept[0, kept[0] == kept[1]].bincount()
# - class_degree.sum()
# + kept.shape[1]

# %% mistake: one-direction-only cost=0.3
# Each edge is counted at one of its ends only. It adds to the degree of both.
# - ends = y
# + edge_index = edge_index[:, edge_index[0] < edge_index[1]]
# + ends = y

# %% mistake: last-class-missed cost=0.25
# The class with the highest number is missing from S.
# - squares =
# + share = share[: y.max()]
# + squares =

# %% mistake: classes-have-gaps cost=0.2
# Classes are taken to be numbered without gaps.
# - squares =
# + share = share[: len(y[y >= 0].unique())]
# + squares =

# %% mistake: largest-share cost=0.55
# S is the largest class's share. Chance agreement is a sum over all classes.
# - squares.sum()
# + share.max()

# %% mistake: chance-not-subtracted cost=0.4
# Chance is not subtracted from h.
# - (h - chance)
# + h


# %% mistake: returns-h cost=1
# This is h as it was given, with no correction for chance.
def adjusted_homophily(edge_index, y, h):
    return h


# %% mistake: wrong-denominator cost=0.3
# The denominator is not the room that chance leaves for improvement.
# - (1 - chance)
# + chance

# %% mistake: wrong-denominator
# - (1 - chance)
# + (1 + chance)

# %% mistake: wrong-denominator
# - (1 - chance)
# + (1 - h)

# %% mistake: sign-flipped cost=0.25
# The sign is flipped: more alike than chance should be positive.
# - return float
# + adjusted = -adjusted
# + return float

# %% mistake: returns-chance cost=0.45
# This is S itself, not the adjusted homophily.
# - (h - chance) / (1 - chance)
# + chance

# %% mistake: rounded cost=0.1
# The result is rounded. Return it as it is.
# - float(adjusted)
# + round(float(adjusted), 2)

# %% mistake: rounded
# - float(adjusted)
# + round(float(adjusted), 3)

# %% mistake: last-node-lost cost=0.2
# The code fails when the last node has no edge that counts. Is the length of the degrees taken from the edges?
# - total =
# + edge_index[0, has_label.all(dim=0)].bincount()[y >= 0]  # raises where the lengths differ
# + total =

# %% mistake: python-and cost=0.25
# `and`, `or` and `if` take one truth value, not a tensor of them. `&` and `|` work entry by entry.
# - has_label.all(dim=0)
# + has_label[0] and has_label[1]

# %% mistake: caret-for-power cost=0.2
# In Python `^` is not a power. Write `**`.
# - share**2
# + share ^ 2


# %% mistake: always-zero cost=1
# The result is 0 for every graph.
def adjusted_homophily(edge_index, y, h):
    return 0.0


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

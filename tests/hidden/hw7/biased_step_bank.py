import networkx as nx
import numpy as np
import torch

# %% mistake: p-and-q-swapped cost=0.3
# p and q have changed places. p is for going back, and q for moving away.
# - senders, receivers = edge_index
# + senders, receivers = edge_index
# + p, q = q, p

# %% mistake: not-inverted cost=0.35
# The weights are p and q themselves. A large p should make a return less likely.
# - near =
# + p, q = 1 / p, 1 / q
# + near =

# %% mistake: not-normalised cost=0.35
# These are weights, not chances: they do not add up to 1.
# - weights / total
# + weights

# %% mistake: start-read-as-last-node cost=0.25
# At the start of a walk there is no previous node, but Python reads the index -1 as the last node.
# - if previous >= 0:
# + previous = previous % num_nodes
# + if True:

# %% mistake: start-read-as-last-node
# - if previous >= 0:
# + if True:

# %% mistake: start-read-as-last-node
# - if previous >= 0:
# + previous = previous % num_nodes
# + if True:
# - weights[previous] =
# + weights[previous] = (previous in options) *

# %% mistake: start-read-as-last-node
# - if previous >= 0:
# + if True:
# - senders == previous]
# + senders == previous % num_nodes]
# - weights[previous] =
# + weights[options[options == previous]] =

# %% mistake: node-zero-is-a-start cost=0.2
# A walker that comes from node 0 is treated as if it had just started.
# - previous >= 0
# + previous > 0

# %% mistake: return-counted-as-far cost=0.4
# The way back gets the weight 1 / q. `previous` is not its own neighbour, so it needs a case of its own, which nothing overwrites.
# - weights[previous] = 1 / p
# + pass

# %% mistake: near-and-far-swapped cost=0.4
# 1 / q goes to the nodes that are linked to `previous`. It is for those that are not.
# - ~torch.isin
# + torch.isin

# %% mistake: all-near cost=0.5
# q has no effect. Every option is linked to `current`: the question is whether it is linked to `previous`.
# - senders == previous
# + senders == current

# %% mistake: all-far cost=0.45
# Nodes that are linked to `previous` get 1 / q too. Is the test for that missing? A tensor is never found in a set of ints.
# - options[is_far]
# + options

# %% mistake: softmax cost=0.4
# The weights go through a softmax. The chances should be in proportion to the weights themselves.
# - weights / total
# + weights.masked_fill(weights == 0, -torch.inf).softmax(0)

# %% mistake: softmax
# - weights / total
# + weights.softmax(0)

# %% mistake: divided-by-degree cost=0.35
# The weights are divided by the number of neighbours, so the chances do not add up to 1.
# - weights.sum()
# + len(options)

# %% mistake: ends-swapped cost=0.5
# The walker steps from `previous`. It stands on `current`.
# - options = receivers
# + if previous >= 0:
# +     previous, current = current, previous
# + options = receivers

# %% mistake: q-not-inverted cost=0.25
# Moving away has the weight q. A large q should make it less likely.
# - 1 / q
# + q

# %% mistake: p-not-inverted cost=0.25
# Going back has the weight p. A large p should make it less likely.
# - 1 / p
# + p

# %% mistake: never-returns cost=0.4
# The walker can never go back to `previous`.
# - total =
# + if previous >= 0:
# +     weights[previous] = 0
# + total =

# %% mistake: return-counted-as-near cost=0.4
# p has no effect: the way back gets the weight 1.
# - 1 / p
# + 1

# %% mistake: jumps-to-previous-neighbours cost=0.45
# Neighbours of `previous` get a weight even where they are not linked to `current`.
# - is_far =
# + weights[near] = 1
# + is_far =

# %% mistake: jumps-anywhere cost=0.6
# Nodes that are not neighbours of `current` get a weight. The walker can only follow an edge.
# - weights[options[is_far]]
# + weights[~torch.isin(torch.arange(num_nodes), near)]

# %% mistake: only-neighbours-listed cost=0.25
# There is one entry for each neighbour. Return one for each node, with 0 where the walker cannot go.
# - total =
# + weights = weights[options.sort().values]
# + total =

# %% mistake: only-neighbours-listed
# - total =
# + weights = weights[options]
# + total =

# %% mistake: num-nodes-ignored cost=0.2
# The length is taken from the edges, so isolated nodes at the end go missing.
# - torch.zeros(num_nodes)
# + torch.zeros(int(edge_index.max()) + 1)

# %% mistake: integer-weights cost=0.3
# The weights are stored as integers, so their fractions are cut off.
# - weights[options] = 1
# + weights = weights.long()
# + weights[options] = 1

# %% mistake: one-direction-only cost=0.4
# Only the edges from a lower node to a higher one are followed.
# - = edge_index
# + = edge_index[:, edge_index[0] < edge_index[1]]

# %% mistake: unbiased cost=0.8
# All neighbours are always equally likely. That is DeepWalk's step, in which `previous` plays no part.
# - previous >= 0
# + False


# %% right: sets
def biased_step(
    edge_index, num_nodes, previous, current, p=float("{{ walk.p }}"), q=float("{{ walk.q }}")
):
    edges = set(map(tuple, edge_index.T.tolist()))
    weights = [0.0] * num_nodes
    for node in range(num_nodes):
        if (current, node) in edges:
            weights[node] = 1 / p if node == previous else 1 if (previous, node) in edges else 1 / q
    return [weight / sum(weights) for weight in weights]


# %% right: distances
def biased_step(edge_index, n, t, v, p=float("{{ walk.p }}"), q=float("{{ walk.q }}")):
    graph = nx.Graph(edge_index.T.tolist())
    out = np.zeros(n)
    for x in graph[v]:
        out[x] = 1 if t == -1 else 1 / (p, 1, q)[nx.shortest_path_length(graph, t, x)]
    return out / out.sum()


# %% right: dense
def biased_step(
    edge_index, num_nodes, previous, current, p=float("{{ walk.p }}"), q=float("{{ walk.q }}")
):
    A = torch.zeros(num_nodes, num_nodes, dtype=torch.bool)
    A[tuple(edge_index)] = True
    bias = torch.ones(num_nodes, dtype=torch.float64)
    if previous != -1:
        bias[~A[previous]] = 1 / q
        bias[previous] = 1 / p
    return torch.nn.functional.normalize(bias * A[current], p=1, dim=0)

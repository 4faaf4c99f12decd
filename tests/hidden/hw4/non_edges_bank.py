import random

import networkx as nx
import numpy as np
import torch

# %% mistake: edges-drawn
# Some pairs are edges. Check every pair, also a redrawn one, in either order; a tensor is never found in a set of numbers.
# -  & ~torch.isin(u * num_nodes + v, taken)
# +


# %% mistake: edges-drawn
# - edge_index[0] * num_nodes + edge_index[1]
# + (edge_index[0] * num_nodes + edge_index[1])[edge_index[0] < edge_index[1]]


# %% mistake: loops-drawn
# Some pairs are a node with itself.
# - (u != v) &
# +


# %% mistake: nothing-checked
# Pairs are drawn, but not all are checked: both edges and loops turn up.
# - pairs[:, is_free]
# + pairs


# %% mistake: edges-only
# No pair is a non-edge: the test is the wrong way round.
# - & ~torch.isin
# + & torch.isin
# - while found.shape[1] < num_samples:
# + for _ in range(30):


# %% mistake: too-few
# Pairs that are thrown out are not all replaced, so too few come back.
# - while found.shape[1] < num_samples:
# + for _ in range(1):


# %% mistake: too-many
# The number of pairs is not num_samples: more come back.
# - return found[:, :num_samples]
# + return found


# %% mistake: too-many
# - return found[:, :num_samples]
# + return found[:, :num_samples].repeat(1, 2)


# %% mistake: pairs-as-rows
# The pairs are rows. Like edge_index, the result has one column per pair.
# - return found[:, :num_samples]
# + return found[:, :num_samples].T


# %% mistake: float-pairs
# The pairs are not integers, so they cannot index anything.
# - return found[:, :num_samples]
# + return found[:, :num_samples].float()


# %% mistake: node-out-of-range
# A node number is too high. Is the upper bound of your generator included?
# - torch.randint(num_nodes,
# + torch.randint(num_nodes + 1,


# %% mistake: end-of-range-missed
# The first or the last node is never drawn. Check the bounds of your generator.
# - torch.randint(num_nodes,
# + torch.randint(num_nodes - 1,


# %% mistake: end-of-range-missed
# - torch.randint(num_nodes,
# + torch.randint(1, num_nodes,


# %% mistake: num-nodes-ignored
# The number of nodes is taken from the edges, so isolated nodes at the end are never drawn.
# - torch.randint(num_nodes,
# + torch.randint(int(edge_index.max()) + 1,


# %% mistake: isolated-never-drawn
# Nodes are drawn from the edges, so isolated ones never come up.
# - torch.randint(num_nodes, (2, num_samples), generator=generator)
# + edge_index[0][torch.randint(edge_index.shape[1], (2, num_samples), generator=generator)]


# %% mistake: one-end-first
# Pairs are not equally likely: one end is fixed before the other is drawn, or comes from an edge, which favours hubs.
def sample_non_edges(edge_index, num_nodes, num_samples, seed):
    stream, linked, pairs = random.Random(seed), set(map(tuple, edge_index.T.tolist())), []
    while len(pairs) < num_samples:
        u = stream.randrange(num_nodes)
        free = [v for v in range(num_nodes) if v != u and (u, v) not in linked]
        pairs.append((u, stream.choice(free)))
    return torch.tensor(pairs).T


# %% mistake: order-bias
# Low or high node numbers are favoured. Is a sorted list cut short, or one end's range set by the other?
# - return found[:, :num_samples]
# + return found[:, (found[0] * num_nodes + found[1]).argsort()[:num_samples]]


# %% mistake: order-bias
def sample_non_edges(edge_index, num_nodes, num_samples, seed):
    stream, linked, pairs = random.Random(seed), set(map(tuple, edge_index.T.tolist())), []
    while len(pairs) < num_samples:
        u = stream.randrange(num_nodes)
        v = stream.randrange(u, num_nodes)
        pairs += [(u, v)] * (u != v and (u, v) not in linked)
    return torch.tensor(pairs).T


# %% mistake: not-random
# These are the first non-edges in order, not a random draw.
# - return found[:, :num_samples]
# + return (~torch.eye(num_nodes, dtype=torch.bool)).index_put(tuple(edge_index), torch.tensor(False)).nonzero().T[:, :num_samples]


# %% mistake: one-pair-repeated
# The same few pairs come up again and again. Is the generator seeded inside the loop?
# - return found[:, :num_samples]
# + return found[:, :1].repeat(1, num_samples)


# %% mistake: seed-ignored
# The draw does not follow the seed: the generator that is used is not the one that is seeded.
# - , generator=generator
# +


# %% mistake: seed-fixed
# The seed is a constant in the code, so the argument changes nothing.
# - manual_seed(seed)
# + manual_seed(52)


# %% mistake: seed-zero
# A seed of 0 is treated as no seed.
# - manual_seed(seed)
# + manual_seed(seed) if seed else None


# %% mistake: squeezed
# With one pair, an axis is lost, as by a bare squeeze(). The shape is still (2, 1).
# - return found[:, :num_samples]
# + return found[:, :num_samples].squeeze()


# %% right: one-at-a-time
def sample_non_edges(edge_index, num_nodes, num_samples, seed):
    stream, linked, pairs = random.Random(seed), set(map(tuple, edge_index.T.tolist())), []
    while len(pairs) < num_samples:
        u = stream.randrange(num_nodes)
        v = stream.randrange(num_nodes)
        pairs += [(u, v)] * (u != v and (u, v) not in linked)
    return torch.tensor(pairs).T


# %% right: dense-without-repeats
def sample_non_edges(edge_index, n, k, seed):
    free = np.triu(np.ones((n, n), bool), 1)
    free[tuple(edge_index.numpy())] = False
    places = np.random.default_rng(seed).choice(np.flatnonzero(free), k, replace=False)
    return np.divmod(np.sort(places), n)


# %% right: networkx-and-a-set
def sample_non_edges(edge_index, num_nodes, num_samples, seed):
    random.seed(seed)
    graph, pairs = nx.Graph(edge_index.T.tolist()), set()
    while len(pairs) < num_samples:
        u, v = sorted(random.sample(range(num_nodes), 2))
        if not graph.has_edge(u, v):
            pairs.add((u, v))
    return torch.tensor(list(pairs), dtype=torch.int32).t()

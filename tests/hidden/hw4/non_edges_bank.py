import random

import networkx as nx
import numpy as np
import torch


def free_pairs(edge_index, num_nodes):
    is_free = ~torch.eye(num_nodes, dtype=torch.bool)
    is_free[tuple(edge_index)] = False
    return is_free


def first_non_edges(edge_index, order, count):
    """Goes through the nodes in this order, and takes all that each is not linked to."""
    is_free = free_pairs(edge_index, len(order))[order[:200]][:, order].triu()
    return order[is_free.nonzero().T[:, :count]]


# %% mistake: loops-drawn cost=0.25
# Some pairs are a node with itself.
# - u == v
# + u != u

# %% mistake: edges-drawn cost=0.8
# Edges turn up as often as chance has them: no pair is refused for being one. A tensor is never found in a set of numbers.
# - torch.isin(u * num_nodes + v, taken)
# + u != u

# %% mistake: edges-half-checked cost=0.35
# Some pairs are edges. Check every pair, also a redrawn one, and in either order.
# - found = torch.empty
# + taken = taken[edge_index[0] < edge_index[1]]
# + found = torch.empty

# %% mistake: too-few cost=0.3
# Pairs that are thrown out are not all replaced, so too few come back.
# - while found.shape[1] < num_samples:
# + for _ in range(1):

# %% mistake: seed-ignored cost=0.25
# The draw does not follow the seed: the generator that is used is not the one that is seeded.
# - .manual_seed(seed)
# + .manual_seed(random.getrandbits(60))

# %% mistake: pairs-as-rows cost=0.2
# The pairs are rows. Like edge_index, the result has one column per pair.
# - return chosen
# + return chosen.t()

# %% mistake: seed-fixed cost=0.25
# The seed is a constant in the code, so the argument changes nothing.
# - .manual_seed(seed)
# + .manual_seed(52)

# %% mistake: one-end-first cost=0.3
# Pairs are not equally likely: one end is fixed before the other is drawn, or comes from an edge, which favours hubs.
# - is_loop =
# + chances = free_pairs(edge_index, num_nodes)[u].float()
# + v = pairs[1] = torch.multinomial(chances, 1, generator=generator)[:, 0]
# + is_loop =

# %% mistake: too-many cost=0.2
# The number of pairs is not num_samples: more come back.
# - found[:, :num_samples]
# + found

# %% mistake: end-of-range-missed cost=0.2
# The first or the last node is never drawn. Check the bounds of your generator.
# - torch.randint(num_nodes,
# + torch.randint(num_nodes - 1,

# %% mistake: too-many
# - found[:, :num_samples]
# + found[:, :num_samples].repeat(1, 2)

# %% mistake: end-of-range-missed
# - torch.randint(num_nodes,
# + torch.randint(1, num_nodes,

# %% mistake: node-out-of-range cost=0.25
# A node number is too high. Is the upper bound of your generator included?
# - torch.randint(num_nodes,
# + torch.randint(num_nodes + 1,

# %% mistake: float-pairs cost=0.15
# The pairs are not integers, so they cannot index anything.
# - return chosen
# + chosen = chosen.float()
# + return chosen

# %% mistake: num-nodes-ignored cost=0.2
# The number of nodes is taken from the edges, so isolated nodes at the end are never drawn.
# - taken = edge_index
# + num_nodes = int(edge_index.max()) + 1
# + taken = edge_index

# %% mistake: isolated-never-drawn cost=0.35
# Nodes are drawn from the edges, so isolated ones never come up.
# - u, v =
# + pairs = edge_index[0, torch.randint(edge_index.shape[1], pairs.shape, generator=generator)]
# + u, v =

# %% mistake: isolated-never-drawn
# - u, v =
# + pairs = pairs[:, torch.isin(pairs, edge_index).all(dim=0) | (edge_index.numel() == 0)]
# + u, v =

# %% mistake: order-bias cost=0.35
# Low or high node numbers are favoured. Is a sorted list cut short, or one end's range set by the other?
# - chosen = found
# + found = found[:, (found[0] * num_nodes + found[1]).argsort()]
# + chosen = found

# %% mistake: order-bias
# - u, v =
# + pairs[1] = pairs[0] + torch.rand(num_samples, generator=generator) * (num_nodes - pairs[0])
# + u, v =


# %% mistake: not-random cost=0.85
# These are the first non-edges in order, not a random draw.
def sample_non_edges(edge_index, num_nodes, num_samples, seed):
    return first_non_edges(edge_index, torch.arange(num_nodes), num_samples)


# %% mistake: few-nodes cost=0.6
# Only the order of the nodes is random: a few of them are in nearly all pairs. Draw both ends of each pair anew.
def sample_non_edges(edge_index, num_nodes, num_samples, seed):
    order = torch.randperm(num_nodes, generator=torch.Generator().manual_seed(seed))
    return first_non_edges(edge_index, order, num_samples)


# %% mistake: one-pair-repeated cost=0.6
# The same few pairs come up again and again. Is the generator seeded inside the loop?
# - chosen = found
# + found = found[:, :1].repeat(1, num_samples)
# + chosen = found

# %% mistake: edges-only cost=1
# No pair is a non-edge. Is the test the wrong way round?
# - ~(is_loop | is_edge)
# + is_edge
# - while found.shape[1] < num_samples:
# + for _ in range(30):

# %% mistake: seed-zero cost=0.1
# A seed of 0 is treated as no seed.
# - .manual_seed(seed)
# + .manual_seed(seed or random.getrandbits(60))

# %% mistake: squeezed cost=0.1
# With one pair, an axis is lost, as by a bare squeeze(). The shape is still (2, 1).
# - return chosen
# + return chosen.squeeze()

# %% mistake: python-and cost=0.25
# `and`, `or` and `not` take one truth value, not a tensor of them. `&`, `|` and `~` work entry by entry.
# - is_loop | is_edge
# + is_loop or is_edge


# %% mistake: input-returned cost=1
# The result is the graph's own edges. The pairs should be those that are not among them.
def sample_non_edges(edge_index, num_nodes, num_samples, seed):
    return edge_index


# %% mistake: nothing-drawn cost=1
# Every column pairs one and the same node with itself. Is the result ever filled in?
def sample_non_edges(edge_index, num_nodes, num_samples, seed):
    return torch.zeros(2, num_samples, dtype=torch.long)


# %% right: one-at-a-time
def sample_non_edges(edge_index, num_nodes, num_samples, seed):
    stream, linked, pairs = random.Random(seed), set(map(tuple, edge_index.T.tolist())), []
    while len(pairs) < num_samples:
        u = stream.randrange(num_nodes)
        v = stream.randrange(num_nodes)
        if u != v and (u, v) not in linked:
            pairs.append((u, v))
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

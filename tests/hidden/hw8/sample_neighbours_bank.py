import random

import numpy as np
import torch

# %% mistake: with-replacement cost=0.3
# An edge can be drawn twice. Draw without replacement.
# - random.sample(candidates, count)
# + random.choices(candidates, k=count)

# %% mistake: with-replacement
# - random.sample(candidates, count)
# + random.choices(candidates, k=fanout if candidates else 0)

# %% mistake: with-replacement
# - random.sample(candidates, count)
# + random.choices(candidates, k=count) if len(candidates) > fanout else candidates

# %% mistake: with-replacement
# - random.sample(candidates, count)
# + list(set(random.choices(candidates, k=count)))

# %% mistake: not-random cost=0.45
# Every call takes the same edges: the first ones, or those of a fixed seed. Each call should draw anew.
# - random.sample(candidates, count)
# + candidates[:count]

# %% mistake: graph-numbers cost=0.3
# The edges keep the graph's node numbers. They should be positions in `nodes`.
# - (position[u], position[v])
# + (u, v)

# %% mistake: nodes-sorted cost=0.3
# `nodes` is sorted, as `unique` or a set leaves it. The seeds must come first, in their given order.
# - position = {
# + nodes = sorted(nodes)
# + position = {

# %% mistake: draws-again cost=0.3
# A node that is in the batch already draws again. Only those that have just joined are the next frontier.
# - frontier = joining
# + frontier = set(reached)

# %% mistake: draws-again
# - frontier = joining
# + frontier = list(nodes)

# %% mistake: draws-again
# - frontier = joining
# + frontier = reached

# %% mistake: draws-again
# - frontier = joining
# + frontier = list(nodes)
# - for u, v in drawn
# + for u, v in set(drawn)

# %% mistake: edges-flipped cost=0.25
# The rows of `edges` have changed places. The drawn neighbour is the sender, in row 0.
# - (sender, receiver) for
# + (receiver, sender) for

# %% mistake: outgoing-edges cost=0.4
# Nodes draw from their outgoing edges. A node needs those that it hears from.
# - for source, target in
# + for target, source in

# %% mistake: outgoing-edges
# - for source, target in
# + for target, source in
# - (sender, receiver) for
# + (receiver, sender) for

# %% mistake: induced-subgraph cost=0.45
# All edges among the batch's nodes are returned. Only the drawn ones belong to it.
# - position = {
# + drawn = [(u, v) for v in set(nodes) for u in incoming[v] if u in nodes]
# + position = {

# %% mistake: edges-to-known-nodes-dropped cost=0.35
# An edge is dropped when its sender is in the batch already. The node joins once, but every drawn edge counts.
# - for sender in senders]
# + for sender in senders if sender not in nodes + reached]

# %% mistake: edges-to-known-nodes-dropped
# - for sender in senders]
# + for sender in senders if sender not in nodes]

# %% mistake: first-fanout-throughout cost=0.25
# Every hop uses the first fan-out. Each has its own.
# - in fanouts:
# + in [fanouts[0]] * len(fanouts):

# %% mistake: fanouts-reversed cost=0.25
# The fan-outs are used from last to first. The seeds draw with the first.
# - in fanouts:
# + in fanouts[::-1]:

# %% mistake: seeds-sorted cost=0.2
# The seeds come first, but not in their given order, so they no longer match their labels.
# - seeds.tolist()
# + sorted(seeds.tolist())

# %% mistake: node-listed-twice cost=0.3
# A sender joins the batch although it is there already, or joins twice in one hop.
# - list(set(reached) - set(nodes))
# + [node for node in reached if node not in nodes]

# %% mistake: node-listed-twice
# - nodes += joining
# + nodes += reached

# %% mistake: fanout-ignored cost=0.7
# Every incoming edge is taken. A node draws at most its hop's fan-out.
# - min(fanout, len(candidates))
# + len(candidates)

# %% mistake: one-hop-only cost=0.55
# Only the seeds draw. The senders that they reach are the next hop's frontier.
# - in fanouts:
# + in fanouts[:1]:

# %% mistake: one-hop-only
# - frontier = joining
# + pass

# %% mistake: fanout-for-the-whole-hop cost=0.55
# A hop draws `fanout` edges in all. Each node of the frontier draws that many.
# - reached = []
# + reached = []
# + pool = [(u, v) for v in frontier for u in incoming[v]]
# + pool = random.sample(pool, min(fanout, len(pool)))
# - random.sample(candidates, count)
# + [u for u, v in pool if v == receiver]

# %% mistake: small-degree cost=0.3
# A node with fewer incoming edges than the fan-out is not handled. It takes all that it has.
# - min(fanout, len(candidates))
# + fanout

# %% mistake: small-degree
# - min(fanout, len(candidates))
# + fanout if len(candidates) >= fanout else 0

# %% mistake: edges-as-rows cost=0.2
# `edges` has one row for each edge. Its shape should be (2, e).
# - .reshape(-1, 2).T
# + .reshape(-1, 2)

# %% mistake: empty-edges-misshapen cost=0.1
# Where no edge is drawn, `edges` must still have the shape (2, 0).
# - .reshape(-1, 2).T
# + .t()

# %% mistake: both-directions cost=0.3
# Each drawn edge is also added in reverse. Only the drawn direction belongs to the batch.
# - edges = torch
# + pairs += [(v, u) for u, v in pairs]
# + edges = torch

# %% mistake: consecutive-edges cost=0.3
# A node takes a run of consecutive edges. Any subset of that size should be equally likely.
# - random.sample(candidates, count)
# + (2 * candidates)[random.randrange(len(candidates) or 1) :][:count]


# %% right: masks
def sample_neighbours(edge_index, num_nodes, seeds, fanouts):
    nodes, frontier, taken = seeds, seeds, [torch.empty(0, dtype=torch.long)]
    for fanout in fanouts:
        for node in frontier:
            columns = (edge_index[1] == node).nonzero().flatten()
            taken.append(columns[torch.randperm(len(columns))[:fanout]])
        senders = edge_index[0, torch.cat(taken)].unique()
        frontier = senders[~torch.isin(senders, nodes)]
        nodes = torch.cat([nodes, frontier])
    place = torch.full((num_nodes,), -1)
    place[nodes] = torch.arange(len(nodes))
    return nodes, place[edge_index[:, torch.cat(taken)]]


# %% right: one-shuffle-in-numpy
def sample_neighbours(edge_index, num_nodes, seeds, fanouts):
    u, v = edge_index.numpy()
    order = np.lexsort((np.random.default_rng().random(len(v)), v))
    u, v = u[order], v[order]
    turn = np.arange(len(v)) - np.searchsorted(v, v)
    nodes = fresh = seeds.numpy()
    keep = np.zeros(len(v), bool)
    for fanout in fanouts:
        keep |= np.isin(v, fresh) & (turn < fanout)
        fresh = np.setdiff1d(u[keep], nodes)
        nodes = np.append(nodes, fresh)
    place = np.zeros(num_nodes, int)
    place[nodes] = np.arange(len(nodes))
    return nodes, place[np.stack([u[keep], v[keep]])]


# %% right: queue
def sample_neighbours(edge_index, num_nodes, seeds, fanouts):
    queue = [(int(seed), 0) for seed in seeds]
    index = {node: at for at, (node, _) in enumerate(queue)}
    rows = [[], []]
    for node, depth in queue:
        if depth < len(fanouts):
            options = edge_index[0][edge_index[1] == node].tolist()
            random.SystemRandom().shuffle(options)
            for other in options[: fanouts[depth]]:
                if other not in index:
                    index[other] = len(index)
                    queue.append((other, depth + 1))
                rows[0].append(index[other])
                rows[1].append(index[node])
    return list(index), rows

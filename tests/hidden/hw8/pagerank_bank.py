import numpy as np
import torch

# %% mistake: dangling-share-lost cost=0.35
# What stands on a dangling node vanishes, so the shares add up to less than 1. Where does that walker go?
# - arrived + stranded * home
# + arrived

# %% mistake: dangling-jumps-anywhere cost=0.25
# From a dangling node the walker jumps to every node alike. Which nodes does a restart choose?
# - stranded * home
# + stranded / num_nodes

# %% mistake: alpha-swapped cost=0.3
# Here alpha is the chance to restart. In networkx it is the chance to walk on.
# - sources, targets = edge_index
# + alpha = 1 - alpha
# + sources, targets = edge_index

# %% mistake: restart-not-normalised cost=0.25
# `restart` is used as if it added up to 1. It need not.
# - restart / restart.sum()
# + restart

# %% mistake: edges-reversed cost=0.35
# The walker goes against the edges. Which row of edge_index does an edge start in?
# - sources, targets = edge_index
# + targets, sources = edge_index

# %% mistake: dangling-stays cost=0.25
# A walker on a dangling node stays there, as if on a self-loop. It should restart.
# - stranded * home
# + rank * is_dangling

# %% mistake: not-personalised cost=0.6
# `restart` is ignored: this is plain PageRank, which restarts at every node alike.
# - restart / restart.sum()
# + torch.ones(num_nodes) / num_nodes

# %% mistake: divided-by-in-degree cost=0.45
# A node's share is split by its number of incoming edges. Among which edges does the walker choose?
# - / degree[sources]
# + / targets.bincount(minlength=num_nodes).clamp(min=1)[sources]

# %% mistake: divided-by-in-degree
# - sources.bincount(
# + targets.bincount(
# - degree[sources]
# + degree[sources].clamp(min=1)

# %% mistake: divided-at-the-target cost=0.45
# A share is divided by the degree of the node where it arrives. It is the node that it leaves that splits it.
# - degree[sources]
# + degree[targets].clamp(min=1)

# %% mistake: stops-too-early cost=0.25
# The walk is stopped before it has settled. The error shrinks only by a factor of 1 - alpha in each round.
# - range(200)
# + range(10)

# %% mistake: stops-too-early
# - range(200)
# + range(20)

# %% mistake: stops-too-early
# - range(200)
# + range(10)
# - rank = home
# + rank = torch.ones(num_nodes) / num_nodes

# %% mistake: stops-too-early
# - range(200)
# + range(50)

# %% mistake: division-by-zero cost=0.3
# A dangling node has degree 0, and dividing by that fills the result with NaN.
# - rank[is_dangling].sum()
# + (0 * rank / degree).sum()

# %% mistake: made-undirected cost=0.35
# The walker uses every edge in both directions. An edge need not have its reverse.
# - = edge_index
# + = torch.cat([edge_index, edge_index.flip(0)], 1).unique(dim=1) if edge_index.numel() else edge_index

# %% mistake: rescaled-every-round cost=0.25
# What dangling nodes lose is made up by rescaling in each round, which hands it to all nodes. It belongs to the restart.
# - arrived + stranded * home
# + arrived
# - if rank.dist(
# + rank = rank / rank.sum()
# + if rank.dist(

# %% mistake: dangling-share-not-damped cost=0.25
# A dangling node's share restarts in full, on top of the part alpha of it that restarts anyway.
# - + stranded * home
# + + stranded * home / max(1 - alpha, 1e-9)

# %% mistake: restarts-anywhere cost=0.5
# The restart with probability alpha goes to every node alike. It should follow `restart`.
# - alpha * home
# + alpha / num_nodes

# %% mistake: not-divided-by-degree cost=0.6
# Each outgoing edge carries a node's whole share, so the total grows. The walker takes only one of them.
# - / degree[sources]
# +

# %% mistake: one-round cost=0.7
# This is where the walker is after one step. The shares are those of the long run.
# - range(200)
# + range(1)

# %% mistake: alpha-ignored cost=0.25
# The default of alpha is used, whatever is passed.
# - sources, targets = edge_index
# + alpha = 0.15
# + sources, targets = edge_index

# %% mistake: one-restart-node cost=0.35
# The walker always restarts at the heaviest node. `restart` may spread over several.
# - restart / restart.sum()
# + (torch.arange(num_nodes) == restart.argmax()).float()

# %% mistake: last-node-lost cost=0.25
# The degrees end at the last node that has an outgoing edge. There are num_nodes of them.
# - minlength=num_nodes
# +


# %% right: linear-system
def pagerank(edge_index, num_nodes, restart, alpha=0.15):
    r = restart / restart.sum()
    P = torch.zeros(num_nodes, num_nodes)
    P[edge_index[0], edge_index[1]] = 1
    P[P.sum(1) == 0] = r
    P *= (alpha - 1) / P.sum(1, keepdim=True)
    P.diagonal().add_(1)
    return torch.linalg.solve(P.T, alpha * r)


# %% right: leak-and-rescale-once
def pagerank(edge_index, num_nodes, restart, alpha=0.15):
    u, v = edge_index.numpy()
    out = np.bincount(u, minlength=num_nodes)
    term = restart.numpy().astype(float)
    visits = term.copy()
    for _ in range(150):
        term = (1 - alpha) * np.bincount(v, term[u] / out[u], num_nodes)
        visits += term
    return visits / visits.sum()


# %% right: push
def pagerank(edge_index, num_nodes, restart, alpha=0.15):
    after = {node: [] for node in range(num_nodes)}
    for u, v in zip(*edge_index.tolist(), strict=True):
        after[u].append(v)
    homes = {node: w / float(restart.sum()) for node, w in enumerate(restart.tolist()) if w}
    settled, moving = [0.0] * num_nodes, homes
    while sum(moving.values()) > 1e-5:
        current, moving = moving, {}
        for u, mass in current.items():
            settled[u] += alpha * mass
            for v, chance in ({v: 1 / len(after[u]) for v in after[u]} or homes).items():
                moving[v] = moving.get(v, 0) + (1 - alpha) * mass * chance
    return settled

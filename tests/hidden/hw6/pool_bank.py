import numpy as np
import torch

# %% mistake: max-starts-at-zero cost=0.25
# The max never goes below 0: the zeros that it starts from take part in it.
# - include_self=False
# + include_self=True

# %% mistake: nan-for-empty-graphs cost=0.2
# The mean of a graph without nodes divides by zero. It should be a row of zeros.
# - sizes.clamp(min=1)
# + sizes

# %% mistake: infinity-for-empty-graphs cost=0.2
# The max of a graph without nodes stays at minus infinity. It should be a row of zeros.
# - pooled =
# + maxima[sizes == 0] = -torch.inf
# + pooled =

# %% mistake: num-graphs-ignored cost=0.2
# The number of graphs is read from `batch`, so empty graphs at the end go missing.
# - blank =
# + num_graphs = int(batch.max()) + 1
# + blank =

# %% mistake: empty-graphs-dropped cost=0.25
# Graphs without nodes get no row, so later graphs land in the wrong one.
# - return pooled
# + return pooled[sizes > 0]

# %% mistake: sorted-batch-assumed cost=0.3
# The rows of x are cut into consecutive pieces, which is right only if `batch` is sorted.
# - slots =
# + batch = batch.sort().values
# + slots =

# %% mistake: mean-over-all-nodes cost=0.35
# The mean divides by the number of all nodes, not of that graph's.
# - sizes.clamp(min=1)[:, None]
# + len(x)

# %% mistake: mean-counts-one-more cost=0.25
# The mean divides by one more than the graph's size. Does the starting zero count as a node?
# - sizes.clamp(min=1)
# + (sizes + 1)

# %% mistake: mean-not-divided cost=0.35
# The mean is the sum: nothing is divided.
# - "mean": means
# + "mean": sums

# %% mistake: repeated-index-overwrites cost=0.5
# Only one node of each graph is counted: `out[index] += values` does not add up repeated indices.
# - blank.index_add(0, batch, x)
# + blank.index_put((batch,), x)

# %% mistake: sizes-along-the-columns cost=0.25
# The sizes line up with the columns, not the rows. To divide rows, they need the shape (num_graphs, 1).
# - sizes.clamp(min=1)[:, None]
# + sizes.clamp(min=1)

# %% mistake: max-of-empty-raises cost=0.2
# The max of a graph without nodes raises an error. It should be a row of zeros.
# - pooled =
# + if how == "max":
# +     [x[batch == graph].max(dim=0) for graph in range(num_graphs)]
# + pooled =

# %% mistake: mean-over-num-graphs cost=0.35
# The mean divides by the number of graphs, not by each graph's number of nodes.
# - sizes.clamp(min=1)[:, None]
# + num_graphs

# %% mistake: max-over-all-columns cost=0.3
# The max is one number for the whole graph. Each column has its own.
# - "max": maxima
# + "max": maxima.amax(1, keepdim=True).expand_as(blank)

# %% mistake: min-for-max cost=0.25
# The smallest value is taken, not the largest.
# - "amax"
# + "amin"

# %% mistake: max-starts-too-high cost=0.1
# The max starts from a large negative number, and values may be lower still.
# - return
# + pooled = pooled.clamp(min=-1e9) if how == "max" else pooled
# + return

# %% mistake: all-graphs-pooled-together cost=0.85
# Every row pools all nodes, whichever graph they belong to.
# - return pooled
# + return {"sum": x.sum(0), "mean": x.mean(0), "max": x.amax(0)}[how].expand_as(blank)


# %% right: loop
def pool(x, batch, num_graphs, how):
    reduce = {"sum": torch.sum, "mean": torch.mean, "max": torch.amax}[how]
    parts = [x[batch == graph] for graph in range(num_graphs)]
    return [reduce(part, 0) if len(part) else torch.zeros(x.shape[1]) for part in parts]


# %% right: numpy
def pool(h, owner, count, kind):
    h, owner = h.double().numpy(), owner.numpy()
    if kind == "max":
        out = np.full((count, h.shape[1]), -np.inf)
        np.maximum.at(out, owner, h)
        return np.where(np.isinf(out), 0, out)
    out = np.stack([np.bincount(owner, column, count) for column in h.T], axis=1)
    return out if kind == "sum" else out / (np.bincount(owner, minlength=count)[:, None] + 1e-9)


# %% right: membership-matrix
def pool(x, batch, num_graphs, how):
    member = torch.arange(num_graphs)[:, None] == batch
    if how == "max":
        return torch.where(member[:, :, None], x, -torch.inf).amax(1).nan_to_num(neginf=0)
    weights = member.float()
    if how == "mean":
        weights = torch.nn.functional.normalize(weights, p=1)
    return weights @ x

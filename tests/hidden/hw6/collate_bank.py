from itertools import accumulate

import numpy as np
import torch

# %% mistake: no-offsets cost=0.6
# The edges keep their old numbers, so they all point into the first graph.
# - edges + offset
# + edges

# %% mistake: offset-not-accumulated cost=0.35
# A graph is shifted by the size of the one before it, not of all before it.
# - offset += size
# + offset = size

# %% mistake: offset-from-the-edges cost=0.25
# A graph's size is read from its edges, which misses isolated nodes at its end.
# - offset += size
# + offset += int(edges.max()) + 1 if edges.numel() else 0

# %% mistake: offset-from-the-edges
# - offset += size
# + offset += int(edges.max()) + 1

# %% mistake: offset-from-the-edges
# - offset += size
# + offset += int(edges.max()) + 1 if edges.numel() else size

# %% mistake: offset-includes-own-size cost=0.35
# A graph is shifted by its own size too. The first graph should not move at all.
# - edges + offset
# + edges + offset + size

# %% mistake: offset-counts-edges cost=0.4
# The offset grows by the number of edges, not of nodes.
# - offset += size
# + offset += edges.shape[1]

# %% mistake: empty-graphs-lose-their-place cost=0.2
# A graph without nodes is skipped, so later graphs get the wrong number in `batch`.
# - enumerate(graphs)
# + enumerate(each for each in graphs if len(each[0]))

# %% mistake: batch-from-one cost=0.2
# `batch` counts the graphs from 1.
# - torch.cat(owners)
# + torch.cat(owners) + 1

# %% mistake: floats-for-indices cost=0.15
# `batch` or `edge_index` holds floats, which cannot be used as indices.
# - return x,
# + batch = batch.float()
# + return x,

# %% mistake: equal-sizes-assumed cost=0.4
# The offset is the graph's position times one size, which is right only if all graphs are equally large.
# - edges + offset
# + edges + position * size

# %% mistake: equal-sizes-assumed
# - edges + offset
# + edges + position * len(graphs[0][0])

# %% mistake: offset-one-short cost=0.25
# The offset grows by one too little, so neighbouring graphs share a node.
# - offset += size
# + offset += size - 1

# %% mistake: only-one-row-shifted cost=0.4
# Only one end of each edge is shifted.
# - edges + offset
# + edges + torch.tensor([[offset], [0]])

# %% mistake: only-one-row-shifted
# - edges + offset
# + edges + torch.tensor([[0], [offset]])

# %% mistake: shifted-by-position cost=0.5
# The edges are shifted by the graph's position, not by the number of nodes before it.
# - edges + offset
# + edges + position

# %% mistake: edgeless-graphs-dropped cost=0.25
# A graph without edges is left out, with its nodes.
# - size =
# + if not edges.numel():
# +     continue
# + size =

# %% mistake: edgeless-graphs-not-counted cost=0.25
# The nodes of a graph without edges are not counted in the offset.
# - offset += size
# + offset += size if edges.numel() else 0

# %% mistake: batch-per-edge cost=0.35
# `batch` has an entry for each edge. It should have one for each node.
# - (size,)
# + (edges.shape[1],)

# %% mistake: batch-holds-offsets cost=0.3
# `batch` holds each graph's offset, not its position in the list.
# - , position))
# + , offset))

# %% mistake: reverse-edges-added cost=0.25
# Edges are added in the other direction too. Each edge should appear once, as it was given.
# - batch =
# + edge_index = torch.cat([edge_index, edge_index.flip(0)], dim=1)
# + batch =

# %% mistake: reverse-edges-added
# - batch =
# + edge_index = torch.tensor(sorted({(u, v) for e in edge_index.T.tolist() for u, v in (e, e[::-1])})).reshape(-1, 2).T
# + batch =

# %% mistake: edges-as-rows cost=0.2
# `edge_index` has a row for each edge. It should have a column for each.
# - return x, edge_index
# + return x, edge_index.T

# %% mistake: edges-joined-on-wrong-axis cost=0.25
# The edge lists are stacked below each other. Edges are columns, so they go side by side.
# - dim=1)
# + dim=0)


# %% right: numpy
def collate(graphs):
    sizes = [x.shape[0] for x, _ in graphs]
    starts = np.repeat(np.cumsum([0, *sizes[:-1]]), [e.shape[1] for _, e in graphs])
    edges = np.hstack([e.numpy() for _, e in graphs]) + starts
    x = np.vstack([x.double().numpy() for x, _ in graphs])
    return x, edges.astype(np.int32), np.repeat(np.arange(len(graphs)), sizes)


# %% right: plain-lists
def collate(pairs):
    rows, senders, receivers, batch = [], [], [], []
    for number, (x, edges) in enumerate(pairs):
        for u, v in reversed(edges.T.tolist()):
            senders.append(u + len(rows))
            receivers.append(v + len(rows))
        rows += x.tolist()
        batch += [number] * len(x)
    return [rows, [senders, receivers], batch]


# %% right: in-place
def collate(graphs):
    xs, edge_lists = zip(*graphs, strict=True)
    ends = list(accumulate(map(len, xs)))
    for edges, start in zip(edge_lists[1:], ends, strict=False):
        edges += start
    batch = torch.bucketize(torch.arange(ends[-1]), torch.tensor(ends), right=True)
    return torch.vstack(xs), torch.hstack(edge_lists), batch

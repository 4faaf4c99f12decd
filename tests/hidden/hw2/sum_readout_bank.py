import torch


def total(rows):
    return rows.sum(0)


# %% mistake: mean-not-sum cost=0.5
# The rows are averaged. A sum keeps a graph's size, and a mean forgets it.
# - sums[graph] =
# + rows = rows / max(len(rows), 1)
# + sums[graph] =

# %% mistake: count-from-ids cost=0.25
# The number of graphs is taken from the ids, so graphs without nodes lose their rows.
# - sums = torch
# + num_graphs = int(graph_ids.max()) + 1
# + sums = torch

# %% mistake: overwritten cost=0.5
# Each graph keeps one node's row. Assigning overwrites, and `out[ids] += H` does not accumulate repeated ids.
# - sums[graph] =
# + rows = rows[-1:]
# + sums[graph] =

# %% mistake: features-summed cost=0.5
# The sum runs over the features too, or instead. It should run over nodes only.
# - .sum(dim=0)
# + .sum()

# %% mistake: assumes-sorted-ids cost=0.4
# A graph's nodes are assumed to be in consecutive rows. The ids come in any order.
# - graph_ids == graph
# + graph_ids.sort().values == graph

# %% mistake: squeezed cost=0.1
# A dimension of size 1 is squeezed away. H and the result are always matrices.
# - return sums
# + return sums.squeeze()

# %% mistake: max-not-sum cost=0.55
# Each graph gets the maximum of its rows, not their sum.
# - sums[graph] =
# + rows = rows.amax(0, keepdim=True) if len(rows) else rows
# + sums[graph] =

# %% mistake: last-one-skipped cost=0.25
# The last graph or the last node is left out. Check the loop's range.
# - range(num_graphs)
# + range(num_graphs - 1)

# %% mistake: rows-misplaced cost=0.35
# Row g should be for graph g, whichever ids occur and in whatever order.
# - return sums
# + sums = sums[list(dict.fromkeys(graph_ids.tolist()))]
# + return sums

# %% mistake: transposed cost=0.25
# The result has a column per graph. It should have a row per graph.
# - return sums
# + return sums.t()

# %% mistake: mean-not-sum
# - rows.sum(dim=0)
# + rows.mean(dim=0)

# %% mistake: mean-not-sum
# - sums[graph] =
# + rows = rows / len(H)
# + sums[graph] =

# %% mistake: count-from-ids
# - return sums
# + sums = sums[graph_ids.unique()]
# + return sums

# %% mistake: count-from-ids
# - sums = torch
# + num_graphs = len(graph_ids.unique())
# + sums = torch

# %% mistake: count-from-ids
# - sums = torch
# + num_graphs = len(graph_ids.unique())
# + sums = torch
# - for graph in
# + sums[graph_ids]  # raises where an id has no row
# + for graph in

# %% mistake: overwritten
# - sums[graph] =
# + rows = rows[:1]
# + sums[graph] =

# %% mistake: features-summed
# - return sums
# + return sums.sum(1)

# %% mistake: features-summed
# - return sums
# + return sums.sum(1, keepdim=True)

# %% mistake: features-summed
# - .sum(dim=0)
# + .sum(dim=1)

# %% mistake: squeezed
# - return sums
# + return sums.squeeze(0)

# %% mistake: squeezed
# - sums[graph] =
# + sums.index_add(0, graph_ids, H.squeeze(0))  # raises for a single node
# + sums[graph] =

# %% mistake: max-not-sum
# - sums[graph] =
# + rows = rows.amax(0, keepdim=True).relu() if len(rows) else rows
# + sums[graph] =

# %% mistake: last-one-skipped
# - for graph in
# + H, graph_ids = H[:-1], graph_ids[:-1]
# + for graph in

# %% mistake: rows-misplaced
# - for graph in
# + graph_ids = graph_ids.unique(return_inverse=True)[1]
# + for graph in

# %% mistake: rows-misplaced
# - == graph]
# + == (graph + 1) % num_graphs]

# %% mistake: integer-sums cost=0.3
# The sums are kept in integers, which cuts off the fractions.
# - H.shape[1])
# + H.shape[1], dtype=torch.long)

# %% mistake: integer-sums
# - sums[graph] =
# + rows = rows.long()
# + sums[graph] =

# %% mistake: integer-sums
# - rows.sum(dim=0)
# + functools.reduce(lambda so_far, row: (so_far + row).trunc(), rows, 0)
import functools

# %% mistake: ids-ignored cost=0.85
# All nodes are summed together, whichever graph they belong to.
# - H[graph_ids == graph]
# + H


# %% mistake: ids-ignored
def sum_readout(H, graph_ids, num_graphs):
    return H.sum(0)


# %% mistake: ids-ignored
def sum_readout(H, graph_ids, num_graphs):
    return H.sum(0, keepdim=True)


# %% mistake: summed-per-node cost=0.9
# Each node's features are added up. The sum should run over a graph's nodes, feature by feature.
def sum_readout(H, graph_ids, num_graphs):
    return H.sum(1)


# %% mistake: assumes-equal-sizes cost=0.75
# The rows are cut into equal blocks. Graphs differ in size: the ids say where a node belongs.
# - H[graph_ids == graph]
# + H.reshape(num_graphs, -1, H.shape[1])[graph]

# %% mistake: running-total cost=0.4
# The total is carried over from one graph to the next.
# - return sums
# + sums = sums.cumsum(0)
# + return sums

# %% mistake: starts-from-one cost=0.25
# The sums do not start from zero.
# - return sums
# + sums = sums + 1
# + return sums

# %% mistake: result-dropped cost=1
# Nothing is added to the zeros. `index_add` and `scatter_add` return a new tensor, unless their name ends in `_`.
# - sums[graph] = rows.sum(dim=0)
# + pass

# %% mistake: first-column-only cost=0.4
# Only the first feature is summed. `scatter_add` needs an index of the same shape as H.
# - sums[graph] =
# + rows = rows * (torch.arange(H.shape[1]) == 0)
# + sums[graph] =

# %% mistake: row-per-node cost=0.4
# The result has a row per node. It should have one per graph.
# - return sums
# + return sums[graph_ids]

# %% mistake: row-per-node
# - zeros(num_graphs,
# + zeros(len(H),
# - range(num_graphs)
# + graph_ids.unique()

# %% mistake: signs-lost cost=0.3
# Negative values are clipped or flipped. The readout is a plain sum.
# - return sums
# + sums = sums.relu()
# + return sums

# %% mistake: signs-lost
# - sums[graph] =
# + rows = rows.abs()
# + sums[graph] =

# %% mistake: signs-lost
# - sums[graph] =
# + rows = rows.relu()
# + sums[graph] =

# %% mistake: rows-concatenated cost=0.3
# The graphs' sums are laid end to end. `torch.stack` makes a row of each; `torch.cat` does not.
# - return sums
# + return sums.flatten()

# %% mistake: flat-scatter-index cost=0.4
# `scatter_add` needs an index of the same shape as H. `index_add` takes one id per row.
# - return sums
# + return sums.scatter_add(0, graph_ids, H)


# %% right: one-hot
def sum_readout(H, graph_ids, num_graphs):
    return torch.nn.functional.one_hot(graph_ids, num_graphs).double().T @ H.double()


# %% right: numpy
import numpy as np


def sum_readout(H, graph_ids, num_graphs):
    out = np.zeros((num_graphs, H.shape[1]))
    np.add.at(out, graph_ids.numpy(), H.numpy())
    return out


# %% right: list-of-rows
def sum_readout(H, graph_ids, num_graphs):
    return [total(H[graph_ids == graph]) for graph in range(num_graphs)]

import torch


def pool(H, graph_ids, graphs, reduce):
    parts = [H[graph_ids == graph] for graph in graphs]
    return torch.stack([reduce(part) if len(part) else 0 * H[0] for part in parts])


def total(rows):
    return rows.sum(0)


# %% mistake: mean-not-sum
# The rows are averaged. A sum keeps a graph's size, and a mean forgets it.
# - sums.index_add(0, graph_ids, H)
# + pool(H, graph_ids, range(num_graphs), lambda rows: rows.mean(0))


# %% mistake: mean-not-sum
# - sums.index_add(0, graph_ids, H)
# + torch.stack([H[graph_ids == g].mean(0) for g in range(num_graphs)])


# %% mistake: mean-not-sum
# - sums.index_add(0, graph_ids, H)
# + sums.index_add(0, graph_ids, H) / len(H)


# %% mistake: max-not-sum
# Each graph gets the maximum of its rows, not their sum.
# - sums.index_add(0, graph_ids, H)
# + pool(H, graph_ids, range(num_graphs), lambda rows: rows.amax(0))


# %% mistake: max-not-sum
# - sums.index_add(0, graph_ids, H)
# + pool(H, graph_ids, range(num_graphs), lambda rows: rows.amax(0).relu())


# %% mistake: overwritten
# Each graph keeps one node's row. Assigning overwrites, and `out[ids] += H` does not accumulate repeated ids.
# - sums.index_add(0, graph_ids, H)
# + pool(H, graph_ids, range(num_graphs), lambda rows: rows[-1])


# %% mistake: overwritten
# - sums.index_add(0, graph_ids, H)
# + pool(H, graph_ids, range(num_graphs), lambda rows: rows[0])


# %% mistake: ids-ignored
# All nodes are summed together, whichever graph they belong to.
# - sums.index_add(0, graph_ids, H)
# + H.sum(0)


# %% mistake: ids-ignored
# - sums.index_add(0, graph_ids, H)
# + H.sum(0, keepdim=True)


# %% mistake: ids-ignored
# - sums.index_add(0, graph_ids, H)
# + sums + H.sum(0)


# %% mistake: features-summed
# The sum runs over the features too, or instead. It should run over nodes only.
# - sums.index_add(0, graph_ids, H)
# + pool(H, graph_ids, range(num_graphs), lambda rows: rows.sum() + 0 * rows[0])


# %% mistake: features-summed
# - sums.index_add(0, graph_ids, H)
# + sums.index_add(0, graph_ids, H).sum(1)


# %% mistake: features-summed
# - sums.index_add(0, graph_ids, H)
# + sums.index_add(0, graph_ids, H).sum(1, keepdim=True)


# %% mistake: features-summed
# - sums.index_add(0, graph_ids, H)
# + H.sum(1)


# %% mistake: count-from-ids
# The number of graphs is taken from the ids, so graphs without nodes lose their rows.
# - sums.index_add(0, graph_ids, H)
# + pool(H, graph_ids, range(int(graph_ids.max()) + 1), total)


# %% mistake: count-from-ids
# - sums.index_add(0, graph_ids, H)
# + pool(H, graph_ids, graph_ids.unique(), total)


# %% mistake: count-from-ids
# - zeros(num_graphs,
# + zeros(len(graph_ids.unique()),


# %% mistake: rows-misplaced
# Row g should be for graph g, whichever ids occur and in whatever order.
# - sums.index_add(0, graph_ids, H)
# + pool(H, graph_ids, dict.fromkeys(graph_ids.tolist()), total)


# %% mistake: rows-misplaced
# - sums.index_add(0, graph_ids, H)
# + sums.index_add(0, graph_ids.unique(return_inverse=True)[1], H)


# %% mistake: rows-misplaced
# - sums.index_add(0, graph_ids, H)
# + sums.index_add(0, graph_ids, H).roll(-1, 0)


# %% mistake: assumes-sorted-ids
# A graph's nodes are assumed to be in consecutive rows. The ids come in any order.
# - sums.index_add(0, graph_ids, H)
# + sums.index_add(0, graph_ids.sort().values, H)


# %% mistake: assumes-equal-sizes
# The rows are cut into equal blocks. Graphs differ in size: the ids say where a node belongs.
# - sums.index_add(0, graph_ids, H)
# + H.reshape(num_graphs, -1, H.shape[1]).sum(1)


# %% mistake: last-one-skipped
# The last graph or the last node is left out. Check the loop's range.
# - sums.index_add(0, graph_ids, H)
# + sums.index_add(0, graph_ids[:-1], H[:-1])


# %% mistake: last-one-skipped
# - sums.index_add(0, graph_ids, H)
# + sums.index_add(0, graph_ids, H * (graph_ids < num_graphs - 1)[:, None])


# %% mistake: running-total
# The total is carried over from one graph to the next.
# - sums.index_add(0, graph_ids, H)
# + sums.index_add(0, graph_ids, H).cumsum(0)


# %% mistake: starts-from-one
# The sums do not start from zero.
# - torch.zeros
# + torch.ones


# %% mistake: result-dropped
# Nothing is added to the zeros. `index_add` and `scatter_add` return a new tensor, unless their name ends in `_`.
# - sums.index_add(0, graph_ids, H)
# + sums


# %% mistake: first-column-only
# Only the first feature is summed. `scatter_add` needs an index of the same shape as H.
# - sums.index_add(0, graph_ids, H)
# + sums.scatter_add(0, graph_ids[:, None], H)


# %% mistake: transposed
# The result has a column per graph. It should have a row per graph.
# - sums.index_add(0, graph_ids, H)
# + sums.index_add(0, graph_ids, H).T


# %% mistake: squeezed
# A dimension of size 1 is squeezed away. H and the result are always matrices.
# - sums.index_add(0, graph_ids, H)
# + sums.index_add(0, graph_ids, H).squeeze()


# %% mistake: squeezed
# - sums.index_add(0, graph_ids, H)
# + sums.index_add(0, graph_ids, H).squeeze(0)


# %% mistake: row-per-node
# The result has a row per node. It should have one per graph.
# - sums.index_add(0, graph_ids, H)
# + sums.index_add(0, graph_ids, H)[graph_ids]


# %% mistake: row-per-node
# - zeros(num_graphs,
# + zeros(len(H),


# %% mistake: signs-lost
# Negative values are clipped or flipped. The readout is a plain sum.
# - sums.index_add(0, graph_ids, H)
# + sums.index_add(0, graph_ids, H).relu()


# %% mistake: signs-lost
# - graph_ids, H)
# + graph_ids, H.abs())


# %% mistake: signs-lost
# - graph_ids, H)
# + graph_ids, H.relu())


# %% mistake: integer-sums
# The sums are kept in integers, which cuts off the fractions.
# - sums.index_add(0, graph_ids, H)
# + sums.index_add(0, graph_ids, H).long()


# %% mistake: integer-sums
# - sums.index_add(0, graph_ids, H)
# + sums.long().index_add(0, graph_ids, H.long())


# %% mistake: integer-sums
def sum_readout(H, graph_ids, num_graphs):
    sums = torch.zeros(num_graphs, H.shape[1], dtype=torch.long)
    for graph, row in zip(graph_ids, H, strict=True):
        sums[graph] = sums[graph] + row
    return sums


# %% mistake: squeezed
# - graph_ids, H)
# + graph_ids, H.squeeze(0))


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

import networkx as nx
import numpy as np
import torch

# %% mistake: mask-inverted
# The hidden nodes are the ones that stay.
# - ~hidden
# + hidden


# %% mistake: not-renumbered
# The edges still use the old node numbers, which no longer match the rows of x.
# - new_number[edge_index[:, stays]]
# + edge_index[:, stays]


# %% mistake: numbered-from-one
# The new node numbers start at 1, not at 0.
# - seen.cumsum(dim=0) - 1
# + seen.cumsum(dim=0)


# %% mistake: numbered-by-hidden
# The new numbers count the hidden nodes, not those that stay.
# - seen.cumsum(dim=0) - 1
# + hidden.cumsum(dim=0) - 1


# %% mistake: numbered-by-hidden
# - seen.cumsum(dim=0) - 1
# + hidden.cumsum(dim=0)


# %% mistake: constant-shift
# All numbers drop by the same amount. A node moves down by the number of hidden nodes before it.
# - seen.cumsum(dim=0) - 1
# + torch.arange(len(x)) - hidden.sum()


# %% mistake: numbered-from-edges
# New numbers are given only to nodes that still have an edge. An isolated node keeps its row, and so needs one too.
# - new_number[edge_index[:, stays]]
# + edge_index[:, stays].unique(return_inverse=True)[1]


# %% mistake: one-end-checked
# Only one end of each edge is checked, so edges to hidden nodes remain.
# - seen[edge_index[0]] & seen[edge_index[1]]
# + seen[edge_index[0]]


# %% mistake: one-end-checked
# - seen[edge_index[0]] & seen[edge_index[1]]
# + seen[edge_index[0]]
# - seen.cumsum(dim=0) - 1
# + (seen.cumsum(dim=0) - 1).masked_fill(hidden, -1)


# %% mistake: one-end-checked
# - seen[edge_index[0]] & seen[edge_index[1]]
# + seen[edge_index[0]]
# - seen.cumsum(dim=0) - 1
# + (seen.cumsum(dim=0) - 1).masked_fill(hidden, 0)


# %% mistake: one-end-checked
# - seen[edge_index[0]] & seen[edge_index[1]]
# + seen[edge_index[1]]


# %% mistake: one-end-checked
# - seen[edge_index[0]] & seen[edge_index[1]]
# + seen[edge_index[1]]
# - seen.cumsum(dim=0) - 1
# + (seen.cumsum(dim=0) - 1).masked_fill(hidden, -1)


# %% mistake: one-end-checked
# - seen[edge_index[0]] & seen[edge_index[1]]
# + seen[edge_index[1]]
# - seen.cumsum(dim=0) - 1
# + (seen.cumsum(dim=0) - 1).masked_fill(hidden, 0)


# %% mistake: either-end-stays
# An edge stays if one of its ends does. It needs both.
# -  &
# +  |


# %% mistake: either-end-stays
# -  &
# +  |
# - seen.cumsum(dim=0) - 1
# + (seen.cumsum(dim=0) - 1).masked_fill(hidden, -1)


# %% mistake: either-end-stays
# -  &
# +  |
# - seen.cumsum(dim=0) - 1
# + (seen.cumsum(dim=0) - 1).masked_fill(hidden, 0)


# %% mistake: edges-not-filtered
# Edges that touch hidden nodes are still there.
# - new_number[edge_index[:, stays]]
# + edge_index


# %% mistake: edges-not-filtered
# - new_number[edge_index[:, stays]]
# + new_number[edge_index]


# %% mistake: edges-not-filtered
# - new_number[edge_index[:, stays]]
# + new_number.masked_fill(hidden, -1)[edge_index]


# %% mistake: edges-not-filtered
# - new_number[edge_index[:, stays]]
# + new_number.masked_fill(hidden, 0)[edge_index]


# %% mistake: wrong-edges-kept
# The edges that should go are the ones that stay.
# - [:, stays]
# + [:, ~stays]


# %% mistake: wrong-edges-kept
# - seen[edge_index[0]] & seen[edge_index[1]]
# + hidden[edge_index].all(dim=0)


# %% mistake: one-direction
# Each edge comes back in one direction only.
# - seen[edge_index[0]] & seen[edge_index[1]]
# + seen[edge_index[0]] & seen[edge_index[1]] & (edge_index[0] < edge_index[1])


# %% mistake: edges-twice
# Each direction of an edge comes back twice. The input has both already.
# - new_number[edge_index[:, stays]]
# + new_number[edge_index[:, stays]].repeat(1, 2)


# %% mistake: edges-as-rows
# The edges are rows. edge_index has one column per edge.
# - new_number[edge_index[:, stays]]
# + new_number[edge_index[:, stays]].T


# %% mistake: float-edges
# The edges are not integers, so they cannot index anything.
# - new_number[edge_index[:, stays]]
# + new_number[edge_index[:, stays]].float()


# %% mistake: features-not-cut
# x still has rows for the hidden nodes.
# - x[seen]
# + x


# %% mistake: features-not-cut
# - x[seen]
# + x * seen[:, None]


# %% mistake: labels-not-cut
# y still has entries for the hidden nodes.
# - y[seen]
# + y


# %% mistake: labels-not-cut
# - y[seen]
# + y.masked_fill(hidden, -1)


# %% mistake: nodes-not-removed
# The hidden nodes keep their rows. Remove them, and close the gaps in the numbering.
# - x[seen]
# + x
# - y[seen]
# + y
# - new_number[edge_index[:, stays]]
# + edge_index[:, stays]


# %% mistake: nodes-not-removed
# - x[seen]
# + x * seen[:, None]
# - y[seen]
# + y.masked_fill(hidden, -1)
# - new_number[edge_index[:, stays]]
# + edge_index[:, stays]


# %% mistake: rows-of-hidden
# x or y holds the rows of the hidden nodes, not of those that stay.
# - x[seen]
# + x[hidden]
# - y[seen]
# + y[hidden]


# %% mistake: rows-of-hidden
# - x[seen]
# + x[hidden]


# %% mistake: rows-of-hidden
# - y[seen]
# + y[hidden]


# %% mistake: first-rows
# The first m rows are kept, not the rows of the nodes that stay.
# - x[seen]
# + x[: seen.sum()]
# - y[seen]
# + y[: seen.sum()]


# %% mistake: first-rows
# - y[seen]
# + y[: seen.sum()]


# %% mistake: integer-mask
# A mask of 0s and 1s is used as an index, which picks rows 0 and 1.
# - x[seen]
# + x[seen.long()]
# - y[seen]
# + y[seen.long()]


# %% mistake: isolated-dropped
# Nodes without an edge are dropped too. Only the hidden ones go.
# - ~hidden
# + torch.isin(torch.arange(len(x)), edge_index[:, ~hidden[edge_index].any(dim=0)])


# %% mistake: isolated-dropped
# - ~hidden
# + ~hidden & torch.isin(torch.arange(len(x)), edge_index)


# %% mistake: unlabelled-dropped
# Nodes labelled -1 are dropped too. They still carry messages.
# - ~hidden
# + ~hidden & (y >= 0)


# %% mistake: wrong-order
# The three results are in the wrong order: x, edge_index, y.
# - new_number[edge_index[:, stays]], y[seen]
# + y[seen], new_number[edge_index[:, stays]]


# %% mistake: empty-edges-lose-shape
# With no edge left, edge_index is not (2, 0). A tensor made from an empty list has only one axis.
# - new_number[edge_index[:, stays]]
# + torch.tensor(new_number[edge_index[:, stays]].T.tolist()).long().t()


# %% mistake: squeezed
# With one node left, the node axis is lost, as by a bare squeeze(). The shapes are still (1, d) and (1,).
# - x[seen]
# + x[seen].squeeze()


# %% mistake: squeezed
# - y[seen]
# + y[seen].squeeze()


# %% mistake: node-zero-loses-edges
# The edges of the node whose new number is 0 are lost. 0 is a number like any other.
# - seen[edge_index[0]] & seen[edge_index[1]]
# + (seen & (new_number > 0))[edge_index].all(dim=0)


# %% mistake: reshaped-not-transposed
# A list of pairs is reshaped into two rows, which parts the ends of each edge. Reshaping does not transpose.
# - new_number[edge_index[:, stays]]
# + new_number[edge_index[:, stays]].T.reshape(2, -1)


# %% right: dictionary
def hide_nodes(features, edges, labels, gone):
    kept = [node for node in range(len(gone)) if not gone[node]]
    number = {node: at for at, node in enumerate(kept)}
    pairs = [(number[u], number[v]) for u, v in edges.T.tolist() if u in number and v in number]
    return features[kept], torch.tensor(pairs).reshape(-1, 2).t(), labels[kept]


# %% right: dense
def hide_nodes(x, edge_index, y, hidden):
    A = torch.zeros(len(x), len(x), dtype=torch.bool)
    A[edge_index[0], edge_index[1]] = True
    hidden.logical_not_()
    return [x[hidden].double(), A[hidden][:, hidden].nonzero().T.int(), y[hidden]]


# %% right: networkx
def hide_nodes(x, edge_index, y, hidden):
    gone = np.flatnonzero(hidden.numpy())
    graph = nx.empty_graph(len(x), nx.DiGraph)
    graph.add_edges_from(edge_index.T.tolist())
    graph.remove_nodes_from(gone)
    edges = np.array(nx.convert_node_labels_to_integers(graph).edges).reshape(-1, 2).T
    return np.delete(x.numpy(), gone, axis=0), edges, np.delete(y.numpy(), gone)

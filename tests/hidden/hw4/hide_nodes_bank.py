import networkx as nx
import numpy as np
import torch

# %% mistake: not-renumbered cost=0.5
# The edges still use the old node numbers, which no longer match the rows of x.
# - new_number[edges]
# + edges

# %% mistake: mask-inverted cost=0.35
# The hidden nodes are the ones that stay.
# - ~hidden
# + hidden

# %% mistake: numbered-from-one cost=0.25
# The new node numbers start at 1, not at 0.
# - (dim=0) - 1
# + (dim=0)

# %% mistake: empty-edges-lose-shape cost=0.1
# With no edge left, edge_index is not (2, 0). A tensor made from an empty list has only one axis.
# - return new_x
# + new_edges = new_edges if new_edges.numel() else torch.tensor([])
# + return new_x

# %% mistake: either-end-stays cost=0.35
# An edge stays if one of its ends does. It needs both.
# - ]] & seen[
# + ]] | seen[

# %% mistake: one-end-checked cost=0.35
# Only one end of each edge is checked, so edges to hidden nodes remain.
# -  & seen[edge_index[1]]
# +

# %% mistake: labels-not-cut cost=0.25
# y still has entries for the hidden nodes.
# - y[seen]
# + y

# %% mistake: features-not-cut cost=0.25
# x still has rows for the hidden nodes.
# - x[seen]
# + x

# %% mistake: numbered-from-edges cost=0.3
# New numbers are given only to nodes that still have an edge. An isolated node keeps its row, and so needs one too.
# - new_number[edges]
# + edges.unique(return_inverse=True)[1]

# %% mistake: edges-as-rows cost=0.2
# The edges are rows. edge_index has one column per edge.
# - new_x =
# + new_edges = new_edges.t()
# + new_x =

# %% mistake: either-end-stays
# - ]] & seen[
# + ]] | seen[
# - stays =
# + new_number[~seen] = -1
# + stays =

# %% mistake: either-end-stays
# - ]] & seen[
# + ]] | seen[
# - stays =
# + new_number[~seen] = 0
# + stays =

# %% mistake: one-end-checked
# -  & seen[edge_index[1]]
# +
# - stays =
# + new_number[~seen] = -1
# + stays =

# %% mistake: one-end-checked
# -  & seen[edge_index[1]]
# +
# - stays =
# + new_number[~seen] = 0
# + stays =

# %% mistake: one-end-checked
# - seen[edge_index[0]] &
# +

# %% mistake: one-end-checked
# - seen[edge_index[0]] &
# +
# - stays =
# + new_number[~seen] = -1
# + stays =

# %% mistake: one-end-checked
# - seen[edge_index[0]] &
# +
# - stays =
# + new_number[~seen] = 0
# + stays =

# %% mistake: labels-not-cut
# - y[seen]
# + y.masked_fill(hidden, -1)

# %% mistake: features-not-cut
# - x[seen]
# + x * seen[:, None]

# %% mistake: reshaped-not-transposed cost=0.3
# A list of pairs is reshaped into two rows, which parts the ends of each edge. Reshaping does not transpose.
# - new_x =
# + new_edges = new_edges.T.reshape(2, -1)
# + new_x =

# %% mistake: float-edges cost=0.15
# The edges are not integers, so they cannot index anything.
# - new_x =
# + new_edges = new_edges.float()
# + new_x =

# %% mistake: unlabelled-dropped cost=0.3
# Nodes labelled -1 are dropped too. They still carry messages.
# - new_number =
# + seen = seen & (y >= 0)
# + new_number =

# %% mistake: isolated-dropped cost=0.35
# Nodes without an edge are dropped too. Only the hidden ones go.
# - new_number =
# + seen = torch.isin(torch.arange(len(x)), edge_index[:, seen[edge_index].all(dim=0)])
# + new_number =

# %% mistake: isolated-dropped
# - new_number =
# + seen = seen & torch.isin(torch.arange(len(x)), edge_index)
# + new_number =

# %% mistake: one-direction cost=0.3
# Each edge comes back in one direction only.
# - edges = edge_index
# + stays &= edge_index[0] < edge_index[1]
# + edges = edge_index

# %% mistake: edges-twice cost=0.25
# Each direction of an edge comes back twice. The input has both already.
# - new_x =
# + new_edges = new_edges.repeat(1, 2)
# + new_x =

# %% mistake: numbered-by-hidden cost=0.35
# The new numbers count the hidden nodes, not those that stay.
# - seen.cumsum
# + hidden.cumsum

# %% mistake: constant-shift cost=0.45
# All numbers drop by the same amount. A node moves down by the number of hidden nodes before it.
# - seen.cumsum(dim=0) - 1
# + torch.arange(len(x)) - hidden.sum()

# %% mistake: edges-not-filtered cost=0.5
# Edges that touch hidden nodes are still there.
# - edge_index[:, stays]
# + edge_index

# %% mistake: edges-not-filtered
# - edge_index[:, stays]
# + edge_index
# - stays =
# + new_number[~seen] = -1
# + stays =

# %% mistake: edges-not-filtered
# - edge_index[:, stays]
# + edge_index
# - stays =
# + new_number[~seen] = 0
# + stays =

# %% mistake: wrong-edges-kept cost=0.4
# The edges that should go are the ones that stay.
# - [:, stays]
# + [:, ~stays]

# %% mistake: wrong-edges-kept
# - seen[edge_index[0]] & seen[edge_index[1]]
# + hidden[edge_index].all(dim=0)

# %% mistake: nodes-not-removed cost=0.65
# The hidden nodes keep their rows. Remove them, and close the gaps in the numbering.
# - x[seen]
# + x
# - y[seen]
# + y
# - new_number[edges]
# + edges

# %% mistake: nodes-not-removed
# - x[seen]
# + x * seen[:, None]
# - y[seen]
# + y.masked_fill(hidden, -1)
# - new_number[edges]
# + edges


# %% mistake: nothing-hidden cost=1
# The graph comes back as it was given.
def hide_nodes(x, edge_index, y, hidden):
    return x, edge_index, y


# %% mistake: rows-of-hidden cost=0.3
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

# %% mistake: first-rows cost=0.35
# The first m rows are kept, not the rows of the nodes that stay.
# - x[seen]
# + x[: seen.sum()]
# - y[seen]
# + y[: seen.sum()]

# %% mistake: first-rows
# - y[seen]
# + y[: seen.sum()]

# %% mistake: integer-mask cost=0.3
# A mask of 0s and 1s is used as an index, which picks rows 0 and 1.
# - x[seen]
# + x[seen.long()]
# - y[seen]
# + y[seen.long()]

# %% mistake: wrong-order cost=0.15
# The three results are in the wrong order: x, edge_index, y.
# - new_edges, new_y
# + new_y, new_edges

# %% mistake: squeezed cost=0.1
# With one node left, the node axis is lost, as by a bare squeeze(). The shapes are still (1, d) and (1,).
# - x[seen]
# + x[seen].squeeze()

# %% mistake: squeezed
# - y[seen]
# + y[seen].squeeze()

# %% mistake: node-zero-loses-edges cost=0.25
# The edges of the node whose new number is 0 are lost. 0 is a number like any other.
# - edges = edge_index
# + stays &= (new_number[edge_index] != 0).all(dim=0)
# + edges = edge_index

# %% mistake: python-and cost=0.25
# `and`, `or` and `not` take one truth value, not a tensor of them. `&`, `|` and `~` work entry by entry.
# - ]] & seen[
# + ]] and seen[

# %% mistake: mask-on-rows cost=0.25
# The mask of edges is applied to the two rows of edge_index. The edges are its columns.
# - edge_index[:, stays]
# + edge_index[stays]

# %% mistake: mask-subtracted cost=0.2
# A mask of booleans cannot be subtracted from 1. `~` turns it round.
# - ~hidden
# + 1 - hidden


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

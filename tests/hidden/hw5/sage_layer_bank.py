import torch
from torch import nn
from torch.nn import functional as F
from torch_geometric.nn import MessagePassing
from torch_geometric.utils import add_self_loops, degree, scatter, to_undirected

# %% mistake: own-features-ignored
# A node's own features never reach its output: the formula has a term that needs no edge.
# - self.own(x) + self.neighbours(mean)
# + self.neighbours(mean)

# %% mistake: neighbours-ignored
# The neighbours' features never reach the output. Check what is sent (x_i is the receiver's own row) and what is done with the result.
# - self.neighbours(mean)
# + self.neighbours(x)

# %% mistake: last-node-lost
# The number of rows is taken from the edges, so the layer breaks when the last node has no incoming edge.
# - self.propagate(edge_index, x=x)
# + scatter(x[edge_index[0]], edge_index[1], reduce="mean")

# %% mistake: last-node-lost
# - self.propagate(edge_index, x=x)
# + scatter(x[edge_index[0]], edge_index[1], 0, int(edge_index.max()) + 1, "mean")

# %% mistake: sum-for-mean
# The neighbours are added up, not averaged.
# - aggr="mean"
# + aggr="add"

# %% mistake: max-for-mean
# The aggregator takes the largest value, not the mean.
# - aggr="mean"
# + aggr="max"

# %% mistake: edges-reversed
# Messages travel against the edges: row 0 sends and row 1 receives.
# - aggr="mean"
# + aggr="mean", flow="target_to_source"

# %% mistake: edges-made-two-way
# Every edge is used in both directions, but an edge need not have its reverse.
# - propagate(edge_index,
# + propagate(to_undirected(edge_index),

# %% mistake: self-loops-added
# The node itself is counted in its neighbours' mean. In GraphSAGE it has a weight of its own instead.
# - propagate(edge_index,
# + propagate(add_self_loops(edge_index, num_nodes=len(x))[0],

# %% mistake: self-loops-added
# - propagate(edge_index,
# + propagate(add_self_loops(edge_index)[0],

# %% mistake: nan-without-neighbours
# A node without incoming edges divides by zero. Its mean should be zero.
# - aggr="mean"
# + aggr="add"
# - x=x)
# + x=x) / degree(edge_index[1], len(x))[:, None]

# %% mistake: divided-by-out-degree
# The sum is divided by the number of edges that leave the node, not of those that arrive.
# - aggr="mean"
# + aggr="add"
# - x=x)
# + x=x) / degree(edge_index[0], len(x)).clamp(min=1)[:, None]

# %% mistake: divided-by-senders-degree
# Each message is divided by its sender's degree. A mean divides by the receiver's.
# - aggr="mean"
# + aggr="add"
# - x=x)
# + x=x / degree(edge_index[0], len(x)).clamp(min=1)[:, None])

# %% mistake: degree-plus-one
# The sum is divided by one more than the number of neighbours.
# - aggr="mean"
# + aggr="add"
# - x=x)
# + x=x) / (degree(edge_index[1], len(x)) + 1)[:, None]

# %% mistake: gcn-normalisation
# Messages are scaled by the degrees at both ends, as in a GCN. GraphSAGE takes a plain mean.
# - aggr="mean"
# + aggr="add"
# - mean = self.propagate(edge_index, x=x)
# + s = degree(edge_index[1], len(x)).clamp(min=1).rsqrt()[:, None]; mean = s * self.propagate(edge_index, x=s * x)

# %% mistake: bias-before-aggregation
# The bias travels with the messages, so a node without incoming edges never gets it.
# - self.neighbours(mean)
# + self.propagate(edge_index, x=self.neighbours(x))

# %% mistake: extra-bias
# There is more than one bias: each nn.Linear brings its own unless told otherwise.
# - , bias=False
# +

# %% mistake: no-bias
# The layer has no bias.
# - self.neighbours = nn.Linear(d_in, d_out)
# + self.neighbours = nn.Linear(d_in, d_out, bias=False)

# %% mistake: bias-unused
# The bias is created but never added.
# - self.neighbours(mean)
# + mean @ self.neighbours.weight.T

# %% mistake: one-weight-for-both
# The node and its neighbours go through the same weight matrix. Each needs its own.
# - self.own = nn.Linear(d_in, d_out, bias=False)
# +
# - self.own(x) + self.neighbours(mean)
# + self.neighbours(x + mean)

# %% mistake: one-weight-for-both
# - self.own(x) + self.neighbours(mean)
# + self.neighbours(x + mean)

# %% mistake: one-weight-for-both
# - self.own(x) + self.neighbours(mean)
# + self.neighbours(x) + self.neighbours(mean)

# %% mistake: not-learnable
# A weight or the bias is a plain tensor, which no optimiser will see. What makes a tensor a parameter?
# - self.own = nn.Linear(d_in, d_out, bias=False)
# + self.own = torch.randn(d_in, d_out, requires_grad=True)
# - self.own(x)
# + x @ self.own

# %% mistake: activation-inside
# The layer ends in a ReLU. Activations belong to the model around it.
# - self.own(x) + self.neighbours(mean)
# + F.relu(self.own(x) + self.neighbours(mean))

# %% mistake: rows-normalised
# The output's rows are scaled to length 1. The paper does that; this layer does not.
# - self.own(x) + self.neighbours(mean)
# + F.normalize(self.own(x) + self.neighbours(mean))

# %% mistake: detached
# The values are right, but a gradient is cut off on its way back to x or to a weight.
# - x=x)
# + x=x.detach())

# %% mistake: never-initialised
# A parameter is left as it was allocated, holding whatever was in that memory.
# - self.neighbours = nn.Linear(d_in, d_out)
# + self.neighbours = nn.Linear(d_in, d_out); self.neighbours.bias = nn.Parameter(torch.Tensor(d_out))

# %% mistake: constant-start
# A weight matrix starts with all entries equal, so its channels have nothing to tell them apart.
# - self.neighbours = nn.Linear(d_in, d_out)
# + self.neighbours = nn.Linear(d_in, d_out); nn.init.zeros_(self.own.weight)

# %% mistake: extra-bias
# - self.own = nn.Linear(d_in, d_out, bias=False)
# + self.own = nn.Linear(d_in, d_out); self.b = nn.Parameter(torch.zeros(d_out))
# - self.neighbours(mean)
# + self.neighbours(mean) + self.b

# %% mistake: divided-by-node-count
# The sum is divided by the number of nodes in the graph, not by the number of neighbours.
# - aggr="mean"
# + aggr="add"
# - x=x)
# + x=x) / len(x)

# %% mistake: mean-of-all-nodes
# The mean runs over the whole graph, not over each node's own neighbours.
# - self.propagate(edge_index, x=x)
# + x.mean(0)

# %% mistake: messages-overwritten
# Only one message per node arrives: assigning through an index with repeats does not accumulate.
# - self.propagate(edge_index, x=x)
# + torch.zeros_like(x).index_put((edge_index[1],), x[edge_index[0]]) / degree(edge_index[1], len(x)).clamp(min=1)[:, None]

# %% mistake: own-row-without-neighbours
# A node without incoming edges uses its own features as the mean. That mean should be zero.
# - x=x)
# + x=x) + x * (degree(edge_index[1], len(x)) == 0)[:, None]

# %% mistake: terms-averaged
# The node's term and its neighbours' are averaged. They should be added.
# - self.own(x) + self.neighbours(mean)
# + self.own(x / 2) + self.neighbours(mean / 2)

# %% mistake: terms-averaged
# - self.own(x) + self.neighbours(mean)
# + (self.own(x) + self.neighbours(mean)) / 2

# %% mistake: detached
# - self.neighbours(mean)
# + F.linear(mean, self.neighbours.weight.detach(), self.neighbours.bias)

# %% mistake: detached
# - self.own(x) + self.neighbours(mean)
# + (self.own(x) + self.neighbours(mean)).detach()

# %% mistake: dropout-inside
# The layer applies dropout. That belongs to the model around it.
# - self.own(x) + self.neighbours(mean)
# + F.dropout(self.own(x) + self.neighbours(mean), 0.5, self.training)


# %% mistake: graph-remembered
# Something from an earlier call, such as its edges or degrees, is kept and used again. One layer is used on many graphs.
# - propagate(edge_index,
# + propagate(vars(self).setdefault("kept", edge_index),

# %% mistake: squeezed
# With one node, the node axis is lost, as by a bare squeeze(). The output still has one row.
# - self.own(x) + self.neighbours(mean)
# + (self.own(x) + self.neighbours(mean)).squeeze()

# %% mistake: no-bias-without-edges
# On a graph without edges the bias is missing. Does a special case return too early?
# - self.neighbours(mean)
# + self.neighbours(mean) * (edge_index.numel() > 0)


# %% right: concatenated
class SAGELayer(MessagePassing):
    def __init__(self, d_in, d_out):
        super().__init__()
        self.lin = nn.LazyLinear(d_out)

    def forward(self, x, edge_index):
        return self.lin(torch.cat([self.propagate(edge_index, h=x), x], dim=1))

    def message(self, h_j):
        return h_j

    def aggregate(self, inputs, index, dim_size=None):
        return scatter(inputs, index, 0, dim_size, "mean")


# %% right: dense-float64
class SAGELayer(nn.Module):
    def __init__(self, d_in, d_out):
        super().__init__()
        self.b = nn.Parameter(torch.zeros(1, d_out, dtype=torch.float64))
        self.U = nn.Parameter(torch.randn(d_in, d_out, dtype=torch.float64))
        self.V = nn.Parameter(torch.randn(d_out, d_in, dtype=torch.float64))

    def forward(self, x, edge_index):
        A = torch.zeros(len(x), len(x), dtype=torch.float64)
        A[edge_index[1], edge_index[0]] = 1
        x = x.double()
        return A @ x / A.sum(1, keepdim=True).clamp(min=1) @ self.U + x @ self.V.T + self.b


# %% right: loop
class SAGELayer(MessagePassing):
    def __init__(self, d_in, d_out):
        super().__init__()
        self.others = nn.Linear(d_in, d_out, bias=False)
        self.me = nn.Linear(d_in, d_out)

    def forward(self, x, edge_index):
        sent, rows = self.others(x), list(self.me(x))
        for node in edge_index[1].unique().tolist():
            rows[node] = rows[node] + sent[edge_index[0, edge_index[1] == node]].mean(0)
        return torch.stack(rows)

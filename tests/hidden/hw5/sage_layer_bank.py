import torch
from torch import nn
from torch.nn import functional as F
from torch_geometric.nn import MessagePassing
from torch_geometric.utils import add_self_loops, degree, scatter, to_undirected


def count(ends, x):
    return degree(ends, len(x))[:, None]


# %% mistake: extra-bias cost=0.15
# There is more than one bias: each nn.Linear brings its own unless told otherwise.
# - self.bias =
# + self.spare = nn.Parameter(torch.zeros(d_out))
# + self.bias =

# %% mistake: sum-for-mean cost=0.4
# The neighbours are added up, not averaged. MessagePassing adds unless it is told otherwise.
# - "mean"
# + "add"

# %% mistake: rows-normalised cost=0.25
# The output's rows are scaled to length 1. The paper does that; this layer does not.
# - return out
# + return F.normalize(out)

# %% mistake: no-bias cost=0.2
# No bias is added.
# - nn.Parameter(torch.zeros(d_out))
# + 0

# %% mistake: self-loops-added cost=0.35
# The node itself is counted in its neighbours' mean. In GraphSAGE it has a weight of its own instead.
# - mean =
# + edge_index, _ = add_self_loops(edge_index, num_nodes=len(x))
# + mean =

# %% mistake: bias-before-aggregation cost=0.2
# The bias travels with the messages, so a node without incoming edges never gets it.
# - x=x
# + x=self.neighbours(x) + self.bias
# - self.neighbours(mean)
# + mean
# - out + self.bias
# + out

# %% mistake: activation-inside cost=0.25
# The layer ends in a ReLU. Activations belong to the model around it.
# - return
# + out = F.relu(out)
# + return

# %% mistake: edges-reversed cost=0.3
# Messages travel against the edges: row 0 sends and row 1 receives.
# - mean =
# + edge_index = edge_index.flip(0)
# + mean =

# %% mistake: nan-without-neighbours cost=0.2
# A node without incoming edges divides by zero. Its mean should be zero.
# - from_self =
# + mean = mean * count(edge_index[1], x) / count(edge_index[1], x)
# + from_self =

# %% mistake: last-node-lost cost=0.2
# The number of rows is taken from the edges, so the layer breaks when the last node has no incoming edge.
# - from_self =
# + mean = mean[: int(edge_index[1].max()) + 1]
# + from_self =

# %% mistake: one-weight-for-both cost=0.5
# The node and its neighbours go through the same weight matrix. Each needs its own.
# - self.own = nn.Linear(d_in, d_out, bias=False)
# + self.own = lambda h: self.neighbours(h)

# %% mistake: own-features-ignored cost=0.6
# A node's own features never reach its output: the formula has a term that needs no edge.
# - from_self + from_others
# + from_others

# %% mistake: divided-by-out-degree cost=0.3
# The sum is divided by the number of edges that leave the node, not of those that arrive.
# - from_self =
# + mean = mean * count(edge_index[1], x) / count(edge_index[0], x).clamp(min=1)
# + from_self =

# %% mistake: neighbours-ignored cost=0.85
# The neighbours' features never reach the output. Check what is sent (x_i is the receiver's own row) and what is done with the result.
# - self.neighbours(mean)
# + self.neighbours(x)

# %% mistake: neighbours-ignored
# - self.neighbours(mean)
# + self.neighbours(x * (count(edge_index[1], x) > 0))

# %% mistake: neighbours-ignored
# - from_self + from_others
# + from_self

# %% mistake: neighbours-ignored
# - self.neighbours = nn.Linear(d_in, d_out, bias=False)
# + self.neighbours = lambda h: 0

# %% mistake: own-features-ignored
# - self.own(x)
# + self.own(mean)

# %% mistake: own-features-ignored
# - self.own = nn.Linear(d_in, d_out, bias=False)
# + self.own = lambda h: 0

# %% mistake: one-weight-for-both
# - self.own(x)
# + self.neighbours(x)

# %% mistake: last-node-lost
# - from_self =
# + mean = mean[: int(edge_index.max()) + 1]
# + from_self =

# %% mistake: last-node-lost
# - from_self =
# + mean = mean[: max(edge_index[1].tolist(), default=-1) + 1]
# + from_self =

# %% mistake: self-loops-added
# - mean =
# + edge_index, _ = add_self_loops(edge_index)
# + mean =

# %% mistake: max-for-mean cost=0.45
# The aggregator takes the largest value, not the mean.
# - "mean"
# + "max"

# %% mistake: edges-made-two-way cost=0.3
# Every edge is used in both directions, but an edge need not have its reverse.
# - mean =
# + edge_index = to_undirected(edge_index)
# + mean =

# %% mistake: divided-by-senders-degree cost=0.4
# Each message is divided by its sender's degree. A mean divides by the receiver's.
# - x=x
# + x=x / count(edge_index[0], x).clamp(min=1)
# - from_self =
# + mean = mean * count(edge_index[1], x)
# + from_self =

# %% mistake: degree-plus-one cost=0.3
# The sum is divided by one more than the number of neighbours.
# - from_self =
# + mean = mean * count(edge_index[1], x) / (count(edge_index[1], x) + 1)
# + from_self =

# %% mistake: gcn-normalisation cost=0.5
# Messages are scaled by the degrees at both ends, as in a GCN. GraphSAGE takes a plain mean.
# - x=x
# + x=x * count(edge_index[1], x).clamp(min=1).rsqrt()
# - from_self =
# + mean = mean * count(edge_index[1], x).sqrt()
# + from_self =

# %% mistake: divided-by-node-count cost=0.45
# The sum is divided by the number of nodes in the graph, not by the number of neighbours.
# - from_self =
# + mean = mean * count(edge_index[1], x) / len(x)
# + from_self =

# %% mistake: mean-of-all-nodes cost=0.85
# The mean runs over the whole graph, not over each node's own neighbours.
# - self.propagate(edge_index, x=x)
# + x.mean(0).expand_as(x)

# %% mistake: messages-overwritten cost=0.4
# Only one message per node arrives: assigning through an index with repeats does not accumulate.
# - aggr="mean"
# +
# - self.propagate(edge_index, x=x)
# + torch.zeros_like(x).index_put((edge_index[1],), x[edge_index[0]]) / count(edge_index[1], x).clamp(min=1)

# %% mistake: own-row-without-neighbours cost=0.2
# A node without incoming edges uses its own features as the mean. That mean should be zero.
# - from_self =
# + mean = mean + x * (count(edge_index[1], x) == 0)
# + from_self =

# %% mistake: terms-averaged cost=0.25
# The node's term and its neighbours' are averaged. They should be added.
# - from_self + from_others
# + (from_self + from_others) / 2

# %% mistake: terms-averaged
# - out + self.bias
# + (out + self.bias) / 2

# %% mistake: bias-unused cost=0.2
# The bias is created but never added.
# - out + self.bias
# + out

# %% mistake: not-learnable cost=0.3
# A weight or the bias is a plain tensor, which no optimiser will see. What makes a tensor a parameter?
# - nn.Parameter(torch
# + (torch

# %% mistake: detached cost=0.3
# The values are right, but a gradient is cut off on its way back to x or to a weight.
# - x=x
# + x=x.detach()

# %% mistake: detached
# - self.neighbours(mean)
# + F.linear(mean, self.neighbours.weight.detach())

# %% mistake: detached
# - return out
# + return out.detach()

# %% mistake: never-initialised cost=0.2
# A parameter is left as it was allocated, holding whatever was in that memory.
# - torch.zeros(d_out)
# + torch.empty(d_out)

# %% mistake: constant-start cost=0.2
# A weight matrix starts with all entries equal, so its channels have nothing to tell them apart.
# - self.bias =
# + nn.init.zeros_(self.neighbours.weight)
# + self.bias =

# %% mistake: dropout-inside cost=0.25
# The layer applies dropout. That belongs to the model around it.
# - return
# + out = F.dropout(out, 0.5, self.training)
# + return

# %% mistake: graph-remembered cost=0.25
# Something from an earlier call, such as its edges or degrees, is kept and used again. One layer is used on many graphs.
# - mean =
# + edge_index = vars(self).setdefault("kept", edge_index)
# + mean =

# %% mistake: squeezed cost=0.1
# With one node, the node axis is lost, as by a bare squeeze(). The output still has one row.
# - return out
# + return out.squeeze()

# %% mistake: no-bias-without-edges cost=0.1
# On a graph without edges the bias is missing. Does a special case return too early?
# - + self.bias
# + + self.bias * (edge_index.numel() > 0)

# %% mistake: init-not-called cost=0.3
# MessagePassing's own __init__ has to run before layers or parameters are set.
# - super().__init__(aggr="mean")
# + pass

# %% mistake: init-not-called
# - super().__init__(aggr="mean")
# + self.first = nn.Parameter(torch.zeros(d_out))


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

import torch
import torch.nn.functional as F
from torch import nn
from torch_geometric.nn import MessagePassing
from torch_geometric.utils import add_remaining_self_loops, scatter

# %% mistake: degrees-before-loops
# Degrees were counted before the self-loops were added.
# - degree(receiver, len(x))
# + degree(edge_index[1], len(x))

# %% mistake: degrees-before-loops
# - degree(receiver, len(x))
# + degree(edge_index[1], len(x)).clamp(min=1)

# %% mistake: degrees-before-loops
# - degree(receiver, len(x))
# + degree(edge_index[1], len(x))
# - (size[sender] * size[receiver]) ** -0.5
# + ((size[sender] * size[receiver]) ** -0.5).nan_to_num(posinf=0)

# %% mistake: no-self-loops
# The self-loops are missing, so a node does not hear itself.
# - add_self_loops(edge_index, num_nodes=len(x))
# + edge_index, None

# %% mistake: no-self-loops
# - add_self_loops(edge_index, num_nodes=len(x))
# + edge_index, None
# - degree(receiver, len(x))
# + degree(receiver, len(x)) + 1

# %% mistake: self-loops-twice
# A node's self-loop is counted twice.
# - add_self_loops(edge_index, num_nodes=len(x))
# + add_self_loops(add_self_loops(edge_index, num_nodes=len(x))[0], num_nodes=len(x))

# %% mistake: self-loops-twice
# - degree(receiver, len(x))
# + degree(receiver, len(x)) + 1

# %% mistake: self-loops-twice
# - return gathered + self.bias
# + return gathered + x @ self.weight + self.bias

# %% mistake: num-nodes-from-edges
# The number of nodes is taken from the edges, so isolated nodes at the end are missed.
# - add_self_loops(edge_index, num_nodes=len(x))
# + add_self_loops(edge_index)

# %% mistake: num-nodes-from-edges
# - add_self_loops(edge_index, num_nodes=len(x))
# + add_self_loops(edge_index, num_nodes=int(edge_index.max()) + 1)

# %% mistake: one-sided-normalisation
# A message is scaled by the degree at only one end of its edge, as in a plain mean. Both ends count.
# - (size[sender] * size[receiver]) ** -0.5
# + 1 / size[receiver]

# %% mistake: one-sided-normalisation
# - (size[sender] * size[receiver]) ** -0.5
# + 1 / size[sender]

# %% mistake: one-sided-normalisation
# - (size[sender] * size[receiver]) ** -0.5
# + size[receiver] ** -0.5

# %% mistake: one-sided-normalisation
# - (size[sender] * size[receiver]) ** -0.5
# + size[sender] ** -0.5

# %% mistake: wrong-power
# The degrees have the wrong power: each end counts with one over its square root.
# - ** -0.5
# + ** -1

# %% mistake: wrong-power
# - ** -0.5
# + ** 0.5

# %% mistake: wrong-power
# - ** -0.5
# + ** -2

# %% mistake: wrong-power
# - ** -0.5
# + ** -0.25

# %% mistake: degrees-added
# The two ends' degrees are added, where they should be multiplied.
# - (size[sender] * size[receiver]) ** -0.5
# + (size[sender] + size[receiver]) ** -0.5

# %% mistake: degrees-added
# - (size[sender] * size[receiver]) ** -0.5
# + size[sender] ** -0.5 + size[receiver] ** -0.5

# %% mistake: not-normalised
# The messages are not scaled by the degrees.
# - share.unsqueeze(1) * x_j
# + x_j

# %% mistake: edges-counted-twice
# Each edge is counted twice: edge_index already lists both directions.
# - degree(receiver, len(x))
# + degree(looped.flatten(), len(x))

# %% mistake: edges-counted-twice
# - degree(receiver, len(x))
# + degree(edge_index.flatten(), len(x)) + 1

# %% mistake: edges-counted-twice
# - add_self_loops(edge_index,
# + add_self_loops(torch.cat([edge_index, edge_index.flip(0)], 1),

# %% mistake: wrong-aggregator
# The messages are not summed. They are already normalised, so a plain sum is right.
# - "sum"
# + "mean"

# %% mistake: wrong-aggregator
# - "sum"
# + "max"

# %% mistake: receiver-for-sender
# The message is made from the receiver's row, x_i. It should be the sender's.
# - x_j: torch.Tensor
# + x_i: torch.Tensor
# - share.unsqueeze(1) * x_j
# + share.unsqueeze(1) * x_i

# %% mistake: share-broadcast
# One number per edge has to scale a whole row, but its shape lines up with the columns.
# - share.unsqueeze(1) * x_j
# + share * x_j

# %% mistake: bias-before-aggregation
# The bias is added before the aggregation, which rescales it. It comes last.
# - x=x @ self.weight
# + x=x @ self.weight + self.bias
# - return gathered + self.bias
# + return gathered

# %% mistake: bias-before-aggregation
# - share.unsqueeze(1) * x_j
# + share.unsqueeze(1) * x_j + self.bias
# - return gathered + self.bias
# + return gathered

# %% mistake: bias-twice
# The bias is added twice.
# - x=x @ self.weight
# + x=x @ self.weight + self.bias

# %% mistake: bias-unused
# The bias exists, but forward never adds it.
# - return gathered + self.bias
# + return gathered

# %% mistake: bias-missing
# The layer has no learnable bias of the shape (d_out,). Is it an nn.Parameter?
# - nn.Parameter(torch.zeros(d_out))
# + torch.zeros(d_out)

# %% mistake: weight-missing
# The layer has no learnable weight of the right shape. Is it an nn.Parameter?
# - nn.Parameter(nn.init.xavier_uniform_(torch.empty(d_in, d_out)))
# + torch.ones(d_in, d_out)

# %% mistake: weight-missing
# - nn.Parameter(nn.init.xavier_uniform_(torch.empty(d_in, d_out)))
# + torch.ones(d_in, d_out)
# - nn.Parameter(torch.zeros(d_out))
# + torch.zeros(d_out)

# %% mistake: extra-parameters
# There are more than two parameters. nn.Linear brings its own bias, unless told otherwise.
# - self.bias =
# + self.spare = nn.Parameter(torch.zeros(d_out)); self.bias =

# %% mistake: activation
# An activation is applied. It belongs between layers, not inside this one.
# - return gathered + self.bias
# + return (gathered + self.bias).relu()

# %% mistake: activation
# - return gathered + self.bias
# + return gathered.relu() + self.bias

# %% mistake: graph-cached
# The first graph, or something computed from it, is cached and used for every later one.
# - add_self_loops(edge_index, num_nodes=len(x))
# + vars(self).setdefault("cache", add_self_loops(edge_index, num_nodes=len(x)))

# %% mistake: gradient-detached
# The values are right, but .detach(), .data, no_grad or NumPy cuts a gradient off.
# - return gathered + self.bias
# + return gathered.detach() + self.bias

# %% mistake: gradient-detached
# - return gathered + self.bias
# + return (gathered + self.bias).detach()

# %% mistake: gradient-detached
# - x=x @
# + x=x.detach() @

# %% mistake: gradient-detached
# - @ self.weight
# + @ self.weight.data

# %% mistake: gradient-detached
# - + self.bias
# + + self.bias.data

# %% mistake: propagate-unused
# The values are right, but the exercise is to pass the messages with `propagate`.
# - self.propagate(looped, x=x @ self.weight, share=share)
# + torch.zeros(len(x), len(self.bias)).index_add(0, receiver, self.message((x @ self.weight)[sender], share))

# %% mistake: dense-matrix
# The values are right, but a dense (n, n) matrix is built, which a large graph cannot afford.
# - degree(receiver, len(x))
# + torch.zeros(len(x), len(x)).index_put((sender, receiver), torch.tensor(1.0)).sum(1)

# %% mistake: dense-matrix
# - self.propagate(looped, x=x @ self.weight, share=share)
# + torch.zeros(len(x), len(x)).index_put((sender, receiver), share) @ (x @ self.weight)


# %% mistake: graph-cached
# - degree(receiver, len(x))
# + vars(self).setdefault("cache", degree(receiver, len(x)))

# %% mistake: graph-cached
# - (size[sender] * size[receiver]) ** -0.5
# + vars(self).setdefault("cache", (size[sender] * size[receiver]) ** -0.5)

# %% mistake: own-share-wrong
# A node's own row has the wrong share. A self-loop is scaled like any edge, and the node is at both of its ends.
# - (size[sender] * size[receiver]) ** -0.5
# + (size[sender] * size[receiver].where(sender != receiver, 1)) ** -0.5

# %% mistake: own-share-wrong
# - (size[sender] * size[receiver]) ** -0.5
# + (size[sender] * size[receiver]).where(sender != receiver, 1) ** -0.5

# %% mistake: squeezed
# An axis of length one is squeezed away. The output is a matrix, also for one node or one column.
# - return gathered + self.bias
# + return (gathered + self.bias).squeeze()


# %% right: scale-the-nodes
class SparseGCNLayer(MessagePassing):
    def __init__(self, d_in, d_out):
        super().__init__(aggr="add", flow="target_to_source")
        self.linear = nn.Linear(d_in, d_out)

    def forward(self, x, edge_index):
        root = (edge_index[0].bincount(minlength=len(x)) + 1).rsqrt()[:, None]
        return self.linear(root * (self.propagate(edge_index, x=root * x) + root * x))


# %% right: in-message-float64
class SparseGCNLayer(MessagePassing):
    def __init__(self, d_in, d_out):
        super().__init__()
        self.b = nn.Parameter(torch.zeros(1, d_out).double())
        self.lin = nn.Linear(d_in, d_out, bias=False).double()

    def forward(self, x, edge_index):
        edges, ones = add_remaining_self_loops(
            edge_index, torch.ones(edge_index.shape[1]), 1.0, len(x)
        )
        return self.propagate(edges, h=x.double(), d=scatter(ones, edges[0])[:, None])

    def message(self, h_j, d_i, d_j):
        return self.lin(h_j) / (d_i * d_j).sqrt()

    def update(self, total):
        return total + self.b


# %% right: mean-and-a-loop
class SparseGCNLayer(MessagePassing):
    def __init__(self, d_in, d_out):
        super().__init__(aggr="mean")
        self.w = nn.Parameter(torch.randn(d_out, d_in))
        self.b = nn.Parameter(torch.randn(d_out))

    def forward(self, x, edge_index):
        pairs = edge_index.T.tolist() + [[i, i] for i in range(len(x))]
        count = [0] * len(x)
        for _, i in pairs:
            count[i] += 1
        factor = torch.tensor([[(count[i] / count[j]) ** 0.5] for j, i in pairs])
        return F.linear(self.propagate(torch.tensor(pairs).T, x=x, factor=factor), self.w, self.b)

    def message(self, x_j, factor):
        return x_j * factor

import torch
import torch.nn.functional as F
from torch import nn
from torch_geometric.nn import MessagePassing
from torch_geometric.utils import add_remaining_self_loops, scatter

# %% mistake: bias-before-aggregation cost=0.25
# The bias is added before the aggregation, which rescales it. It comes last.
# - x=z
# + x=z + self.bias
# - out + self.bias
# + out

# %% mistake: num-nodes-from-edges cost=0.2
# The number of nodes is taken from the edges, so isolated nodes at the end are missed.
# - , num_nodes=len(x)
# +

# %% mistake: degrees-before-loops cost=0.35
# Degrees were counted before the self-loops were added.
# - degree(receiver
# + degree(edge_index[1]

# %% mistake: degrees-before-loops
# - degree(receiver
# + degree(edge_index[1]
# - share = scale
# + scale = scale.nan_to_num(posinf=0)
# + share = scale

# %% mistake: no-self-loops cost=0.4
# The self-loops are missing, so a node does not hear itself.
# - add_self_loops(edge_index, num_nodes=len(x))
# + edge_index, None

# %% mistake: extra-parameters cost=0.2
# There are more than two parameters. nn.Linear brings its own bias, unless told otherwise.
# - self.bias =
# + self.spare = nn.Parameter(torch.zeros(d_out))
# + self.bias =

# %% mistake: one-sided-normalisation cost=0.4
# A message is scaled by the degree at only one end of its edge, as in a plain mean. Both ends count.
# - scale[sender]
# + scale[receiver]

# %% mistake: bias-missing cost=0.2
# The layer has no learnable bias of the shape (d_out,).
# - nn.Parameter(torch.zeros(d_out))
# + 0

# %% mistake: wrong-power cost=0.3
# The degrees have the wrong power: each end counts with one over its square root.
# - **-0.5
# + **-1

# %% mistake: activation cost=0.25
# An activation is applied. It belongs between layers, not inside this one.
# - return out
# + return out.relu()

# %% mistake: wrong-aggregator cost=0.3
# The messages are not summed. They are already normalised, so a plain sum is right.
# - "sum"
# + "mean"

# %% mistake: not-normalised cost=0.55
# The messages are not scaled by the degrees.
# - share.unsqueeze(1) *
# +

# %% mistake: bias-unused cost=0.2
# The bias exists, but forward never adds it.
# - out + self.bias
# + out

# %% mistake: bias-before-aggregation
# - * x_j
# + * x_j + self.bias
# - out + self.bias
# + out

# %% mistake: num-nodes-from-edges
# - num_nodes=len(x)
# + num_nodes=int(edge_index.max()) + 1

# %% mistake: degrees-before-loops
# - degree(receiver, len(x))
# + degree(edge_index[1], len(x)).clamp(min=1)

# %% mistake: no-self-loops
# - add_self_loops(edge_index, num_nodes=len(x))
# + edge_index, None
# - scale = size
# + size = size + 1
# + scale = size

# %% mistake: self-loops-twice cost=0.3
# A node's self-loop is counted twice.
# - sender, receiver =
# + looped, _ = add_self_loops(looped, None, None, len(x))
# + sender, receiver =

# %% mistake: self-loops-twice
# - scale = size
# + size = size + 1
# + scale = size

# %% mistake: self-loops-twice
# - return out
# + return out + z

# %% mistake: one-sided-normalisation
# - scale[receiver]
# + scale[sender]

# %% mistake: one-sided-normalisation
# - scale[sender] *
# +

# %% mistake: one-sided-normalisation
# - * scale[receiver]
# +

# %% mistake: wrong-power
# - **-0.5
# + **0.5

# %% mistake: wrong-power
# - **-0.5
# + **-2

# %% mistake: wrong-power
# - **-0.5
# + **-0.25

# %% mistake: degrees-added cost=0.35
# The two ends' degrees are added, where they should be multiplied.
# - scale[sender] * scale[receiver]
# + (size[sender] + size[receiver]) ** -0.5

# %% mistake: degrees-added
# - ] * scale
# + ] + scale

# %% mistake: edges-counted-twice cost=0.3
# Each edge is counted twice: edge_index already lists both directions.
# - degree(receiver
# + degree(looped.flatten()

# %% mistake: edges-counted-twice
# - degree(receiver, len(x))
# + degree(edge_index.flatten(), len(x)) + 1

# %% mistake: edges-counted-twice
# - (edge_index,
# + (torch.cat([edge_index, edge_index.flip(0)], 1),

# %% mistake: own-share-wrong cost=0.3
# A node's own row has the wrong share. A self-loop is scaled like any edge, and the node is at both of its ends.
# - z = x
# + share = share.where(sender != receiver, scale[sender])
# + z = x

# %% mistake: own-share-wrong
# - z = x
# + share = share.where(sender != receiver, 1)
# + z = x

# %% mistake: wrong-aggregator
# - "sum"
# + "max"

# %% mistake: receiver-for-sender cost=0.6
# The message is made from the receiver's row, x_i. It should be the sender's.
# - x_j: torch
# + x_i: torch
# - * x_j
# + * x_i

# %% mistake: share-broadcast cost=0.3
# One number per edge has to scale a whole row, but its shape lines up with the columns.
# - .unsqueeze(1)
# +

# %% mistake: bias-twice cost=0.25
# The bias is added twice.
# - x=z
# + x=z + self.bias

# %% mistake: not-learnable cost=0.3
# The weight or the bias is a plain tensor, which no optimiser will see. Is it an nn.Parameter?
# - weight = nn.Parameter
# + weight =

# %% mistake: activation
# - out + self.bias
# + out.relu() + self.bias

# %% mistake: graph-cached cost=0.25
# The first graph, or something computed from it, is cached and used for every later one.
# - sender, receiver =
# + looped = vars(self).setdefault("kept", looped)
# + sender, receiver =

# %% mistake: gradient-detached cost=0.3
# The values are right, but .detach(), .data, no_grad or NumPy cuts a gradient off.
# - x=z
# + x=z.detach()

# %% mistake: gradient-detached
# - return out
# + return out.detach()

# %% mistake: gradient-detached
# - x @
# + x.detach() @

# %% mistake: gradient-detached
# - @ self.weight
# + @ self.weight.data

# %% mistake: gradient-detached
# - + self.bias
# + + self.bias.data

# %% mistake: propagate-unused cost=0.3
# The values are right, but the exercise is to pass the messages with `propagate`.
# - self.propagate(
# + by_index(self,


def by_index(layer, edges, x, share):
    return torch.zeros_like(x).index_add(0, edges[1], layer.message(x[edges[0]], share))


# %% mistake: dense-matrix cost=0.5
# The values are right, but a dense (n, n) matrix is built, which a large graph cannot afford.
# - scale = size
# + torch.zeros(len(x), len(x))
# + scale = size

# %% mistake: squeezed cost=0.1
# An axis of length one is squeezed away. The output is a matrix, also for one node or one column.
# - return out
# + return out.squeeze()

# %% mistake: pair-not-unpacked cost=0.3
# add_self_loops returns a pair: the edges, and their attributes. Only the first is the new edge_index.
# - looped, _ =
# + looped =


# %% mistake: neighbours-ignored cost=0.9
# The output is X W + b: no node's row depends on its neighbours.
class SparseGCNLayer(MessagePassing):
    def __init__(self, d_in, d_out):
        super().__init__()
        self.linear = nn.Linear(d_in, d_out)

    def forward(self, x, edge_index):
        return self.linear(x)


# %% mistake: neighbours-ignored
# - add_self_loops(edge_index
# + add_self_loops(edge_index[:, :0]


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

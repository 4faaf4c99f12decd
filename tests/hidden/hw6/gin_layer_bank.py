import torch
from torch import nn
from torch.nn import functional as F


def count(ends, x):
    return ends.bincount(minlength=len(x))[:, None]


# %% mistake: plain-relu cost=0.15
# The activation is a plain ReLU. The docstring asks for a LeakyReLU.
# - F.leaky_relu(inner, slope)
# + F.relu(inner)

# %% mistake: default-slope cost=0.15
# The LeakyReLU has torch's default slope, not the docstring's.
# - F.leaky_relu(inner, slope)
# + F.leaky_relu(inner)

# %% mistake: mean-for-sum cost=0.5
# The neighbours are averaged. A mean forgets how many there are, which is what GIN is built to keep.
# - own =
# + heard = heard / count(receivers, x).clamp(min=1)
# + own =

# %% mistake: eps-without-one cost=0.25
# A node's own row is weighted by eps alone, so at eps = 0 it is lost.
# - (1 + self.eps)
# + self.eps

# %% mistake: eps-not-learnable cost=0.2
# eps is a plain tensor, which no optimiser sees.
# - nn.Parameter(torch.zeros(()))
# + torch.zeros(())

# %% mistake: no-eps cost=0.25
# There is no learnable eps.
# - nn.Parameter(torch.zeros(()))
# + 0.0

# %% mistake: self-loops-added cost=0.3
# A node counts itself among its neighbours, on top of its own term.
# - z = own
# + heard = heard + x
# + z = own

# %% mistake: edges-reversed cost=0.25
# Messages travel against the edges: row 0 sends and row 1 receives.
# - senders, receivers =
# + receivers, senders =

# %% mistake: activation-at-the-end cost=0.2
# The output goes through an activation. In this layer, the second linear map comes last.
# - return out
# + return F.leaky_relu(out, slope)

# %% mistake: activation-at-the-end
# - return out
# + return F.relu(out)

# %% mistake: no-activation cost=0.35
# There is no activation between the two linear maps, so together they are just one.
# - F.leaky_relu(inner, slope)
# + inner

# %% mistake: own-row-dropped cost=0.5
# A node's own row never reaches its output.
# - own + heard
# + heard

# %% mistake: eps-on-the-neighbours cost=0.3
# 1 + eps weights the neighbours' sum. It belongs to the node's own row.
# - own + heard
# + x + (1 + self.eps) * heard

# %% mistake: eps-on-everything cost=0.3
# 1 + eps weights the neighbours too, so it cannot set a node apart from them.
# - own + heard
# + own + (1 + self.eps) * heard

# %% mistake: eps-unused cost=0.25
# eps exists, but the output does not depend on it.
# - (1 + self.eps)
# + 1

# %% mistake: eps-detached cost=0.2
# No gradient reaches eps: its value is read as a plain number.
# - + self.eps
# + + self.eps.detach()

# %% mistake: brackets-missing cost=0.25
# 1 is added to the node's row, where it should be added to eps. Check the brackets.
# - (1 + self.eps)
# + 1 + self.eps

# %% mistake: repeated-index-overwrites cost=0.4
# Each node hears only one neighbour: `out[index] += values` does not add up repeated indices.
# - .index_add(0, receivers, messages)
# + .index_put((receivers,), messages)

# %% mistake: max-for-sum cost=0.5
# The neighbours' maximum is taken, which forgets how often each value occurs.
# - .index_add(0, receivers, messages)
# + .scatter_reduce(0, receivers[:, None].expand_as(messages), messages, "amax", include_self=False)

# %% mistake: receivers-row-sent cost=0.6
# Each edge carries the receiver's own row, not the sender's.
# - x[senders]
# + x[receivers]

# %% mistake: no-biases cost=0.2
# The linear maps have no biases.
# - d_in, hidden)
# + d_in, hidden, bias=False)
# - hidden, d_out)
# + hidden, d_out, bias=False)

# %% mistake: mlp-before-the-sum cost=0.5
# The MLP is applied to each row first, and the results are added. It belongs after the sum.
# - messages =
# + x = self.second(F.leaky_relu(self.first(x), slope))
# + messages =
# - self.first(z)
# + z
# - self.second(active)
# + z

# %% mistake: last-node-lost cost=0.2
# The number of rows is taken from the edges, so the layer breaks when the last node has no incoming edge.
# - z = own
# + heard = heard[: int(receivers.max()) + 1]
# + z = own

# %% mistake: neighbours-ignored cost=0.85
# The neighbours' rows never reach the output. `index_add` returns its result; `index_add_` works in place.
# - own + heard
# + own

# %% right: message-passing
from torch_geometric.nn import MessagePassing


class GINLayer(MessagePassing):
    def __init__(self, d_in, hidden, d_out):
        super().__init__(aggr="add")
        activation = nn.LeakyReLU(float("{{ leak }}"))
        self.mlp = nn.Sequential(nn.Linear(d_in, hidden), activation, nn.Linear(hidden, d_out))
        self.epsilon = nn.Parameter(torch.tensor([0.0]))

    def forward(self, x, edge_index):
        return self.mlp(self.propagate(edge_index, x=x) + x + self.epsilon * x)


# %% right: sparse-matrix-in-float64
class GINLayer(nn.Module):
    def __init__(self, a, b, c):
        super().__init__()
        shapes = [(b, c), (c,), (a, b), (b,), (1, 1)]
        self.all = nn.ParameterList(torch.randn(shape).double() / 4 for shape in shapes)

    def forward(self, h, edges):
        W2, b2, W1, b1, eps = self.all
        ones = torch.ones(edges.shape[1]).double()
        A = torch.sparse_coo_tensor(edges.flip(0), ones, (len(h), len(h)))
        mapped = h.double() @ W1
        inner = (1 + eps) * mapped + A @ mapped + b1
        return torch.maximum(inner, float("{{ leak }}") * inner) @ W2 + b2


# %% right: loop
class GINLayer(nn.Module):
    def __init__(self, d_in, hidden, d_out):
        super().__init__()
        self.up, self.down = nn.Linear(d_in, hidden), nn.Linear(hidden, d_out)
        self.e = nn.Parameter(torch.tensor(0.3))

    def forward(self, x, edge_index):
        given = x.unbind()
        rows = list(x * (self.e + 1))
        for j, i in edge_index.T.tolist():
            rows[i] = rows[i] + given[j]
        return self.down(F.leaky_relu(self.up(torch.stack(rows)), float("{{ leak }}")))

from functools import partial

import torch
import torch.nn.functional as F
from torch import nn
from torch_geometric.nn import GCNConv
from torch_geometric.utils import add_self_loops


class OwnLayer(nn.Linear):
    """A layer written without GCNConv, which is right unless an option is given.

    `powers` are those of the receiver's and the sender's degree; `size` maps a node's number of
    neighbours to its degree.
    """

    def __init__(self, d_in, d_out, powers=(-0.5, -0.5), size=lambda n: n + 1, early=False, loop=1):
        super().__init__(d_in, d_out)
        self.powers, self.size, self.early, self.loop = powers, size, early, loop

    def forward(self, x, edge_index):
        sender, receiver = edge_index
        size = self.size(receiver.bincount(minlength=len(x)).float())[:, None]
        h = (x @ self.weight.T + self.early * self.bias) * size ** self.powers[1]
        total = (self.loop * h).index_add(0, receiver, h[sender])
        return total * size ** self.powers[0] + (not self.early) * self.bias


# %% mistake: no-activation
# There is no ReLU between the layers, so together they are one linear map.
# - self.first(x, edge_index).relu()
# + self.first(x, edge_index)

# %% mistake: wrong-activation
# The activation between the layers is not ReLU.
# - self.first(x, edge_index).relu()
# + torch.tanh(self.first(x, edge_index))

# %% mistake: wrong-activation
# - self.first(x, edge_index).relu()
# + torch.sigmoid(self.first(x, edge_index))

# %% mistake: wrong-activation
# - self.first(x, edge_index).relu()
# + F.elu(self.first(x, edge_index))

# %% mistake: wrong-activation
# - self.first(x, edge_index).relu()
# + F.leaky_relu(self.first(x, edge_index))

# %% mistake: wrong-activation
# - self.first(x, edge_index).relu()
# + F.gelu(self.first(x, edge_index))

# %% mistake: activation-misplaced
# The ReLU is in the wrong place: it belongs after the first layer.
# - self.first(x, edge_index).relu()
# + self.first(x, edge_index)
# - return self.second(h, edge_index)
# + return self.second(h, edge_index).relu()

# %% mistake: activation-misplaced
# - self.first(x, edge_index).relu()
# + self.first(x.relu(), edge_index)

# %% mistake: output-activation
# The scores go through a softmax or an activation. They should be raw.
# - return self.second(h, edge_index)
# + return self.second(h, edge_index).softmax(1)

# %% mistake: output-activation
# - return self.second(h, edge_index)
# + return self.second(h, edge_index).log_softmax(1)

# %% mistake: output-activation
# - return self.second(h, edge_index)
# + return self.second(h, edge_index).relu()

# %% mistake: output-activation
# - return self.second(h, edge_index)
# + return self.second(h, edge_index).sigmoid()

# %% mistake: output-activation
# - return self.second(h, edge_index)
# + return self.second(h, edge_index).argmax(1)

# %% mistake: no-dropout
# Dropout never acts, even in training mode. Is its result kept?
# - F.dropout(h, self.rate, self.training)
# + h

# %% mistake: dropout-in-evaluation
# Dropout stays on in evaluation mode. It has to follow the module's own mode.
# - F.dropout(h, self.rate, self.training)
# + F.dropout(h, self.rate)

# %% mistake: dropout-in-evaluation
# - F.dropout(h, self.rate, self.training)
# + F.dropout(h, self.rate, not self.training)

# %% mistake: dropout-rate-ignored
# The share that is dropped is not `dropout`. Look for a fixed number, or for dropout applied twice.
# - F.dropout(h, self.rate, self.training)
# + F.dropout(h, 0.5, self.training)

# %% mistake: dropout-rate-ignored
# - F.dropout(h, self.rate, self.training)
# + F.dropout(h, 0.2, self.training)

# %% mistake: dropout-rate-ignored
# - F.dropout(h, self.rate, self.training)
# + F.dropout(h, 0.1, self.training)

# %% mistake: dropout-rate-ignored
# - F.dropout(h, self.rate, self.training)
# + F.dropout(h, 0.3, self.training)

# %% mistake: dropout-rate-ignored
# - F.dropout(h, self.rate, self.training)
# + F.dropout(F.dropout(h, self.rate, self.training), self.rate, self.training)

# %% mistake: keep-probability
# `dropout` is taken as the chance to keep an entry. It is the chance to drop it.
# - F.dropout(h, self.rate, self.training)
# + F.dropout(h, 1 - self.rate, self.training)

# %% mistake: keep-probability
# - F.dropout(h, self.rate, self.training)
# + h * (torch.rand_like(h) < self.rate) / (1 - self.rate) if self.training else h

# %% mistake: keep-probability
# - F.dropout(h, self.rate, self.training)
# + h * (torch.rand_like(h) < self.rate) / self.rate if self.training else h

# %% mistake: dropout-not-rescaled
# The entries that survive dropout are not scaled up to make good the loss.
# - F.dropout(h, self.rate, self.training)
# + h * (torch.rand_like(h) >= self.rate) if self.training else h

# %% mistake: dropout-on-input
# Dropout acts on the input. Here it belongs on the hidden layer alone.
# - self.first(x, edge_index).relu()
# + self.first(F.dropout(x, self.rate, self.training), edge_index).relu()

# %% mistake: dropout-on-scores
# Dropout acts on the scores. It belongs on the hidden layer alone.
# - return self.second(h, edge_index)
# + return F.dropout(self.second(h, edge_index), self.rate, self.training)

# %% mistake: dropout-shared
# Whole rows or columns are dropped. Each entry needs its own coin.
# - F.dropout(h, self.rate, self.training)
# + h * F.dropout(torch.ones(h.shape[1]), self.rate, self.training)

# %% mistake: dropout-repeats
# Every call drops the same entries. Is a seed set in forward?
# - F.dropout(h, self.rate, self.training)
# + torch.manual_seed(0) and F.dropout(h, self.rate, self.training)

# %% mistake: hidden-ignored
# The hidden width is a fixed number. Use the argument `hidden`.
# - (d_in, hidden)
# + (d_in, 16)
# - (hidden, num_classes)
# + (16, num_classes)

# %% mistake: hidden-ignored
# - (d_in, hidden)
# + (d_in, 64)
# - (hidden, num_classes)
# + (64, num_classes)

# %% mistake: no-bias
# A layer lacks its bias.
# - (d_in, hidden)
# + (d_in, hidden, bias=False)

# %% mistake: no-bias
# - (hidden, num_classes)
# + (hidden, num_classes, bias=False)

# %% mistake: no-bias
# - (d_in, hidden)
# + (d_in, hidden, bias=False)
# - (hidden, num_classes)
# + (hidden, num_classes, bias=False)

# %% mistake: second-layer-size
# The last layer does not map the hidden width to the number of classes.
# - (hidden, num_classes)
# + (hidden, hidden)

# %% mistake: one-layer
# There is only one layer.
# - (d_in, hidden)
# + (d_in, num_classes)
# - GCNConv(hidden, num_classes)
# + lambda h, *_: h

# %% mistake: second-layer-unused
# forward returns the hidden layer; the second layer is never applied.
# - return self.second(h, edge_index)
# + return h

# %% mistake: extra-parameters
# There are more parameters than two weights and two biases: an extra layer, or another kind of layer.
# - self.rate = dropout
# + self.rate = dropout; self.more = nn.Linear(hidden, hidden)

# %% mistake: layers-not-registered
# The module has no parameters. Make the layers in __init__, as attributes; a plain list hides them.
# - self.rate = dropout
# + self.rate = dropout; vars(self).update(self._modules); self._modules.clear()

# %% mistake: init-not-called
# nn.Module's own __init__ has to run before layers are set.
# - super().__init__()
# + pass

# %% mistake: gradient-detached
# The values are right, but .detach(), .data, no_grad or NumPy cuts a gradient off.
# - self.first(x, edge_index).relu()
# + self.first(x, edge_index).relu().detach()

# %% mistake: gradient-detached
# - return self.second(h, edge_index)
# + return self.second(h, edge_index).detach()

# %% mistake: no-self-loops
# The layers leave out the self-loops.
# - (d_in, hidden)
# + (d_in, hidden, add_self_loops=False)
# - (hidden, num_classes)
# + (hidden, num_classes, add_self_loops=False)

# %% mistake: not-normalised
# The layers do not normalise by the degrees.
# - (d_in, hidden)
# + (d_in, hidden, normalize=False)
# - (hidden, num_classes)
# + (hidden, num_classes, normalize=False)

# %% mistake: mean-aggregation
# The layers average what GCNConv has already normalised.
# - (d_in, hidden)
# + (d_in, hidden, aggr="mean")
# - (hidden, num_classes)
# + (hidden, num_classes, aggr="mean")

# %% mistake: graph-cached
# The first graph is cached and used for every later one.
# - (d_in, hidden)
# + (d_in, hidden, cached=True)
# - (hidden, num_classes)
# + (hidden, num_classes, cached=True)

# %% mistake: layer-ignores-graph
# A layer does not use the edges. Both layers aggregate over neighbours.
# - self.first(x, edge_index)
# + self.first(x, edge_index[:, :0])

# %% mistake: layer-ignores-graph
# - self.second(h, edge_index)
# + self.second(h, edge_index[:, :0])

# %% mistake: layer-ignores-graph
# - self.first(x, edge_index)
# + self.first(x, edge_index[:, :0])
# - self.second(h, edge_index)
# + self.second(h, edge_index[:, :0])

# %% mistake: edges-doubled
# The edges are mirrored, but edge_index already lists both directions.
# - h = self.first
# + edge_index = torch.cat([edge_index, edge_index.flip(0)], 1); h = self.first

# %% mistake: dropout-after-aggregation
# Dropout acts inside the second layer, after its aggregation. It belongs before that layer.
# - h = F.dropout(h, self.rate, self.training)
# + h = self.second.propagate((g := gcn_norm(edge_index, None, len(x)))[0], x=h, edge_weight=g[1])
# - return self.second(h, edge_index)
# + return self.second.lin(F.dropout(h, self.rate, self.training)) + self.second.bias
# - import GCNConv
# + import GCNConv; from torch_geometric.nn.conv.gcn_conv import gcn_norm


# %% mistake: squeezed
# An axis of length one is squeezed away. The scores are a matrix, also for one node.
# - return self.second(h, edge_index)
# + return self.second(h, edge_index).squeeze()


# %% mistake: bias-before-aggregation
# A bias is added before the aggregation, which rescales it. nn.Linear adds its own, so Â must not come after it.
GCNConv = partial(OwnLayer, early=True)

# %% mistake: bias-before-aggregation
# - GCNConv(d_in, hidden)
# + OwnLayer(d_in, hidden, early=True)

# %% mistake: bias-before-aggregation
# - GCNConv(hidden, num_classes)
# + OwnLayer(hidden, num_classes, early=True)

# %% mistake: one-sided-normalisation
# A is scaled by the degrees on one side only, as in a plain mean. Both ends of an edge count. Check the shapes that broadcast, too.
GCNConv = partial(OwnLayer, powers=(-1, 0))

# %% mistake: one-sided-normalisation
GCNConv = partial(OwnLayer, powers=(0, -1))

# %% mistake: one-sided-normalisation
GCNConv = partial(OwnLayer, powers=(-0.5, 0))

# %% mistake: wrong-power
# The degrees have the wrong power: each end counts with one over its square root.
GCNConv = partial(OwnLayer, powers=(-1, -1))

# %% mistake: wrong-power
GCNConv = partial(OwnLayer, powers=(0.5, 0.5))

# %% mistake: not-normalised
GCNConv = partial(OwnLayer, powers=(0, 0))

# %% mistake: degrees-before-loops
# Degrees were counted before the self-loops were added.
GCNConv = partial(OwnLayer, size=lambda n: n)

# %% mistake: degrees-before-loops
GCNConv = partial(OwnLayer, size=lambda n: n.clamp(min=1))

# %% mistake: degrees-before-loops
GCNConv = partial(OwnLayer, size=lambda n: n.where(n > 0, torch.inf))

# %% mistake: no-self-loops
GCNConv = partial(OwnLayer, size=lambda n: n, loop=0)

# %% mistake: no-self-loops
GCNConv = partial(OwnLayer, loop=0)


# %% right: module-list
class GCN(nn.Module):
    def __init__(self, d_in, num_classes, hidden=16, dropout=0.5):
        super().__init__()
        self.convs = nn.ModuleList([GCNConv(hidden, num_classes), GCNConv(-1, hidden)])
        self.drop = nn.Dropout(dropout, inplace=True)

    def forward(self, x, edge_index):
        looped = add_self_loops(edge_index, num_nodes=len(x))[0]  # GCNConv adds none twice
        return self.convs[0](F.relu(self.drop(self.convs[1](x, looped))), looped)


# %% right: dense
class GCN(nn.Module):
    def __init__(self, d_in, num_classes, hidden=16, dropout=0.5):
        super().__init__()
        self.a, self.drop, self.b = (
            nn.Linear(d_in, hidden),
            nn.Dropout(dropout),
            nn.Linear(hidden, num_classes),
        )

    def forward(self, x, edge_index):
        A = torch.eye(len(x))
        A[edge_index[0], edge_index[1]] = 1
        root = A.sum(1).rsqrt()
        A = root[:, None] * A * root
        return self.b(A @ self.drop(self.a(A @ x).relu()))


# %% right: sparse-float64
class GCN(nn.Module):
    def __init__(self, d_in, num_classes, hidden=16, dropout=0.5):
        super().__init__()
        shapes = [(d_in, hidden), (1, hidden), (hidden, num_classes), (1, num_classes)]
        self.all = nn.ParameterList(torch.randn(shape).double() / 10 for shape in shapes)
        self.p = dropout

    def forward(self, x, edge_index):
        n, (U, b, V, c) = len(x), self.all
        pairs = torch.cat([edge_index, torch.arange(n).repeat(2, 1)], 1)
        A = torch.sparse_coo_tensor(
            pairs, pairs[0].bincount().double()[pairs].prod(0).rsqrt(), (n, n)
        )
        z = torch.relu(A @ (x.double() @ U) + b)
        if self.training:
            z = z * (torch.rand_like(z) >= self.p) / (1 - self.p)
        return A @ (z @ V) + c

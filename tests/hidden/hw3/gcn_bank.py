from functools import partial

import torch
import torch.nn.functional as F
from torch import nn
from torch_geometric.nn import GCNConv
from torch_geometric.utils import add_self_loops


def aggregate(
    h, edge_index, powers=(-0.5, -0.5), loops=1, counted=1, for_zero=torch.inf, mean=False
):
    """Â h, unless an option is given.

    `powers` are those of the receiver's and the sender's degree. Of the self-loops, `loops` carry a
    message and `counted` are in the degree. A degree of zero is replaced by `for_zero`.
    """
    sender, receiver = edge_index
    size = receiver.bincount(minlength=len(h)).float()[:, None] + counted
    size = size.where(size > 0, for_zero)
    h = h * size ** powers[1]
    total = (loops * h).index_add(0, receiver, h[sender]) * size ** powers[0]
    return total / size if mean else total


def own_forward(layer, x, edge_index, early=False, **options):
    h, bias = layer.lin(x), 0 if layer.bias is None else layer.bias
    if early:
        return aggregate(h + bias, edge_index, **options)
    return aggregate(h, edge_index, **options) + bias


def change(layers, **options):
    """Gives GCNConvs the faults of layers that students write themselves. Options add up."""
    for layer in layers:
        layer.forward = partial(
            vars(layer).get("forward") or partial(own_forward, layer), **options
        )


# %% mistake: output-activation cost=0.3
# The scores go through a softmax or an activation. They should be raw.
# - return scores
# + return scores.log_softmax(1)

# %% mistake: dropout-in-evaluation cost=0.3
# Dropout stays on in evaluation mode. It has to follow the module's own mode.
# - h, self.rate, self.training
# + h, self.rate, True

# %% mistake: dropout-rate-ignored cost=0.25
# The share that is dropped is not `dropout`. Look for a fixed number, or for dropout applied twice.
# - rate = dropout
# + rate = 0.5

# %% mistake: output-activation
# - return scores
# + return scores.softmax(1)

# %% mistake: no-activation cost=0.4
# There is no ReLU between the layers, so together they are one linear map.
# - F.relu(h)
# + h

# %% mistake: dropout-on-input cost=0.25
# Dropout acts on the input. Here it belongs on the hidden layer alone.
# - h = self.first
# + x = F.dropout(x, self.rate, self.training)
# + h = self.first

# %% mistake: no-dropout cost=0.3
# Dropout never acts, even in training mode. Is its result kept?
# - h, self.rate, self.training
# + h, self.rate, False

# %% mistake: hidden-ignored cost=0.2
# The hidden width is a fixed number. Use the argument `hidden`.
# - self.first =
# + hidden = 16
# + self.first =

# %% mistake: output-activation
# - return scores
# + return scores.relu()

# %% mistake: no-bias cost=0.25
# A layer lacks its bias.
# - (d_in, hidden
# + (d_in, hidden, bias=False
# - (hidden, num_classes
# + (hidden, num_classes, bias=False

# %% mistake: dropout-on-scores cost=0.3
# Dropout acts on the scores. It belongs on the hidden layer alone.
# - return
# + scores = F.dropout(scores, self.rate, self.training)
# + return

# %% mistake: wrong-activation cost=0.25
# The activation between the layers is not ReLU.
# - F.relu
# + torch.tanh

# %% mistake: graph-cached cost=0.25
# The first graph is cached and used for every later one.
# - h = self.first
# + edge_index = vars(self).setdefault("kept", edge_index)
# + h = self.first

# %% mistake: layer-ignores-graph cost=0.5
# A layer does not use the edges. Both layers aggregate over neighbours.
# - second(h, edge_index)
# + second(h, edge_index[:, :0])

# %% mistake: bias-before-aggregation cost=0.25
# A bias is added before the aggregation, which rescales it. nn.Linear adds its own, so Â must not come after it.
# - self.rate =
# + change(self.children(), early=True)
# + self.rate =

# %% mistake: no-self-loops cost=0.4
# The layers leave out the self-loops.
# - self.rate =
# + change(self.children(), loops=0, counted=0)
# + self.rate =

# %% mistake: wrong-activation
# - F.relu
# + torch.sigmoid

# %% mistake: wrong-activation
# - F.relu
# + F.elu

# %% mistake: wrong-activation
# - F.relu
# + F.leaky_relu

# %% mistake: wrong-activation
# - F.relu
# + F.gelu

# %% mistake: wrong-activation
# - F.relu(h)
# + h
# - scores = self
# + h = h.tanh()
# + scores = self

# %% mistake: activation-misplaced cost=0.45
# The ReLU is in the wrong place: it belongs after the first layer.
# - F.relu(h)
# + h
# - h = self.first
# + x = x.relu()
# + h = self.first

# %% mistake: output-activation
# - return scores
# + return scores.sigmoid()

# %% mistake: classes-for-scores cost=0.45
# The model returns each node's best class. It should return all of the scores.
# - return scores
# + return scores.argmax(1)

# %% mistake: dropout-in-evaluation
# - h, self.rate, self.training
# + h, self.rate, not self.training

# %% mistake: dropout-rate-ignored
# - rate = dropout
# + rate = 0.2

# %% mistake: dropout-rate-ignored
# - rate = dropout
# + rate = 0.1

# %% mistake: dropout-rate-ignored
# - rate = dropout
# + rate = 0.3

# %% mistake: dropout-rate-ignored
# - rate = dropout
# + rate = 1 - (1 - dropout) ** 2

# %% mistake: dropout-in-evaluation
# - h, self.rate, self.training
# + h

# %% mistake: keep-probability cost=0.25
# `dropout` is taken as the chance to keep an entry. It is the chance to drop it.
# - rate = dropout
# + rate = 1 - dropout

# %% mistake: keep-probability
# - F.dropout(h, self.rate, self.training)
# + h * (torch.rand_like(h) < self.rate) / (1 - self.rate) if self.training else h

# %% mistake: keep-probability
# - F.dropout(h, self.rate, self.training)
# + h * (torch.rand_like(h) < self.rate) / self.rate if self.training else h

# %% mistake: dropout-not-rescaled cost=0.2
# The entries that survive dropout are not scaled up to make good the loss.
# - scores = self
# + h = h * (1 - self.rate) if self.training else h
# + scores = self

# %% mistake: dropout-shared cost=0.25
# Whole rows or columns are dropped. Each entry needs its own coin.
# - F.dropout(h,
# + h * F.dropout(torch.ones(h.shape[1]),

# %% mistake: dropout-repeats cost=0.25
# Every call drops the same entries. Is a seed set in forward?
# - h = self.first
# + torch.manual_seed(0)
# + h = self.first

# %% mistake: hidden-ignored
# - self.first =
# + hidden = 64
# + self.first =

# %% mistake: no-bias
# - (d_in, hidden
# + (d_in, hidden, bias=False

# %% mistake: no-bias
# - (hidden, num_classes
# + (hidden, num_classes, bias=False

# %% mistake: second-layer-size cost=0.4
# The last layer does not map the hidden width to the number of classes.
# - (hidden, num_classes
# + (hidden, hidden

# %% mistake: one-layer cost=0.8
# There is only one layer.
# - (d_in, hidden
# + (d_in, num_classes
# - GCNConv(hidden, num_classes)
# + lambda h, *_: h

# %% mistake: second-layer-unused cost=0.55
# forward returns the hidden layer; the second layer is never applied.
# - self.second(h, edge_index)
# + h

# %% mistake: extra-parameters cost=0.3
# There are more parameters than two weights and two biases: an extra layer, or another kind of layer.
# - self.rate =
# + self.more = nn.Linear(hidden, hidden)
# + self.rate =
# - scores = self
# + h = self.more(h)
# + scores = self

# %% mistake: extra-parameters
# - self.rate =
# + self.more = nn.Linear(hidden, hidden)
# + self.rate =

# %% mistake: layers-not-registered cost=0.35
# An optimiser would not find the weights. Make the layers in __init__, as attributes; a plain list hides them.
# - self.rate =
# + vars(self)["first"] = self._modules.pop("first")
# + self.rate =

# %% mistake: random-output cost=0.6
# The output is random even without dropout. Does forward draw numbers, or make new layers?
# - GCNConv(d_in, hidden)
# + lambda *inputs: GCNConv(d_in, hidden)(*inputs)
# - GCNConv(hidden, num_classes)
# + lambda *inputs: GCNConv(hidden, num_classes)(*inputs)

# %% mistake: init-not-called cost=0.3
# nn.Module's own __init__ has to run before layers are set.
# - super().__init__()
# + pass

# %% mistake: gradient-detached cost=0.35
# The values are right, but .detach(), .data, no_grad or NumPy cuts a gradient off.
# - h = F.dropout
# + h = h.detach()
# + h = F.dropout

# %% mistake: gradient-detached
# - return scores
# + return scores.detach()

# %% mistake: squeezed cost=0.1
# An axis of length one is squeezed away. The scores are a matrix, also for one node.
# - return scores
# + return scores.squeeze()

# %% mistake: one-sided-normalisation cost=0.4
# A is scaled by the degrees on one side only, as in a plain mean. Both ends of an edge count. Check the shapes that broadcast, too.
# - self.rate =
# + change(self.children(), powers=(-1, 0))
# + self.rate =

# %% mistake: one-sided-normalisation
# - self.rate =
# + change(self.children(), powers=(0, -1))
# + self.rate =

# %% mistake: one-sided-normalisation
# - self.rate =
# + change(self.children(), powers=(-0.5, 0))
# + self.rate =

# %% mistake: not-normalised cost=0.45
# The layers do not normalise by the degrees.
# - self.rate =
# + change(self.children(), powers=(0, 0))
# + self.rate =

# %% mistake: not-normalised
# - self.rate =
# + change(self.children(), powers=(0, 0), loops=0)
# + self.rate =

# %% mistake: wrong-power cost=0.3
# The degrees have the wrong power: each end counts with one over its square root.
# - self.rate =
# + change(self.children(), powers=(-1, -1))
# + self.rate =

# %% mistake: wrong-power
# - self.rate =
# + change(self.children(), powers=(0.5, 0.5))
# + self.rate =

# %% mistake: degrees-before-loops cost=0.3
# Degrees were counted before the self-loops were added.
# - self.rate =
# + change(self.children(), counted=0)
# + self.rate =

# %% mistake: degrees-before-loops
# - self.rate =
# + change(self.children(), counted=0, for_zero=1)
# + self.rate =

# %% mistake: degrees-before-loops
# - self.rate =
# + change(self.children(), counted=0, for_zero=0)
# + self.rate =

# %% mistake: no-self-loops
# - self.rate =
# + change(self.children(), loops=0)
# + self.rate =

# %% mistake: no-self-loops
# - self.rate =
# + change(self.children(), loops=0, counted=0, for_zero=0)
# + self.rate =

# %% mistake: mean-aggregation cost=0.3
# The layers average what GCNConv has already normalised.
# - self.rate =
# + change(self.children(), mean=True)
# + self.rate =

# %% mistake: bias-before-aggregation
# - self.rate =
# + change([self.first], early=True)
# + self.rate =

# %% mistake: bias-before-aggregation
# - self.rate =
# + change([self.second], early=True)
# + self.rate =

# %% mistake: layer-ignores-graph
# - first(x, edge_index)
# + first(x, edge_index[:, :0])

# %% mistake: graph-ignored cost=0.85
# Neither layer uses the edges, so this is an MLP.
# - h = self.first
# + edge_index = edge_index[:, :0]
# + h = self.first

# %% mistake: edges-doubled cost=0.25
# The edges are mirrored, but edge_index already lists both directions.
# - h = self.first
# + edge_index = torch.cat([edge_index, edge_index.flip(0)], 1)
# + h = self.first

# %% mistake: dropout-after-aggregation cost=0.25
# Dropout acts inside the second layer, after its aggregation. It belongs before that layer.
# - h = F.dropout
# + h = aggregate(h, edge_index)
# + h = F.dropout
# - second(h, edge_index)
# + second(h, edge_index[:, :0])

# %% mistake: edges-not-passed cost=0.4
# A GCNConv takes two arguments: the features and edge_index.
# - second(h, edge_index)
# + second(h)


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

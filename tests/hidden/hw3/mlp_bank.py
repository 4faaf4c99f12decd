import torch
import torch.nn.functional as F
from torch import nn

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
# - nn.Linear(hidden, num_classes)
# + lambda h, *_: h

# %% mistake: second-layer-unused cost=0.55
# forward returns the hidden layer; the second layer is never applied.
# - self.second(h)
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
# - nn.Linear(d_in, hidden)
# + lambda *inputs: nn.Linear(d_in, hidden)(*inputs)
# - nn.Linear(hidden, num_classes)
# + lambda *inputs: nn.Linear(hidden, num_classes)(*inputs)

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


# %% right: sequential
class MLP(nn.Sequential):
    def __init__(self, d_in, num_classes, hidden=16, dropout=0.5):
        super().__init__(
            nn.Linear(d_in, hidden),
            nn.Dropout(dropout),
            nn.ReLU(inplace=True),
            nn.Linear(hidden, num_classes),
        )

    def forward(self, x, edge_index=None):
        return super().forward(x)


# %% right: bare-parameters-float64
class MLP(nn.Module):
    def __init__(self, d_in, num_classes, hidden=16, dropout=0.5):
        super().__init__()
        shapes = [(1, num_classes), (hidden, num_classes), (1, hidden), (d_in, hidden)]
        self.all = nn.ParameterList(torch.randn(shape).double() / 10 for shape in shapes)
        self.keep = 1 - dropout

    def forward(self, x, edge_index):
        c, V, b, U = self.all
        z = (x.double() @ U + b).clamp(min=0)
        if self.training:
            z = z * torch.bernoulli(torch.full_like(z, self.keep)) / self.keep
        return z @ V + c


# %% right: lazy-with-numpy-coins
import numpy as np


class MLP(nn.Module):
    def __init__(self, d_in, num_classes, hidden=16, dropout=0.5):
        super().__init__()
        self.out, self.inner = nn.LazyLinear(num_classes), nn.LazyLinear(hidden)
        self.p, self.coins = dropout, np.random.default_rng()

    def forward(self, x, edge_index):
        z = F.relu(self.inner(x))
        alive = torch.from_numpy(self.coins.random(z.shape) >= self.p)
        return self.out(torch.where(alive, z / (1 - self.p), 0) if self.training else z)

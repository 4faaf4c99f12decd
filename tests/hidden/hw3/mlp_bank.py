import torch
import torch.nn.functional as F
from torch import nn

# %% mistake: no-activation
# There is no ReLU between the layers, so together they are one linear map.
# - self.first(x).relu()
# + self.first(x)

# %% mistake: wrong-activation
# The activation between the layers is not ReLU.
# - self.first(x).relu()
# + torch.tanh(self.first(x))

# %% mistake: wrong-activation
# - self.first(x).relu()
# + torch.sigmoid(self.first(x))

# %% mistake: wrong-activation
# - self.first(x).relu()
# + F.elu(self.first(x))

# %% mistake: wrong-activation
# - self.first(x).relu()
# + F.leaky_relu(self.first(x))

# %% mistake: wrong-activation
# - self.first(x).relu()
# + F.gelu(self.first(x))

# %% mistake: activation-misplaced
# The ReLU is in the wrong place: it belongs after the first layer.
# - self.first(x).relu()
# + self.first(x)
# - return self.second(h)
# + return self.second(h).relu()

# %% mistake: activation-misplaced
# - self.first(x).relu()
# + self.first(x.relu())

# %% mistake: output-activation
# The scores go through a softmax or an activation. They should be raw.
# - return self.second(h)
# + return self.second(h).softmax(1)

# %% mistake: output-activation
# - return self.second(h)
# + return self.second(h).log_softmax(1)

# %% mistake: output-activation
# - return self.second(h)
# + return self.second(h).relu()

# %% mistake: output-activation
# - return self.second(h)
# + return self.second(h).sigmoid()

# %% mistake: output-activation
# - return self.second(h)
# + return self.second(h).argmax(1)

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
# - self.first(x).relu()
# + self.first(F.dropout(x, self.rate, self.training)).relu()

# %% mistake: dropout-on-scores
# Dropout acts on the scores. It belongs on the hidden layer alone.
# - return self.second(h)
# + return F.dropout(self.second(h), self.rate, self.training)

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
# - nn.Linear(hidden, num_classes)
# + lambda h, *_: h

# %% mistake: second-layer-unused
# forward returns the hidden layer; the second layer is never applied.
# - return self.second(h)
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
# - self.first(x).relu()
# + self.first(x).relu().detach()

# %% mistake: gradient-detached
# - return self.second(h)
# + return self.second(h).detach()


# %% mistake: squeezed
# An axis of length one is squeezed away. The scores are a matrix, also for one node.
# - return self.second(h)
# + return self.second(h).squeeze()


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

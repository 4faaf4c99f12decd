# %% mistake: bias-before-aggregation cost=0.35
# The bias is added before the aggregation, so Â rescales it. It comes last.
# - gathered =
# + messages = messages + self.bias
# + gathered =
# - gathered + self.bias
# + gathered

# %% mistake: activation cost=0.25
# An activation is applied. It belongs between layers, not inside this one.
# - return out
# + out = out.relu()
# + return out
# %% mistake: activation
# - return out
# + out = out.tanh()
# + return out
# %% mistake: activation
# - return out
# + out = out.sigmoid()
# + return out
# %% mistake: activation
# - gathered + self.bias
# + gathered.relu() + self.bias
# %% mistake: activation
# - return out
# + out = nn.functional.leaky_relu(out)
# + return out
# %% mistake: activation
# - return out
# + out = nn.functional.elu(out)
# + return out
# %% mistake: activation
# - return out
# + out = out.softmax(1)
# + return out
# %% mistake: activation
# - return out
# + out = out.log_softmax(1)
# + return out
# %% mistake: activation
# - gathered =
# + messages = messages.relu()
# + gathered =

# %% mistake: no-bias cost=0.3
# The layer has no bias of shape (d_out,).
# - nn.Parameter(torch.zeros(d_out))
# + 0
# %% mistake: no-bias
# - nn.Parameter(torch.zeros(d_out))
# + nn.Parameter(torch.zeros(1))

# %% mistake: two-biases cost=0.2
# The layer has two biases. nn.Linear brings its own, unless told otherwise.
# - self.bias =
# + self.spare = nn.Parameter(torch.ones(d_out))
# + self.bias =
# - gathered =
# + messages = messages + self.spare
# + gathered =
# %% mistake: two-biases
# - self.bias =
# + self.spare = nn.Parameter(torch.ones(d_out))
# + self.bias =
# - return out
# + out = out + self.spare
# + return out
# %% mistake: two-biases
# - self.bias =
# + self.spare = nn.Parameter(torch.ones(d_out))
# + self.bias =

# %% mistake: not-registered cost=0.35
# The weight or the bias is not a learnable nn.Parameter, so an optimiser never sees it.
# - nn.Parameter(initial)
# + initial.requires_grad_()
# %% mistake: not-registered
# - nn.Parameter(torch.zeros(d_out))
# + torch.zeros(d_out, requires_grad=True)

# %% mistake: normalised-again cost=0.35
# A_hat is normalised again, but it arrives ready to use.
# - messages =
# + A_hat = A_hat / A_hat.sum(1, keepdim=True)
# + messages =
# %% mistake: normalised-again
# - messages =
# + A_hat = A_hat / torch.outer(A_hat.sum(1), A_hat.sum(1)).sqrt()
# + messages =
# %% mistake: normalised-again
# - messages =
# + A_hat = A_hat + torch.eye(len(x))
# + A_hat = A_hat / torch.outer(A_hat.sum(1), A_hat.sum(1)).sqrt()
# + messages =
# %% mistake: normalised-again
# - messages =
# + A_hat = A_hat / len(x)
# + messages =

# %% mistake: bias-unused cost=0.25
# The bias exists, but forward never adds it.
# - gathered + self.bias
# + gathered

# %% mistake: own-row-added cost=0.35
# A node's own row is added once more, but A_hat already has the self-loops.
# - messages =
# + A_hat = A_hat + torch.eye(len(x))
# + messages =

# %% mistake: no-aggregation cost=0.8
# A_hat is never used, so this is an ordinary linear layer.
# - A_hat @ messages
# + messages

# %% mistake: init-not-called cost=0.25
# nn.Module's own __init__ has to run before parameters are set.
# - super().__init__()
# + pass
# %% mistake: init-not-called
# - super().__init__()
# + self.linear = nn.Linear(d_in, d_out)

# %% mistake: weight-shape-flipped cost=0.25
# The weight's shape does not fit the way forward multiplies by it.
# - torch.empty(d_in, d_out)
# + torch.empty(d_out, d_in)
# %% mistake: weight-shape-flipped
# - torch.empty(d_in, d_out)
# + torch.empty(d_out, d_in)
# - x @ self.weight
# + (A_hat @ x) @ self.weight

# %% mistake: gradient-detached cost=0.4
# The values are right, but .detach(), .data, no_grad or NumPy cuts a gradient off.
# - return out
# + out = out.detach()
# + return out
# %% mistake: gradient-detached
# - x @ self.weight
# + x @ (self.weight.detach())
# %% mistake: gradient-detached
# - gathered + self.bias
# + gathered + (self.bias.detach())
# %% mistake: gradient-detached
# - messages =
# + x = x.detach()
# + messages =
# %% mistake: gradient-detached
# - gathered =
# + messages = messages.detach()
# + gathered =
# %% mistake: gradient-detached
# - x @ self.weight
# + x @ (self.weight.data)
# - gathered + self.bias
# + gathered + (self.bias.data)

# %% mistake: bias-twice cost=0.25
# The bias is added twice.
# - return out
# + out = out + self.bias
# + return out
# %% mistake: bias-twice
# - gathered =
# + messages = messages + self.bias
# + gathered =

# %% mistake: bias-not-added cost=0.25
# The bias is subtracted or multiplied, where it should be added.
# - gathered + self.bias
# + gathered - self.bias
# %% mistake: bias-not-added
# - gathered + self.bias
# + gathered * self.bias

# %% mistake: aggregated-twice cost=0.4
# A_hat is applied twice. One layer reaches one hop.
# - gathered =
# + messages = A_hat.mm(messages)
# + gathered =

# %% mistake: two-weights cost=0.4
# The layer has a second weight matrix. A GCN treats a node like its neighbours, with one.
# - self.bias =
# + self.own = nn.Linear(d_in, d_out, bias=False)
# + self.bias =
# - return out
# + out = out + self.own(x)
# + return out
# %% mistake: two-weights
# - self.bias =
# + self.own = nn.Linear(d_in, d_out, bias=False)
# + self.bias =

# %% mistake: weight-not-kept cost=0.6
# The layer keeps no weight of the right shape. Make it once, in __init__, as an attribute.
# - nn.Parameter(initial)
# + d_in, d_out
# - x @ self.weight
# + x @ torch.randn(self.weight)
# %% mistake: weight-not-kept
# - nn.Parameter(initial)
# + d_in, d_out
# - x @ self.weight
# + x @ torch.randn(self.weight)
# - nn.Parameter(torch.zeros(d_out))
# + 0

# %% mistake: bias-shape cost=0.25
# The bias has the wrong size: there is one number per output feature.
# - torch.zeros(d_out)
# + torch.zeros(d_in)

# %% mistake: weights-of-a-hat-dropped cost=0.5
# Only the pattern of A_hat is used, not its values.
# - messages =
# + A_hat = (A_hat > 0).float()
# + messages =

# %% mistake: elementwise-product cost=0.5
# `*` multiplies entry by entry. Both products here are matrix products.
# - A_hat @ messages
# + A_hat * messages
# %% mistake: elementwise-product
# - x @ self.weight
# + (A_hat * x) @ self.weight
# - A_hat @ messages
# + messages
# %% mistake: elementwise-product
# - x @ self.weight
# + x * self.weight

# %% mistake: product-order cost=0.5
# The factors are in the wrong order: A_hat acts on the rows of x, and W on its columns.
# - A_hat @ messages
# + messages @ A_hat
# %% mistake: product-order
# - x @ self.weight
# + A_hat @ self.weight @ x
# - A_hat @ messages
# + messages
# %% mistake: product-order
# - x @ self.weight
# + self.weight @ x

# %% mistake: module-for-matrix cost=0.3
# An nn.Linear is called, as `self.linear(x)`, and an nn.Parameter is multiplied with `@`.
# - nn.Parameter(initial)
# + nn.Linear(d_in, d_out, bias=False)
# %% mistake: module-for-matrix
# - x @ self.weight
# + self.weight(x)

# %% mistake: parameter-from-sizes cost=0.25
# nn.Parameter wraps a tensor. Make one of the right shape first.
# - nn.Parameter(initial)
# + nn.Parameter(d_in, d_out)

# %% mistake: output-transposed cost=0.25
# The output is transposed: it should have one row per node.
# - return out
# + out = out.T
# + return out

# %% mistake: squeezed cost=0.1
# An axis of length 1 is squeezed away. The output is (n, d_out), also where one of them is 1.
# - return out
# + out = out.squeeze()
# + return out
# %% mistake: squeezed
# - return out
# + out = out.squeeze(-1)
# + return out

# %% mistake: dropout cost=0.3
# The output is random, as with dropout. That belongs between layers, not inside this one.
# - messages =
# + x = nn.functional.dropout(x)
# + messages =
# %% mistake: dropout
# - messages =
# + x = nn.functional.dropout(x, 0.5, self.training)
# + messages =

# %% mistake: weight-made-in-forward cost=0.6
# forward makes a new weight each time, so nothing can be learnt. Make it once, in __init__.
# - messages =
# + self.weight = nn.Parameter(torch.ones_like(self.weight))
# + messages =

# %% mistake: graph-cached cost=0.3
# The first A_hat is kept and used again, but each call may bring another graph.
# - messages =
# + A_hat = vars(self).setdefault("first", A_hat)
# + messages =
# %% mistake: graph-cached
# - messages =
# + A_hat = vars(self).setdefault(f"for {len(x)} nodes", A_hat)
# + messages =


# %% right: linear-after-aggregation
from torch import nn


class GCNLayer(nn.Module):
    def __init__(self, d_in, d_out):
        super().__init__()
        self.linear = nn.Linear(d_in, d_out)

    def forward(self, x, A_hat):
        return self.linear(A_hat @ x)


# %% right: linear-and-row-bias
import torch
from torch import nn


class GCNLayer(nn.Module):
    def __init__(self, inputs, outputs):
        super().__init__()
        self.b = nn.Parameter(torch.zeros(1, outputs))
        self.project = nn.Linear(inputs, outputs, bias=False)

    def forward(self, features, adjacency):
        return torch.addmm(self.b, adjacency, self.project(features))


# %% right: edge-list-float64
import torch


class GCNLayer(torch.nn.Module):
    def __init__(self, d_in, d_out):
        super().__init__()
        self.theta = torch.nn.Parameter(torch.randn(d_out, d_in, dtype=torch.float64))
        self.shift = torch.nn.Parameter(torch.zeros(d_out, dtype=torch.float64))

    def forward(self, x, A_hat):
        receiver, sender = A_hat.nonzero().T
        z = torch.einsum("ni,oi->no", x.double(), self.theta)
        messages = A_hat[receiver, sender, None] * z[sender]
        return torch.zeros_like(z).index_add(0, receiver, messages) + self.shift


# %% right: float64-throughout
import torch


class GCNLayer(torch.nn.Module):
    def __init__(self, d_in, d_out):
        super().__init__()
        self.linear = torch.nn.Linear(d_in, d_out, bias=False, dtype=torch.float64)
        self.b = torch.nn.Parameter(torch.zeros(d_out, dtype=torch.float64))

    def forward(self, x, A_hat):
        return torch.einsum("vu,uo->vo", A_hat, self.linear(x)) + self.b

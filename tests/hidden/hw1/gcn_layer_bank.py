# %% mistake: bias-before-aggregation
# The bias is added before the aggregation, so Â rescales it. It comes last.
# - return A_hat @ (x @ self.weight) + self.bias
# + return A_hat @ (x @ self.weight + self.bias)

# %% mistake: no-bias
# The layer has no bias of shape (d_out,).
# - nn.Parameter(torch.zeros(d_out))
# + 0

# %% mistake: no-bias
# - nn.Parameter(torch.zeros(d_out))
# + nn.Parameter(torch.zeros(1))

# %% mistake: bias-unused
# The bias exists, but forward never adds it.
# - return A_hat @ (x @ self.weight) + self.bias
# + return A_hat @ (x @ self.weight)

# %% mistake: bias-twice
# The bias is added twice.
# - return A_hat @ (x @ self.weight) + self.bias
# + return A_hat @ (x @ self.weight) + 2 * self.bias

# %% mistake: bias-twice
# - return A_hat @ (x @ self.weight) + self.bias
# + return A_hat @ (x @ self.weight + self.bias) + self.bias

# %% mistake: bias-not-added
# The bias is subtracted or multiplied, where it should be added.
# - return A_hat @ (x @ self.weight) + self.bias
# + return A_hat @ (x @ self.weight) - self.bias

# %% mistake: bias-not-added
# - return A_hat @ (x @ self.weight) + self.bias
# + return A_hat @ (x @ self.weight) * self.bias

# %% mistake: two-biases
# The layer has two biases. nn.Linear brings its own, unless told otherwise.
# - self.bias =
# + self.spare = nn.Parameter(torch.zeros(d_out)); self.bias =

# %% mistake: two-weights
# The layer has a second weight matrix. A GCN treats a node like its neighbours, with one.
# - self.bias =
# + self.own = nn.Linear(d_in, d_out, bias=False); self.bias =

# %% mistake: weight-not-registered
# The weight is not a learnable nn.Parameter, so an optimiser never sees it.
# - nn.Parameter(nn.init.xavier_uniform_(torch.empty(d_in, d_out)))
# + torch.randn(d_in, d_out, requires_grad=True)

# %% mistake: bias-not-registered
# The bias is not a learnable nn.Parameter, so an optimiser never sees it.
# - nn.Parameter(torch.zeros(d_out))
# + torch.zeros(d_out, requires_grad=True)

# %% mistake: weight-not-kept
# The layer keeps no weight of the right shape. Make it once, in __init__, as an attribute.
# - nn.Parameter(nn.init.xavier_uniform_(torch.empty(d_in, d_out)))
# + (d_in, d_out)
# - x @ self.weight
# + x @ torch.randn(self.weight)

# %% mistake: weight-shape-flipped
# The weight's shape does not fit the way forward multiplies by it.
# - torch.empty(d_in, d_out)
# + torch.empty(d_out, d_in)

# %% mistake: bias-shape
# The bias has the wrong size: there is one number per output feature.
# - torch.zeros(d_out)
# + torch.zeros(d_in)

# %% mistake: init-not-called
# nn.Module's own __init__ has to run before parameters are set.
# - super().__init__()
# + pass

# %% mistake: activation
# An activation is applied. It belongs between layers, not inside this one.
# - return A_hat @ (x @ self.weight) + self.bias
# + return torch.relu(A_hat @ (x @ self.weight) + self.bias)

# %% mistake: activation
# - return A_hat @ (x @ self.weight) + self.bias
# + return torch.tanh(A_hat @ (x @ self.weight) + self.bias)

# %% mistake: activation
# - return A_hat @ (x @ self.weight) + self.bias
# + return torch.sigmoid(A_hat @ (x @ self.weight) + self.bias)

# %% mistake: activation
# - return A_hat @ (x @ self.weight) + self.bias
# + return torch.relu(A_hat @ (x @ self.weight)) + self.bias

# %% mistake: activation
# - return A_hat @ (x @ self.weight) + self.bias
# + return nn.functional.leaky_relu(A_hat @ (x @ self.weight) + self.bias)

# %% mistake: activation
# - return A_hat @ (x @ self.weight) + self.bias
# + return nn.functional.elu(A_hat @ (x @ self.weight) + self.bias)

# %% mistake: activation
# - return A_hat @ (x @ self.weight) + self.bias
# + return (A_hat @ (x @ self.weight) + self.bias).softmax(1)

# %% mistake: activation
# - return A_hat @ (x @ self.weight) + self.bias
# + return (A_hat @ (x @ self.weight) + self.bias).log_softmax(1)

# %% mistake: activation
# - return A_hat @ (x @ self.weight) + self.bias
# + return A_hat @ torch.relu(x @ self.weight) + self.bias

# %% mistake: no-aggregation
# A_hat is never used, so this is an ordinary linear layer.
# - return A_hat @ (x @ self.weight) + self.bias
# + return x @ self.weight + self.bias

# %% mistake: aggregated-twice
# A_hat is applied twice. One layer reaches one hop.
# - return A_hat @ (x @ self.weight) + self.bias
# + return A_hat @ (A_hat @ (x @ self.weight)) + self.bias

# %% mistake: own-row-added
# A node's own row is added once more, but A_hat already has the self-loops.
# - return A_hat @ (x @ self.weight) + self.bias
# + return (A_hat + torch.eye(len(x))) @ (x @ self.weight) + self.bias

# %% mistake: normalised-again
# A_hat is normalised again, but it arrives ready to use.
# - return A_hat @ (x @ self.weight) + self.bias
# + return A_hat / A_hat.sum(1, keepdim=True) @ (x @ self.weight) + self.bias

# %% mistake: normalised-again
# - return A_hat @ (x @ self.weight) + self.bias
# + return A_hat / torch.outer(A_hat.sum(1), A_hat.sum(1)).sqrt() @ (x @ self.weight) + self.bias

# %% mistake: normalised-again
# - return A_hat @ (x @ self.weight) + self.bias
# + return (A_hat + torch.eye(len(x))) / torch.outer(A_hat.sum(1) + 1, A_hat.sum(1) + 1).sqrt() @ (x @ self.weight) + self.bias

# %% mistake: normalised-again
# - return A_hat @ (x @ self.weight) + self.bias
# + return A_hat @ (x @ self.weight) / len(x) + self.bias

# %% mistake: weights-of-a-hat-dropped
# Only the pattern of A_hat is used, not its values.
# - return A_hat @ (x @ self.weight) + self.bias
# + return (A_hat > 0).float() @ (x @ self.weight) + self.bias

# %% mistake: elementwise-product
# `*` multiplies entry by entry. Both products here are matrix products.
# - return A_hat @ (x @ self.weight) + self.bias
# + return A_hat * (x @ self.weight) + self.bias

# %% mistake: elementwise-product
# - return A_hat @ (x @ self.weight) + self.bias
# + return (A_hat * x) @ self.weight + self.bias

# %% mistake: elementwise-product
# - return A_hat @ (x @ self.weight) + self.bias
# + return A_hat @ (x * self.weight) + self.bias

# %% mistake: product-order
# The factors are in the wrong order: A_hat acts on the rows of x, and W on its columns.
# - return A_hat @ (x @ self.weight) + self.bias
# + return x @ self.weight @ A_hat + self.bias

# %% mistake: product-order
# - return A_hat @ (x @ self.weight) + self.bias
# + return A_hat @ self.weight @ x + self.bias

# %% mistake: output-transposed
# The output is transposed: it should have one row per node.
# - return A_hat @ (x @ self.weight) + self.bias
# + return (A_hat @ (x @ self.weight) + self.bias).T

# %% mistake: gradient-detached
# The values are right, but .detach(), .data, no_grad or NumPy cuts a gradient off.
# - return A_hat @ (x @ self.weight) + self.bias
# + return (A_hat @ (x @ self.weight) + self.bias).detach()

# %% mistake: gradient-detached
# - return A_hat @ (x @ self.weight) + self.bias
# + return A_hat @ (x @ self.weight.detach()) + self.bias

# %% mistake: gradient-detached
# - return A_hat @ (x @ self.weight) + self.bias
# + return A_hat @ (x @ self.weight) + self.bias.detach()

# %% mistake: gradient-detached
# - return A_hat @ (x @ self.weight) + self.bias
# + return A_hat @ (x.detach() @ self.weight) + self.bias

# %% mistake: gradient-detached
# - return A_hat @ (x @ self.weight) + self.bias
# + return A_hat @ (x @ self.weight).detach() + self.bias

# %% mistake: gradient-detached
# - return A_hat @ (x @ self.weight) + self.bias
# + return A_hat @ (x @ self.weight.data) + self.bias.data

# %% mistake: squeezed
# An axis of length 1 is squeezed away. The output is (n, d_out), also where one of them is 1.
# - return A_hat @ (x @ self.weight) + self.bias
# + return (A_hat @ (x @ self.weight) + self.bias).squeeze()

# %% mistake: squeezed
# - return A_hat @ (x @ self.weight) + self.bias
# + return (A_hat @ (x @ self.weight) + self.bias).squeeze(-1)

# %% mistake: dropout
# The output is random, as with dropout. That belongs between layers, not inside this one.
# - return A_hat @ (x @ self.weight) + self.bias
# + return A_hat @ (nn.functional.dropout(x) @ self.weight) + self.bias

# %% mistake: weight-made-in-forward
# forward makes a new weight each time, so nothing can be learnt. Make it once, in __init__.
# - return A_hat @
# + self.weight = nn.Parameter(torch.ones_like(self.weight)); return A_hat @

# %% mistake: graph-cached
# The first A_hat is kept and used again, but each call may bring another graph.
# - return A_hat @
# + return vars(self).setdefault("first", A_hat) @

# %% mistake: graph-cached
# - return A_hat @ (x @ self.weight) + self.bias
# + return vars(self).setdefault("first", A_hat) @ x @ self.weight + self.bias

# %% mistake: graph-cached
# - return A_hat @
# + return vars(self).setdefault(f"for {len(x)} nodes", A_hat) @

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

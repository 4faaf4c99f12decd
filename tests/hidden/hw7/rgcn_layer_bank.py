import torch
from torch import nn
from torch.nn import functional as F


class Given(nn.Module):
    def __init__(self, d_in, d_out, num_relations):
        super().__init__()
        self.weight = nn.Parameter(torch.randn(num_relations, d_in, d_out))
        self.root = nn.Parameter(torch.randn(d_in, d_out))
        self.bias = nn.Parameter(torch.zeros(d_out))


# %% mistake: sum-for-mean cost=0.35
# A relation's messages are added up, not averaged.
# - total / count.clamp(min=1)[:, None]
# + total

# %% mistake: one-mean-over-all-relations cost=0.35
# Messages are divided by the node's whole in-degree. Each relation has a mean of its own.
# - target.bincount
# + receivers.bincount

# %% mistake: direction-reversed cost=0.3
# Messages flow from row 1 to row 0. Row 0 sends.
# - senders, receivers =
# + receivers, senders =

# %% mistake: no-root cost=0.35
# The node's own features are left out.
# - x @ self.root
# + 0 * x @ self.root

# %% mistake: no-bias cost=0.2
# The bias is not added.
# - out + self.bias
# + out

# %% mistake: empty-mean-is-nan cost=0.3
# A node without edges of some relation divides 0 by 0.
# - .clamp(min=1)
# +

# %% mistake: activation-inside cost=0.2
# The layer ends in a ReLU. Activations belong to the model around it.
# - return biased
# + return biased.relu()

# %% mistake: messages-overwritten cost=0.35
# `total[target] += ...` keeps one message for each node. index_add keeps all.
# - .index_add(0, target, x[source])
# + .index_put((target,), x[source])

# %% mistake: counted-at-the-sender cost=0.3
# The mean divides by the edges that leave a node. It should count those that arrive.
# - target.bincount
# + source.bincount

# %% mistake: counted-at-the-sender
# - x[source])
# + x[source] / source.bincount()[source, None])
# - total / count.clamp(min=1)[:, None]
# + total

# %% mistake: one-weight-for-all cost=0.6
# Every relation uses the same matrix.
# - self.weight[relation]
# + self.weight[0]

# %% mistake: bias-per-relation cost=0.2
# The bias is added once for each relation. Add it once.
# - out = out + mean
# + out = out + (relation > 0) * self.bias + mean

# %% mistake: root-per-relation cost=0.25
# The node's own term is added once for each relation. Add it once.
# - x @ self.root
# + len(self.weight) * x @ self.root

# %% mistake: count-plus-one cost=0.25
# One is added to every count. Only a count of 0 needs a guard.
# - count.clamp(min=1)
# + (count + 1)

# %% mistake: relations-averaged cost=0.3
# The relations' terms are averaged. They should be added up.
# - mean @
# + mean / len(self.weight) @

# %% mistake: only-last-relation-kept cost=0.45
# Each relation's term replaces the one before it.
# - out = out +
# + out = x @ self.root +

# %% mistake: last-relation-skipped cost=0.25
# The loop stops one relation early.
# - range(len(self.weight))
# + range(len(self.weight) - 1)

# %% mistake: last-relation-skipped
# - range(len(self.weight))
# + range(max(edge_type.tolist(), default=0))

# %% mistake: relations-renumbered cost=0.2
# The relations that occur are numbered afresh, so after one without edges the others get the wrong matrices.
# - = edge_index
# + = edge_index
# + edge_type = edge_type.unique(return_inverse=True)[1]

# %% mistake: relations-counted-from-the-edges cost=0.2
# The loop runs up to the number of relations that occur, which misses some if one has no edges.
# - range(len(self.weight))
# + range(len(edge_type.unique()))

# %% mistake: breaks-without-edges cost=0.1
# The layer fails on a graph without edges, where edge_type has no maximum.
# - range(len(self.weight))
# + range(int(edge_type.max()) + 1)

# %% mistake: last-node-lost cost=0.25
# The counts end at the last node that receives a message. Give them the length n.
# - minlength=len(x)
# +

# %% mistake: own-features-sent cost=0.5
# Each edge carries the receiver's features, not the sender's.
# - x[source]
# + x[target]

# %% mistake: divided-by-relation-size cost=0.35
# Messages are divided by the relation's number of edges in the whole graph, not at this node.
# - mean = total
# + count = torch.full_like(count, len(target))
# + mean = total

# %% mistake: types-ignored cost=0.7
# Every relation's matrix is applied to all edges, whatever their type.
# - edge_type == relation
# + edge_type >= 0

# %% mistake: reverse-edges-added cost=0.3
# Each edge also carries a message backwards.
# - total = torch
# + source, target = torch.cat([source, target]), torch.cat([target, source])
# + total = torch

# %% mistake: self-loops-added cost=0.3
# The node is counted in each relation's mean. It has a matrix of its own instead.
# - total = torch
# + source, target = (torch.cat([end, torch.arange(len(x))]) for end in (source, target))
# + total = torch

# %% mistake: loops-dropped cost=0.15
# An edge from a node to itself is skipped. It counts like any other.
# - edge_type == relation
# + (edge_type == relation) & (senders != receivers)

# %% mistake: messages-detached cost=0.3
# No gradient flows back through the messages to x.
# - mean = total
# + mean = total.detach()


# %% right: per-edge
class RGCNLayer(Given):
    def forward(self, x, edge_index, edge_type):
        j, i = edge_index
        _, group, size = (i * len(self.weight) + edge_type).unique(
            return_inverse=True, return_counts=True
        )
        messages = torch.bmm(x[j].unsqueeze(1), self.weight[edge_type]).squeeze(1)
        return torch.addmm(self.bias, x, self.root).index_add(0, i, messages / size[group, None])


# %% right: dense
class RGCNLayer(Given):
    def forward(self, h, edges, kinds):
        A = torch.zeros(len(self.weight), len(h), len(h))
        A[kinds, edges[1], edges[0]] = 1
        A /= A.sum(2, keepdim=True) + 1e-9
        return torch.einsum("rnd,rdo->no", A @ h, self.weight) + h @ self.root + self.bias


# %% right: lists
class RGCNLayer(Given):
    def forward(self, x, edge_index, edge_type):
        heard = {}
        for (j, i), r in zip(edge_index.T.tolist(), edge_type.tolist(), strict=True):
            heard.setdefault((i, r), []).append(j)
        rows = list(F.linear(x, self.root.T, self.bias))
        for (i, r), senders in heard.items():
            rows[i] = rows[i] + x[senders].mean(0) @ self.weight[r]
        return torch.stack(rows)

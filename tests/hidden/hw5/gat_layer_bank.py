import torch
from torch import nn
from torch.nn import functional as F
from torch_geometric.nn import MessagePassing
from torch_geometric.utils import add_self_loops, degree, scatter, softmax, to_undirected

# %% mistake: channels-not-summed
# Every channel gets an attention weight of its own. A score is a dot product: one number per edge and head.
# - (z * self.a_send).sum(dim=-1)
# + z * self.a_send
# - (z * self.a_recv).sum(dim=-1)
# + z * self.a_recv
# - alpha.unsqueeze(-1)
# + alpha

# %% mistake: channels-averaged
# The products are averaged over the channels. A dot product adds them up.
# - self.a_send).sum(
# + self.a_send).mean(
# - self.a_recv).sum(
# + self.a_recv).mean(

# %% mistake: dropout-in-evaluation
# Dropout stays on in evaluation mode. Whatever drops the weights has to know which mode the layer is in.
# - self.dropout, self.training)
# + self.dropout)

# %% mistake: dropout-in-evaluation
# - self.dropout, self.training)
# + self.dropout, not self.training)

# %% mistake: last-node-lost
# The number of nodes is taken from the edges, so the layer goes wrong when the last node has no incoming edge.
# - edge_index, num_nodes=n)
# + edge_index)

# %% mistake: last-node-lost
# - edge_index, num_nodes=n)
# + edge_index)
# - self.propagate(looped, z=z, alpha=alpha)
# + scatter(self.message(z[senders], alpha), receivers)

# %% mistake: last-node-lost
# - edge_index, num_nodes=n)
# + edge_index, num_nodes=int(edge_index[1].max()) + 1)
# - self.propagate(looped, z=z, alpha=alpha)
# + scatter(self.message(z[senders], alpha), receivers)

# %% mistake: own-features-ignored
# A node's own features never reach its output. Which edge should carry them?
# - add_self_loops(edge_index, num_nodes=n)
# + edge_index, None

# %% mistake: self-loops-twice
# Each node attends to itself twice.
# - add_self_loops(edge_index,
# + add_self_loops(add_self_loops(edge_index, num_nodes=n)[0],

# %% mistake: neighbours-ignored
# The neighbours' features never reach the output. Check whose row an edge carries: _i is the receiver, _j the sender.
# - self.propagate(looped, z=z, alpha=alpha)
# + z

# %% mistake: softmax-by-sender
# The softmax runs over the edges that leave a node, not over those that arrive.
# - softmax(scores, receivers,
# + softmax(scores, senders,

# %% mistake: softmax-over-all-edges
# The softmax runs over all edges of the graph. Each receiver needs one of its own.
# - softmax(scores, receivers, num_nodes=n)
# + scores.softmax(0)

# %% mistake: softmax-over-heads
# The softmax runs across the heads of one edge, not across the edges of one receiver.
# - softmax(scores, receivers, num_nodes=n)
# + scores.softmax(1)

# %% mistake: no-softmax
# The raw scores are used as weights.
# - softmax(scores, receivers, num_nodes=n)
# + scores

# %% mistake: softmax-overflows
# The softmax breaks on large scores: exp overflows, or all of a node's terms round to 0. Each receiver needs a shift of its own.
# - softmax(scores, receivers, num_nodes=n)
# + scores.exp() / scatter(scores.exp(), receivers)[receivers]

# %% mistake: softmax-overflows
# - softmax(scores, receivers, num_nodes=n)
# + (scores - scores.max()).exp() / scatter((scores - scores.max()).exp(), receivers)[receivers]

# %% mistake: attention-unused
# All of a node's edges count the same: either the weights are not used, or the scores do not depend on the sender.
# - softmax(scores, receivers,
# + softmax(scores * 0, receivers,

# %% mistake: attention-unused
# - alpha.unsqueeze(-1) * z_j
# + z_j

# %% mistake: wrong-slope
# LeakyReLU has torch's default slope, not the one in the docstring.
# - , 0.2)
# + )

# %% mistake: relu-scores
# Negative scores are cut to zero. LeakyReLU only shrinks them.
# - , 0.2)
# + , 0.0)

# %% mistake: no-leaky-relu
# No LeakyReLU acts on the scores before the softmax, so the receiver's term cancels.
# - , 0.2)
# + , 1.0)

# %% mistake: receiver-has-no-say
# The receiver has no effect on its weights. Both ends' terms have to meet inside one LeakyReLU: outside it, the softmax cancels the receiver's.
# - F.leaky_relu(as_sender[senders] + as_receiver[receivers], 0.2)
# + F.leaky_relu(as_sender[senders], 0.2) + F.leaky_relu(as_receiver[receivers], 0.2)

# %% mistake: receiver-has-no-say
# -  + as_receiver[receivers]
# +

# %% mistake: receiver-has-no-say
# - as_receiver[receivers]
# + as_receiver[senders]

# %% mistake: one-attention-vector
# Sender and receiver are scored with the same vector. Each end has its own.
# - z * self.a_recv
# + z * self.a_send

# %% mistake: one-attention-vector
# - self.a_recv = nn.Parameter(nn.init.xavier_uniform_(torch.empty(heads, d_out)))
# + self.a_recv = self.a_send

# %% mistake: mean-of-weighted-messages
# The weighted messages are averaged. The weights already add up to 1.
# - aggr="add"
# + aggr="mean"

# %% mistake: edges-reversed
# Messages travel against the edges: row 0 sends and row 1 receives.
# - add_self_loops(edge_index,
# + add_self_loops(edge_index.flip(0),

# %% mistake: edges-made-two-way
# Every edge is used in both directions, but an edge need not have its reverse.
# - add_self_loops(edge_index,
# + add_self_loops(to_undirected(edge_index),

# %% mistake: heads-merged
# The heads are averaged or added up. They should stand side by side.
# - torch.zeros(heads * d_out)
# + torch.zeros(d_out)
# - out.flatten(1)
# + out.mean(1)

# %% mistake: heads-interleaved
# The heads' channels are interleaved in the output. Head 0 should fill the first d_out columns.
# - out.flatten(1)
# + out.transpose(1, 2).flatten(1)

# %% mistake: no-bias
# No bias is added.
# - self.bias = nn.Parameter(torch.zeros(heads * d_out))
# + self.bias = 0

# %% mistake: no-bias
# - out.flatten(1) + self.bias
# + out.flatten(1)

# %% mistake: projection-has-a-bias
# The projection has a bias of its own, which enters the scores. The only bias is added last.
# - , bias=False
# +

# %% mistake: projection-has-a-bias
# - , bias=False
# +
# - self.bias = nn.Parameter(torch.zeros(heads * d_out))
# + self.bias = 0

# %% mistake: not-learnable
# The attention vectors, the weight or the bias are plain tensors, which no optimiser will see. What makes a tensor a parameter?
# - self.a_send = nn.Parameter(
# + self.a_send = (

# %% mistake: activation-inside
# The layer ends in an activation. That belongs to the model around it.
# - out.flatten(1) + self.bias
# + F.elu(out.flatten(1) + self.bias)

# %% mistake: activation-inside
# - out.flatten(1) + self.bias
# + F.relu(out.flatten(1) + self.bias)

# %% mistake: attention-detached
# The values are right, but no gradient flows through the attention weights, so they cannot be learnt.
# - alpha=alpha)
# + alpha=alpha.detach())

# %% mistake: no-dropout
# Nothing is dropped in training mode.
# - self.dropout, self.training)
# + self.dropout, False)

# %% mistake: dropout-before-softmax
# Dropout acts before the softmax, where a score of 0 is still a weight above 0.
# - softmax(scores,
# + softmax(F.dropout(scores, self.dropout, self.training),
# - alpha = F.dropout(alpha, self.dropout, self.training)
# +

# %% mistake: dropout-on-features
# Dropout acts on features, messages or outputs, not on the attention weights.
# - alpha = F.dropout(alpha, self.dropout, self.training)
# + z = F.dropout(z, self.dropout, self.training)

# %% mistake: dropout-shared-by-heads
# Whole edges are dropped, for all heads at once. Each head draws for itself.
# - F.dropout(alpha,
# + alpha * F.dropout(torch.ones(len(alpha), 1),

# %% mistake: dropout-rate
# Weights are not dropped with the probability that the constructor was given.
# - alpha, self.dropout,
# + alpha, 1 - self.dropout,

# %% mistake: dropout-rate
# - alpha, self.dropout,
# + alpha, 0.6,

# %% mistake: dropout-not-rescaled
# The weights that survive dropout are not scaled by 1 / (1 - dropout).
# - alpha = F.dropout(alpha, self.dropout, self.training)
# + alpha = alpha * (torch.rand_like(alpha) >= self.dropout * self.training)

# %% mistake: never-initialised
# A parameter is left as it was allocated, holding whatever was in that memory.
# - torch.zeros(heads * d_out)
# + torch.empty(heads * d_out)

# %% mistake: constant-start
# The weight matrix starts with all entries equal, so its channels have nothing to tell them apart.
# - d_out, bias=False)
# + d_out, bias=False); nn.init.zeros_(self.project.weight)

# %% mistake: heads-share-scores
# The heads' scores are added or averaged into one. Each head attends by itself.
# - self.a_send).sum(dim=-1)
# + self.a_send).sum(dim=(1, 2))[:, None]
# - self.a_recv).sum(dim=-1)
# + self.a_recv).sum(dim=(1, 2))[:, None]

# %% mistake: heads-share-scores
# - softmax(scores,
# + softmax(scores.mean(1, keepdim=True),

# %% mistake: heads-share-vectors
# All heads use the same attention vectors. Each head has its own pair.
# - a_send = nn.Parameter(nn.init.xavier_uniform_(torch.empty(heads,
# + a_send = nn.Parameter(nn.init.xavier_uniform_(torch.empty(1,
# - a_recv = nn.Parameter(nn.init.xavier_uniform_(torch.empty(heads,
# + a_recv = nn.Parameter(nn.init.xavier_uniform_(torch.empty(1,

# %% mistake: two-projections
# There is a second weight matrix. Senders and receivers share the one W.
# - d_out, bias=False)
# + d_out, bias=False); self.other = nn.Linear(d_in, heads * d_out, bias=False)
# - z * self.a_recv
# + self.other(x).view_as(z) * self.a_recv

# %% mistake: scores-scaled
# The scores are divided by the square root of d_out, as in a Transformer. GAT does not scale them.
# - softmax(scores,
# + softmax(scores / self.d_out**0.5,

# %% mistake: own-row-added-again
# The node's own projection is added on top. It should only arrive through the self-loop.
# - out.flatten(1)
# + (out + z).flatten(1)

# %% mistake: max-of-weighted-messages
# The largest weighted message is taken. They should be added up.
# - aggr="add"
# + aggr="max"


# %% mistake: graph-remembered
# Something from an earlier call, such as its edges or degrees, is kept and used again. One layer is used on many graphs.
# - add_self_loops(edge_index,
# + add_self_loops(vars(self).setdefault("kept", edge_index),

# %% mistake: squeezed
# With one node, the node axis is lost, as by a bare squeeze(). The output still has one row.
# - out.flatten(1) + self.bias
# + (out.flatten(1) + self.bias).squeeze()

# %% mistake: no-bias-without-edges
# On a graph without edges the bias is missing. Does a special case return too early?
# - out.flatten(1) + self.bias
# + out.flatten(1) + self.bias * (edge_index.numel() > 0)


# %% right: scores-in-message
class GATLayer(MessagePassing):
    def __init__(self, d_in, d_out, heads=1, dropout=0.0):
        super().__init__(node_dim=0)
        self.b = nn.Parameter(torch.zeros(1, heads * d_out))
        self.att = nn.Parameter(torch.randn(1, heads, 2 * d_out))
        self.W = nn.Parameter(torch.randn(d_in, heads * d_out))
        self.drop, self.shape = nn.Dropout(dropout), (heads, d_out)

    def forward(self, x, edge_index):
        edges = torch.cat([torch.arange(len(x)).repeat(2, 1), edge_index], 1)
        return self.propagate(edges, h=(x @ self.W).view(-1, *self.shape)).flatten(1) + self.b

    def message(self, h_i, h_j, index, size_i):
        e = F.leaky_relu((torch.cat([h_i, h_j], -1) * self.att).sum(-1, keepdim=True), 0.2)
        return h_j * self.drop(softmax(e, index, num_nodes=size_i))


# %% right: dense-float64
class GATLayer(nn.Module):
    def __init__(self, d_in, d_out, heads=1, dropout=0.0):
        super().__init__()
        self.left = nn.Parameter(torch.zeros(heads, d_out, 1))
        self.offset = nn.Parameter(torch.randn(heads * d_out))
        self.right = nn.Parameter(torch.zeros(heads, d_out, 1))
        self.W = nn.Parameter(torch.randn(heads, d_in, d_out))
        self.p = dropout
        self.double()

    def forward(self, x, edge_index):
        absent = ~torch.eye(len(x), dtype=torch.bool)
        absent[edge_index[1], edge_index[0]] = False
        h = x.double() @ self.W
        e = F.leaky_relu_(h @ self.left + (h @ self.right).mT, 0.2)
        weights = e.masked_fill(absent, -torch.inf).softmax(-1)
        if self.training:
            weights = weights * (torch.rand_like(weights) >= self.p) / (1 - self.p)
        return torch.cat(list(weights @ h), 1) + self.offset


# %% right: loop
class GATLayer(MessagePassing):
    def __init__(self, d_in, d_out, heads=1, dropout=0.0):
        super().__init__()
        self.lin = nn.Linear(d_in, d_out * heads, bias=False)
        self.dst = nn.Parameter(torch.randn(heads, d_out))
        self.src = nn.Parameter(torch.randn(heads, d_out))
        self.b, self.p = nn.Parameter(torch.zeros(d_out * heads)), dropout

    def forward(self, x, edge_index):
        h = self.lin(x).unflatten(1, self.src.shape)
        sent, received = (h * self.src).sum(2, True), (h * self.dst).sum(2, True)
        heard = [[node] for node in range(len(x))]
        for j, i in edge_index.T.tolist():
            heard[i].append(j)
        rows = []
        for i, group in enumerate(map(torch.tensor, heard)):
            weights = F.leaky_relu(sent[group] + received[i], 0.2).softmax(0)
            rows.append((F.dropout(weights, self.p, self.training) * h[group]).sum(0))
        return torch.stack(rows).flatten(1) + self.b

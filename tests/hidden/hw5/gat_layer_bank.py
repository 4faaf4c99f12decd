import copy

import torch
from torch import nn
from torch.nn import functional as F
from torch_geometric.nn import MessagePassing
from torch_geometric.utils import add_self_loops, scatter, softmax, to_undirected

SLOPE = float("{{ slope }}")

# %% mistake: channels-not-summed cost=0.4
# Every channel gets an attention weight of its own. A score is a dot product: one number per edge and head.
# - .sum(dim=-1, keepdim=True)
# +

# %% mistake: dropout-in-evaluation cost=0.2
# Dropout stays on in evaluation mode. Whatever drops the weights has to know which mode the layer is in.
# - self.training)
# + True)

# %% mistake: own-features-ignored cost=0.3
# There are no self-loops, so a node's own features are not among the messages that it gets.
# - add_self_loops(edge_index, num_nodes=n)
# + edge_index, None

# %% mistake: projection-has-a-bias cost=0.2
# The projection has a bias of its own, which enters the scores. The only bias is added last.
# - , bias=False
# +
# - nn.Parameter(torch.zeros(heads * d_out))
# + 0

# %% mistake: projection-has-a-bias
# - , bias=False
# +

# %% mistake: no-bias cost=0.2
# No bias is added.
# - nn.Parameter(torch.zeros(heads * d_out))
# + 0

# %% mistake: wrong-slope cost=0.2
# LeakyReLU has torch's default slope, not the one in the docstring.
# - , slope)
# + , 0.01)

# %% mistake: two-projections cost=0.3
# There is a second weight matrix. Senders and receivers share the one W.
# - self.a_send =
# + self.other = copy.deepcopy(self.project)
# + self.a_send =
# - z * self.a_recv
# + self.other(x).view_as(z) * self.a_recv

# %% mistake: softmax-by-sender cost=0.4
# The softmax runs over the edges that leave a node, not over those that arrive.
# - scores, receivers,
# + scores, senders,

# %% mistake: last-node-lost cost=0.15
# The number of nodes is taken from the edges, so the layer goes wrong when the last node has no incoming edge.
# - edge_index, num_nodes=n)
# + edge_index)

# %% mistake: activation-inside cost=0.2
# The layer ends in an activation. That belongs to the model around it.
# - return out
# + return F.elu(out)

# %% mistake: no-dropout cost=0.2
# Nothing is dropped in training mode.
# - self.training)
# + False)

# %% mistake: softmax-overflows cost=0.2
# The softmax breaks on large scores: exp overflows, or all of a node's terms round to 0. Each receiver needs a shift of its own.
# - alpha = softmax(
# + alpha = unshifted_softmax(


def unshifted_softmax(scores, groups, num_nodes):
    return scores.exp() / scatter(scores.exp(), groups)[groups]


# %% mistake: edges-reversed cost=0.3
# Messages travel against the edges: row 0 sends and row 1 receives.
# - n = len(x)
# + n = len(x)
# + edge_index = edge_index.flip(0)

# %% mistake: no-leaky-relu cost=0.3
# No LeakyReLU acts on the scores before the softmax, so the receiver's term cancels.
# - , slope)
# + , 1.0)

# %% mistake: relu-scores cost=0.25
# Negative scores are cut to zero. LeakyReLU only shrinks them.
# - , slope)
# + , 0.0)

# %% mistake: activation-inside
# - return out
# + return F.relu(out)

# %% mistake: no-bias
# - out + self.bias
# + out

# %% mistake: dropout-in-evaluation
# - self.training)
# + not self.training)

# %% mistake: last-node-lost
# - edge_index, num_nodes=n)
# + edge_index)
# - gathered.flatten(1)
# + gathered.flatten(1)[: int(receivers.max()) + 1]

# %% mistake: last-node-lost
# - n = len(x)
# + n = int(edge_index.max()) + 1

# %% mistake: last-node-lost
# - edge_index, num_nodes=n)
# + edge_index, num_nodes=int(edge_index[1].max()) + 1)
# - gathered.flatten(1)
# + gathered.flatten(1)[: int(receivers.max()) + 1]

# %% mistake: softmax-over-all-edges cost=0.55
# The softmax runs over all edges of the graph. Each receiver needs one of its own.
# - scores, receivers,
# + scores, 0 * receivers,

# %% mistake: softmax-over-heads cost=0.55
# The softmax runs across the heads of one edge, not across the edges of one receiver.
# - softmax(scores, receivers, num_nodes=n)
# + scores.softmax(1)

# %% mistake: no-softmax cost=0.6
# The raw scores are used as weights.
# - softmax(scores, receivers, num_nodes=n)
# + scores

# %% mistake: attention-unused cost=0.8
# All of a node's edges count the same: either the weights are not used, or the scores do not depend on the sender.
# - F.leaky_relu(scores
# + 0 * F.leaky_relu(scores

# %% mistake: attention-unused
# - alpha * z_j
# + z_j

# %% mistake: neighbours-ignored cost=0.8
# The neighbours' features never reach the output. Check whose row an edge carries: _i is the receiver, _j the sender.
# - z_j: torch
# + z_i: torch
# - * z_j
# + * z_i

# %% mistake: neighbours-ignored
# - self.propagate(looped, z=z, alpha=alpha)
# + z

# %% mistake: channels-averaged cost=0.25
# The products are averaged over the channels. A dot product adds them up.
# - products.sum
# + products.mean

# %% mistake: scores-scaled cost=0.2
# The scores are divided by the square root of d_out, as in a Transformer. GAT does not scale them.
# - alpha = softmax
# + scores = scores / self.d_out**0.5
# + alpha = softmax

# %% mistake: self-loops-twice cost=0.25
# Each node attends to itself twice.
# - senders, receivers =
# + looped, _ = add_self_loops(looped, None, None, n)
# + senders, receivers =

# %% mistake: receiver-has-no-say cost=0.3
# The receiver has no effect on its weights. Both ends' terms have to meet inside one LeakyReLU: outside it, the softmax cancels the receiver's.
# - + as_receiver[receivers]
# +

# %% mistake: receiver-has-no-say
# - as_receiver[receivers]
# + as_receiver[senders]

# %% mistake: one-attention-vector cost=0.35
# Sender and receiver are scored with the same vector. Each end has its own.
# - * self.a_recv
# + * self.a_send

# %% mistake: one-attention-vector
# - self.a_recv = nn.Parameter(nn.init.xavier_uniform_(torch.empty(heads, d_out)))
# + self.a_recv = self.a_send

# %% mistake: mean-of-weighted-messages cost=0.3
# The weighted messages are averaged. The weights already add up to 1.
# - "add"
# + "mean"

# %% mistake: max-of-weighted-messages cost=0.45
# The largest weighted message is taken. They should be added up.
# - "add"
# + "max"

# %% mistake: own-row-added-again cost=0.3
# The node's own projection is added on top. It should only arrive through the self-loop.
# - out = gathered
# + gathered = gathered + z
# + out = gathered

# %% mistake: edges-made-two-way cost=0.25
# Every edge is used in both directions, but an edge need not have its reverse.
# - n = len(x)
# + n = len(x)
# + edge_index = to_undirected(edge_index)

# %% mistake: heads-merged cost=0.35
# The heads are averaged or added up. They should stand side by side.
# - torch.zeros(heads * d_out)
# + torch.zeros(d_out)
# - .flatten(1)
# + .mean(1)

# %% mistake: heads-interleaved cost=0.25
# The heads' channels are interleaved in the output. Head 0 should fill the first d_out columns.
# - .flatten(1)
# + .mT.flatten(1)

# %% mistake: heads-share-scores cost=0.35
# The heads' scores are added or averaged into one. Each head attends by itself.
# - dim=-1
# + dim=(1, 2)

# %% mistake: heads-share-scores
# - alpha = softmax
# + scores = scores.mean(1, keepdim=True)
# + alpha = softmax

# %% mistake: heads-share-vectors cost=0.35
# All heads use the same attention vectors. Each head has its own pair.
# - a_send = nn.Parameter(nn.init.xavier_uniform_(torch.empty(heads,
# + a_send = nn.Parameter(nn.init.xavier_uniform_(torch.empty(1,
# - a_recv = nn.Parameter(nn.init.xavier_uniform_(torch.empty(heads,
# + a_recv = nn.Parameter(nn.init.xavier_uniform_(torch.empty(1,

# %% mistake: not-learnable cost=0.3
# The attention vectors, the weight or the bias are plain tensors, which no optimiser will see. What makes a tensor a parameter?
# - a_send = nn.Parameter(
# + a_send = (

# %% mistake: attention-detached cost=0.3
# The values are right, but no gradient flows through the attention weights, so they cannot be learnt.
# - alpha=alpha
# + alpha=alpha.detach()

# %% mistake: dropout-before-softmax cost=0.2
# Dropout acts before the softmax, where a score of 0 is still a weight above 0.
# - alpha = F.dropout(alpha, self.dropout, self.training)
# +
# - alpha = softmax
# + scores = F.dropout(scores, self.dropout, self.training)
# + alpha = softmax

# %% mistake: dropout-on-features cost=0.2
# Dropout acts on features, messages or outputs, not on the attention weights.
# - alpha = F.dropout(alpha,
# + z = F.dropout(z,

# %% mistake: dropout-shared-by-heads cost=0.15
# Whole edges are dropped, for all heads at once. Each head draws for itself.
# - F.dropout(alpha,
# + alpha * F.dropout(torch.ones(len(alpha), 1, 1),

# %% mistake: dropout-rate cost=0.2
# Weights are not dropped with the probability that the constructor was given.
# - alpha, self.dropout,
# + alpha, 1 - self.dropout,

# %% mistake: dropout-rate
# - alpha, self.dropout,
# + alpha, 0.6,

# %% mistake: dropout-not-rescaled cost=0.15
# The weights that survive dropout are not scaled by 1 / (1 - dropout).
# - gathered = self
# + alpha = alpha * (1 - self.dropout) if self.training else alpha
# + gathered = self

# %% mistake: never-initialised cost=0.2
# A parameter is left as it was allocated, holding whatever was in that memory.
# - torch.zeros(heads
# + torch.empty(heads

# %% mistake: constant-start cost=0.2
# The weight matrix starts with all entries equal, so its channels have nothing to tell them apart.
# - self.bias =
# + nn.init.zeros_(self.project.weight)
# + self.bias =

# %% mistake: graph-remembered cost=0.25
# Something from an earlier call, such as its edges or degrees, is kept and used again. One layer is used on many graphs.
# - n = len(x)
# + n = len(x)
# + edge_index = vars(self).setdefault("kept", edge_index)

# %% mistake: squeezed cost=0.1
# With one node, the node axis is lost, as by a bare squeeze(). The output still has one row.
# - return out
# + return out.squeeze()

# %% mistake: no-bias-without-edges cost=0.1
# On a graph without edges the bias is missing. Does a special case return too early?
# - + self.bias
# + + self.bias * (edge_index.numel() > 0)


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
        e = F.leaky_relu((torch.cat([h_i, h_j], -1) * self.att).sum(-1, keepdim=True), SLOPE)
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
        e = F.leaky_relu_(h @ self.left + (h @ self.right).mT, SLOPE)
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
            weights = F.leaky_relu(sent[group] + received[i], SLOPE).softmax(0)
            rows.append((F.dropout(weights, self.p, self.training) * h[group]).sum(0))
        return torch.stack(rows).flatten(1) + self.b

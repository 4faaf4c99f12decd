import numpy as np
import torch

# %% mistake: restarts-to-z cost=0.5
# The share alpha is taken from the latest z, which makes a lazy walk. Which rows does every round return to?
# - alpha * h
# + alpha * z

# %% mistake: alpha-swapped cost=0.3
# alpha and 1 - alpha have changed places. alpha is the share of h.
# - z = h
# + alpha = 1 - alpha
# + z = h

# %% mistake: edges-reversed cost=0.3
# Messages go against the edges. Row 0 of edge_index sends, and row 1 receives.
# - senders, receivers = edge_index
# + receivers, senders = edge_index

# %% mistake: weights-ignored cost=0.45
# The messages are not multiplied by the edges' weights.
# - weights * z
# + z

# %% mistake: h-sent-every-round cost=0.55
# Every round sends h, so nothing travels beyond one hop. What should the second round send?
# - z[senders]
# + h[senders]

# %% mistake: one-step-short cost=0.25
# There is one round too few.
# - range(steps)
# + range(steps - 1)

# %% mistake: one-step-more cost=0.25
# There is one round too many.
# - range(steps)
# + range(steps + 1)

# %% mistake: no-restart cost=0.6
# h is never added back, so a node forgets its own prediction.
# - + kept
# +

# %% mistake: no-restart
# - (1 - alpha) * heard + kept
# + heard

# %% mistake: sum-not-damped cost=0.3
# The neighbours' sum is not multiplied by 1 - alpha.
# - (1 - alpha) * heard
# + heard

# %% mistake: starts-at-zero cost=0.25
# z starts as zeros. It should start as h.
# - z = h
# + z = torch.zeros_like(h)

# %% mistake: restart-once cost=0.5
# h is mixed in once, after the last round. It belongs in every round.
# - z = (1 - alpha) * heard + kept
# + z = (1 - alpha) * heard + kept if _ == steps - 1 else heard

# %% mistake: sum-not-reset cost=0.35
# The sum over the edges is not started from zero in each round.
# - torch.zeros_like(h).index_add
# + z.index_add

# %% mistake: sum-not-reset
# - torch.zeros_like(h).index_add
# + (heard if _ else torch.zeros_like(h)).index_add

# %% mistake: normalised-again cost=0.3
# The weights are normalised by degree. They are to be used as they are.
# - edge_weight[:, None]
# + (edge_weight / torch.zeros(len(h)).index_add(0, receivers, edge_weight)[receivers])[:, None]

# %% mistake: normalised-again
# - edge_weight[:, None]
# + (edge_weight / receivers.bincount()[receivers])[:, None]


# %% mistake: normalised-again
# - edge_weight[:, None]
# + (edge_weight * root_scale(receivers, edge_weight, len(h))[edge_index].prod(0))[:, None]
def root_scale(receivers, weights, n):
    return torch.zeros(n).index_add(0, receivers, weights).pow(-0.5).nan_to_num(posinf=0)


# %% mistake: last-message-wins cost=0.4
# A node keeps only one of its messages: `out[receivers] += ...` writes a repeated index once. Use index_add.
# - .index_add(0, receivers, messages)
# + .index_put((receivers,), messages)

# %% mistake: activation-added cost=0.25
# A ReLU is applied. The propagation has no activation.
# - return z
# + return z.relu()

# %% mistake: activation-added
# - kept = alpha
# + heard = heard.relu()
# + kept = alpha

# %% mistake: activation-added
# - z = (1 - alpha) * heard + kept
# + z = (1 - alpha) * heard + kept
# + z = z.relu()

# %% mistake: weights-not-a-column cost=0.3
# The weights, of shape (E,), line up with the columns of the messages. They need the shape (E, 1).
# - [:, None]
# +


# %% right: dense
def appnp(h, edge_index, edge_weight, steps, alpha):
    P = torch.zeros(len(h), len(h))
    P[edge_index[1], edge_index[0]] = edge_weight
    z = h.clone()
    for _ in range(steps):
        z = torch.lerp(P @ z, h, alpha)
    return z


# %% right: sparse-series
def appnp(h, edge_index, edge_weight, steps, alpha):
    P = torch.sparse_coo_tensor(edge_index.flip(0), edge_weight.double(), (len(h), len(h)))
    term, total = h.double(), 0
    for _ in range(steps):
        total = total + alpha * term
        term = (1 - alpha) * (P @ term)
    return total + term


# %% right: recursive-loop
def appnp(h, edge_index, edge_weight, steps, alpha):
    if steps == 0:
        return h.numpy()
    before, out = appnp(h, edge_index, edge_weight, steps - 1, alpha), alpha * h.numpy()
    for j, i, w in zip(*edge_index.tolist(), edge_weight.tolist(), strict=True):
        out[i] += (1 - alpha) * w * before[j]
    return out

import torch
from torch import nn

WEIGHT = 1  # {{ non_edge_weight }}

# %% mistake: overflow cost=0.2
# For large scores a step on the way is infinite: exp overflows, or the sigmoid rounds to 0 or 1 before its logarithm. Let one function take all the steps.
# - nn.functional.logsigmoid(-far)
# + (1 - (-far).neg().sigmoid()).log()

# %% mistake: summed cost=0.3
# The terms are summed over the pairs. Each kind of pair is averaged.
# - pull.mean()
# + pull.sum()
# - push.mean()
# + push.sum()

# %% mistake: one-mean cost=0.3
# All pairs are averaged together. Edges and non-edges each have a mean of their own.
# - pull.mean()
# + pull.sum() / (len(pull) + len(push))
# - push.mean()
# + push.sum() / (len(pull) + len(push))

# %% mistake: non-edges-pulled cost=0.45
# Non-edges are scored like edges, so they are pulled together too.
# - far = scores
# + far = -scores

# %% mistake: sign-flipped cost=0.3
# This is a log-likelihood, to be maximised. The loss is its negative.
# - return loss
# + loss = -loss
# + return loss

# %% mistake: halved cost=0.2
# The two means are averaged. They are to be added.
# - return loss
# + loss = loss / 2
# + return loss

# %% mistake: sigmoid-twice cost=0.35
# The sigmoid is applied twice: a loss that takes logits applies it itself.
# - pull =
# + near, far = near.sigmoid(), far.sigmoid()
# + pull =

# %% mistake: no-gradient cost=0.35
# No gradient reaches z. item(), detach(), NumPy and a new tensor all cut the path.
# - return loss
# + loss = loss.detach()
# + return loss

# %% mistake: edges-only cost=0.6
# Non-edges play no part, so nothing pushes nodes apart.
# - push.mean()
# + 0

# %% mistake: targets-swapped cost=0.35
# Edges and non-edges have each other's targets.
# - pull =
# + near, far = -near, -far
# + pull =

# %% mistake: overflow
# - nn.functional.logsigmoid(near)
# + (-near).exp().log1p().neg()

# %% mistake: summed
# - pull.mean()
# + pull.sum()

# %% mistake: summed
# - push.mean()
# + push.sum()

# %% mistake: no-gradient
# - return loss
# + loss = loss.detach()
# + return loss
# - near =
# + z.numpy()  # raises where z needs a gradient
# + near =

# %% mistake: minus-outside cost=0.45
# The minus, or the 1 -, for non-edges stands outside the logarithm. It belongs inside.
# - edge_term =
# + push = nn.functional.logsigmoid(far)
# + edge_term =

# %% mistake: minus-outside
# - edge_term =
# + push = nn.functional.logsigmoid(far) - 1
# + edge_term =

# %% mistake: terms-subtracted cost=0.35
# One of the two terms has the wrong sign.
# - edge_term + weight
# + edge_term - weight

# %% mistake: terms-subtracted
# - loss = edge_term
# + loss = -edge_term

# %% mistake: all-against-all cost=0.45
# A matrix product scores every first node against every second. Each column is one pair.
# - (first * second).sum(dim=1)
# + (first @ second.T).flatten()

# %% mistake: wrong-axis cost=0.35
# The products are summed over the pairs, not over each pair's channels.
# - sum(dim=1)
# + sum(dim=0)

# %% mistake: wrong-axis
# - sum(dim=1)
# + sum().reshape(1)

# %% mistake: channels-not-summed cost=0.35
# A score is not the sum over channels of the products.
# - .sum(dim=1)
# +

# %% mistake: channels-not-summed
# - sum(dim=1)
# + mean(dim=1)

# %% mistake: same-count-assumed cost=0.25
# Both kinds of pair are taken to be equally many.
# - edge_term =
# + pull, push = torch.broadcast_tensors(pull, push)
# + edge_term =

# %% mistake: same-count-assumed
# - push.mean()
# + push.sum() / len(pull)

# %% mistake: one-minus-score cost=0.35
# 1 - s goes into the sigmoid. What is wanted is 1 - sigmoid(s).
# - (-far)
# + (1 - far)

# %% mistake: no-logarithm cost=0.5
# The logarithm is missing.
# - nn.functional.logsigmoid(near)
# + near.sigmoid()
# - nn.functional.logsigmoid(-far)
# + (-far).sigmoid()

# %% mistake: no-logarithm
# - nn.functional.logsigmoid(near)
# + (near.sigmoid() - 1)
# - nn.functional.logsigmoid(-far)
# + ((-far).sigmoid() - 1)

# %% mistake: divided-by-rows cost=0.3
# The sums are divided by 2, the len() of a (2, P) tensor. The pairs are its columns.
# - pull.mean()
# + pull.sum() / 2
# - push.mean()
# + push.sum() / 2

# %% mistake: divided-by-nodes cost=0.35
# The sums are divided by the number of nodes, not of pairs.
# - pull.mean()
# + pull.sum() / len(z)
# - push.mean()
# + push.sum() / len(z)

# %% mistake: non-edges-only cost=0.65
# Edges play no part, so nothing pulls neighbours together.
# - pull.mean()
# + 0

# %% mistake: wrong-base cost=0.15
# The logarithm is not the natural one.
# - return loss
# + loss = loss / 0.693147
# + return loss

# %% mistake: wrong-base
# - return loss
# + loss = loss / 2.302585
# + return loss

# %% mistake: mean-inside-logarithm cost=0.4
# The pairs are averaged before the logarithm. Each pair has a loss of its own.
# - pull =
# + near, far = near.mean(0, keepdim=True), far.mean(0, keepdim=True)
# + pull =

# %% mistake: mean-inside-logarithm
# - pull.mean()
# + -(-pull).logsumexp(0) + torch.tensor(len(pull)).log()
# - push.mean()
# + -(-push).logsumexp(0) + torch.tensor(len(push)).log()

# %% mistake: cosine cost=0.35
# The embeddings are normalised. The score is the plain dot product.
# - (first * second).sum(dim=1)
# + torch.cosine_similarity(first, second)

# %% mistake: same-end-twice cost=0.35
# A node is scored against itself: both factors come from one row of the pairs.
# - z[pairs[1]]
# + z[pairs[0]]

# %% mistake: same-end-twice
# - z[pairs[0]]
# + z[pairs[1]]

# %% mistake: ends-added cost=0.45
# The two embeddings are added, not multiplied.
# - first * second
# + first + second

# %% mistake: not-reduced cost=0.35
# The result is not one number.
# - return loss
# + return torch.stack([edge_term, weight * other_term])

# %% mistake: not-reduced
# - return loss
# + return torch.cat([pull, weight * push])

# %% mistake: remembers-first-call cost=0.3
# Something from an earlier call is kept and used again. One module gets new embeddings and pairs at every step.
# - (non_edges)
# + (vars(self).setdefault("kept", non_edges))

# %% mistake: remembers-first-call
# - push.mean()
# + push.sum() / vars(self).setdefault("count", len(push))

# {% if non_edge_weight != 1 %}
# %% mistake: weight-misplaced cost=0.25
# The weight belongs to the term for non-edges, and to that alone.
# - edge_term + weight * other_term
# + weight * edge_term + other_term

# %% mistake: weight-misplaced
# - edge_term + weight * other_term
# + weight * (edge_term + other_term)
# {% endif %}

# %% mistake: module-not-initialised cost=0.2
# A module's `__init__` must first call `super().__init__()`.
# - def forward(
# + def __init__(self):
# +     pass
# + def forward(

# %% mistake: module-not-initialised
# - def forward(
# + def __init__(self):
# +     self.loss = nn.BCEWithLogitsLoss()
# + def forward(

# %% mistake: dot-of-matrices cost=0.35
# `torch.dot` takes two vectors. For many pairs at once, multiply entry by entry and sum over the channels.
# - (first * second).sum(dim=1)
# + torch.dot(first, second)

# %% mistake: product-of-rows cost=0.35
# `@` does not pair up rows. For one score per pair, multiply entry by entry and sum over the channels.
# - (first * second).sum(dim=1)
# + first @ second


# %% mistake: always-zero cost=1
# The loss is 0 for all embeddings.
class LinkLoss(nn.Module):
    def forward(self, z, edges, non_edges):
        return torch.zeros(())


# %% right: cross-entropy
class LinkLoss(nn.Module):
    def __init__(self):
        super().__init__()
        self.bce = nn.BCEWithLogitsLoss()

    def forward(self, h, pos, neg):
        near, far = (torch.einsum("ed,ed->e", *h[pairs]) for pairs in (pos, neg))
        pull, push = self.bce(near, torch.ones_like(near)), self.bce(far, torch.zeros_like(far))
        return pull + WEIGHT * push


# %% right: dense-with-a-guard
class LinkLoss(nn.Module):
    def forward(self, z, edges, non_edges):
        chance = torch.sigmoid(z @ z.T)
        near, far = chance[tuple(edges)], chance[tuple(non_edges)]
        return -torch.log(near + 1e-6).mean() - WEIGHT * torch.log(1 - far + 1e-6).mean()


# %% right: loop-in-float64
class LinkLoss(nn.Module):
    def forward(self, z, edges, non_edges):
        rows, total = z.double().unbind(), torch.zeros(1, dtype=torch.float64)
        for sign, factor, pairs in ((-1, 1, edges), (1, WEIGHT, non_edges)):
            dots = torch.stack([rows[u].dot(rows[v]) for u, v in pairs.T.tolist()])
            total = total + factor * nn.functional.softplus(sign * dots).sum() / len(dots)
        return total

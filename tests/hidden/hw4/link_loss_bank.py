import torch
from torch import nn

# %% mistake: summed
# The terms are summed over the pairs. Each kind of pair is averaged.
# - pull.mean() + push.mean()
# + pull.sum() + push.sum()


# %% mistake: summed
# - pull.mean() + push.mean()
# + pull.sum() + push.mean()


# %% mistake: summed
# - pull.mean() + push.mean()
# + pull.mean() + push.sum()


# %% mistake: one-mean
# All pairs are averaged together. Edges and non-edges each have a mean of their own.
# - pull.mean() + push.mean()
# + torch.cat([pull, push]).mean()


# %% mistake: halved
# The two means are averaged. They are to be added.
# - pull.mean() + push.mean()
# + (pull.mean() + push.mean()) / 2


# %% mistake: same-count-assumed
# Both kinds of pair are taken to be equally many.
# - pull.mean() + push.mean()
# + (pull + push).mean()


# %% mistake: same-count-assumed
# - pull.mean() + push.mean()
# + (pull.sum() + push.sum()) / len(pull)


# %% mistake: divided-by-rows
# The sums are divided by 2, the len() of a (2, P) tensor. The pairs are its columns.
# - pull.mean() + push.mean()
# + (pull.sum() + push.sum()) / 2


# %% mistake: divided-by-nodes
# The sums are divided by the number of nodes, not of pairs.
# - pull.mean() + push.mean()
# + (pull.sum() + push.sum()) / len(z)


# %% mistake: sign-flipped
# This is a log-likelihood, to be maximised. The loss is its negative.
# - pull.mean() + push.mean()
# + -(pull.mean() + push.mean())


# %% mistake: terms-subtracted
# One of the two terms has the wrong sign.
# - pull.mean() + push.mean()
# + pull.mean() - push.mean()


# %% mistake: terms-subtracted
# - pull.mean() + push.mean()
# + push.mean() - pull.mean()


# %% mistake: edges-only
# Non-edges play no part, so nothing pushes nodes apart.
# - pull.mean() + push.mean()
# + pull.mean()


# %% mistake: non-edges-only
# Edges play no part, so nothing pulls neighbours together.
# - pull.mean() + push.mean()
# + push.mean()


# %% mistake: targets-swapped
# Edges and non-edges have each other's targets.
# - (scores(edges))
# + (-scores(edges))
# - (-scores(non_edges))
# + (scores(non_edges))


# %% mistake: non-edges-pulled
# Non-edges are scored like edges, so they are pulled together too.
# - -scores(non_edges)
# + scores(non_edges)


# %% mistake: minus-outside
# The minus, or the 1 -, for non-edges stands outside the logarithm. It belongs inside.
# - -nn.functional.logsigmoid(-scores(non_edges))
# + nn.functional.logsigmoid(scores(non_edges))


# %% mistake: minus-outside
# - -nn.functional.logsigmoid(-scores(non_edges))
# + nn.functional.logsigmoid(scores(non_edges)) - 1


# %% mistake: one-minus-score
# 1 - s goes into the sigmoid. What is wanted is 1 - sigmoid(s).
# - -scores(non_edges)
# + 1 - scores(non_edges)


# %% mistake: sigmoid-twice
# The sigmoid is applied twice: a loss that takes logits applies it itself.
# - (z[pairs[0]] * z[pairs[1]]).sum(dim=1)
# + (z[pairs[0]] * z[pairs[1]]).sum(dim=1).sigmoid()


# %% mistake: no-logarithm
# The logarithm is missing.
# - -nn.functional.logsigmoid(scores(edges))
# + -scores(edges).sigmoid()
# - -nn.functional.logsigmoid(-scores(non_edges))
# + scores(non_edges).sigmoid() - 1


# %% mistake: no-logarithm
# - -nn.functional.logsigmoid(scores(edges))
# + 1 - scores(edges).sigmoid()
# - -nn.functional.logsigmoid(-scores(non_edges))
# + scores(non_edges).sigmoid()


# %% mistake: wrong-base
# The logarithm is not the natural one.
# - pull.mean() + push.mean()
# + (pull.mean() + push.mean()) / 0.693147


# %% mistake: wrong-base
# - pull.mean() + push.mean()
# + (pull.mean() + push.mean()) / 2.302585


# %% mistake: mean-inside-logarithm
# The pairs are averaged before the logarithm. Each pair has a loss of its own.
# - (z[pairs[0]] * z[pairs[1]]).sum(dim=1)
# + (z[pairs[0]] * z[pairs[1]]).sum(dim=1).mean()


# %% mistake: mean-inside-logarithm
# - pull.mean() + push.mean()
# + -(-pull).logsumexp(0) - (-push).logsumexp(0) + torch.tensor(len(pull) * len(push)).log()


# %% mistake: wrong-axis
# The products are summed over the pairs, not over each pair's channels.
# - sum(dim=1)
# + sum(dim=0)


# %% mistake: wrong-axis
# - sum(dim=1)
# + sum()


# %% mistake: channels-not-summed
# A score is not the sum over channels of the products.
# - .sum(dim=1)
# +


# %% mistake: channels-not-summed
# - sum(dim=1)
# + mean(dim=1)


# %% mistake: all-against-all
# A matrix product scores every first node against every second. Each column is one pair.
# - (z[pairs[0]] * z[pairs[1]]).sum(dim=1)
# + z[pairs[0]] @ z[pairs[1]].T


# %% mistake: cosine
# The embeddings are normalised. The score is the plain dot product.
# - (z[pairs[0]] * z[pairs[1]]).sum(dim=1)
# + torch.cosine_similarity(z[pairs[0]], z[pairs[1]])


# %% mistake: same-end-twice
# A node is scored against itself: both factors come from one row of the pairs.
# - z[pairs[1]]
# + z[pairs[0]]


# %% mistake: same-end-twice
# - z[pairs[0]]
# + z[pairs[1]]


# %% mistake: ends-added
# The two embeddings are added, not multiplied.
# - ]] * z[
# + ]] + z[


# %% mistake: not-reduced
# The result is not one number.
# - pull.mean() + push.mean()
# + pull.mean(), push.mean()


# %% mistake: not-reduced
# - pull.mean() + push.mean()
# + torch.cat([pull, push])


# %% mistake: no-gradient
# No gradient reaches z. item(), detach(), NumPy and a new tensor all cut the path.
# - pull.mean() + push.mean()
# + (pull.mean() + push.mean()).detach()


# %% mistake: overflow
# For large scores a step on the way is infinite: exp overflows, or the sigmoid rounds to 0 or 1 before its logarithm. Let one function take all the steps.
# - -nn.functional.logsigmoid(-scores(non_edges))
# + -(1 - scores(non_edges).sigmoid()).log()


# %% mistake: overflow
# - -nn.functional.logsigmoid(scores(edges))
# + (-scores(edges)).exp().log1p()


# %% mistake: remembers-first-call
# Something from an earlier call is kept and used again. One module gets new embeddings and pairs at every step.
# - scores(non_edges)
# + scores(vars(self).setdefault("kept", non_edges))


# %% mistake: remembers-first-call
# - pull.mean() + push.mean()
# + pull.mean() + push.sum() / vars(self).setdefault("count", len(push))


# %% right: cross-entropy
class LinkLoss(nn.Module):
    def __init__(self):
        super().__init__()
        self.bce = nn.BCEWithLogitsLoss()

    def forward(self, h, pos, neg):
        near, far = (torch.einsum("ed,ed->e", *h[pairs]) for pairs in (pos, neg))
        return self.bce(near, torch.ones_like(near)) + self.bce(far, torch.zeros_like(far))


# %% right: dense-with-a-guard
class LinkLoss(nn.Module):
    def forward(self, z, edges, non_edges):
        chance = torch.sigmoid(z @ z.T)
        near, far = chance[tuple(edges)], chance[tuple(non_edges)]
        return -torch.log(near + 1e-6).mean() - torch.log(1 - far + 1e-6).mean()


# %% right: loop-in-float64
class LinkLoss(nn.Module):
    def forward(self, z, edges, non_edges):
        rows, total = z.double().unbind(), torch.zeros(1, dtype=torch.float64)
        for sign, pairs in ((-1, edges), (1, non_edges)):
            dots = torch.stack([rows[u].dot(rows[v]) for u, v in pairs.T.tolist()])
            total = total + nn.functional.softplus(sign * dots).sum() / len(dots)
        return total

from collections import defaultdict

import numpy as np
import torch


def place_in_sorted(scores, is_rival, tails):
    is_earlier = torch.arange(scores.shape[1]) < tails[:, None]
    return (is_rival & is_earlier & (scores == scores.gather(1, tails[:, None]))).sum(dim=1)


def last_of_each(known):
    rows = {(h, r): [h, r, t] for h, r, t in known.tolist()}
    return torch.tensor(list(rows.values()), dtype=torch.long).reshape(-1, 3)


# %% mistake: ties-won cost=0.35
# The true tail wins every tie, so a model that gives everything the same score looks perfect.
# - tied / 2
# + 0

# %% mistake: ties-lost cost=0.25
# The true tail loses every tie. A tie should count half.
# - tied / 2
# + tied

# %% mistake: not-filtered cost=0.45
# Other true tails still count as rivals. These are raw ranks, not filtered ones.
# - known[fact, 2]] = False
# + known[fact, 2]] = True

# %% mistake: ties-with-itself cost=0.2
# The true tail is counted as a rival that ties with itself.
# - is_rival[rows, tails] = False
# + is_rival[rows, tails] = True

# %% mistake: ranks-from-zero cost=0.2
# The best rank should be 1, not 0.
# - 1 + higher
# + higher

# %% mistake: lower-is-better cost=0.3
# Rivals with lower scores are counted as ahead. Higher is better.
# - scores > target
# + scores < target

# %% mistake: filter-ignores-relation cost=0.3
# A tail is filtered out if it is known for this head under any relation.
# - same_head & same_relation
# + same_head

# %% mistake: filtered-to-zero cost=0.25
# Known tails get the score 0, which still beats a negative score. Leave them out.
# - higher = (
# + is_filtered = ~is_rival
# + is_filtered[rows, tails] = False
# + scores, is_rival = scores.masked_fill(is_filtered, 0), is_rival | is_filtered
# + higher = (

# %% mistake: hits-below-k cost=0.15
# A rank of exactly k is a hit too.
# - ranks <= k
# + ranks < k

# %% mistake: one-over-mean-rank cost=0.25
# That is the reciprocal of the mean rank. MRR is the mean of the reciprocals.
# - (1 / ranks).mean()
# + 1 / ranks.mean()

# %% mistake: halves-rounded-down cost=0.15
# Half ranks are rounded down, by // or by a tensor of integers.
# - tied / 2
# + tied // 2

# %% mistake: true-tail-filtered cost=0.4
# The true tail is in `known`, so its own score is struck out before it is read.
# - is_rival[rows, tails] =
# + scores[~is_rival] = -torch.inf
# + is_rival[rows, tails] =

# %% mistake: true-tail-filtered
# - is_rival[rows, tails] =
# + scores, is_rival = scores.masked_fill(~is_rival, -torch.inf), torch.ones_like(is_rival)
# + is_rival[rows, tails] =

# %% mistake: query-assumed-known cost=0.15
# A query that is not in `known` ties with itself. Leave the true tail out in either case.
# - is_rival[rows, tails] = False
# + pass

# %% mistake: ties-by-position cost=0.35
# Ties are decided by the entities' order, as a sort does. Count the rivals instead.
# - tied / 2
# + place_in_sorted(scores, is_rival, tails)

# %% mistake: filter-ignores-head cost=0.3
# A tail is filtered out if it is known under this relation for any head.
# - same_head & same_relation
# + same_relation

# %% mistake: finite-stand-in cost=0.1
# Known tails get a very low score, such as -1e9, but a real score may be lower still.
# - tied = (
# + is_out = ~is_rival
# + is_out[rows, tails] = False
# + higher = higher + (is_out & (target < -1e9)).sum(dim=1)
# + tied = (

# %% mistake: near-ties cost=0.1
# Scores that are merely close count as ties. Only equal ones do.
# - scores == target
# + torch.isclose(scores, target)

# %% mistake: near-ties
# - scores == target
# + torch.isclose(scores, target)
# - (scores > target)
# + (scores > target) & ~torch.isclose(scores, target)

# %% mistake: head-left-out cost=0.15
# The head is left out of the rivals. It is an entity like any other.
# - target = scores
# + is_rival[rows, heads] = False
# + target = scores

# %% mistake: one-tail-per-pair cost=0.3
# Only the last known tail of each head and relation is filtered out. There can be many.
# - same_head =
# + known = last_of_each(known)
# + same_head =

# %% mistake: queries-filtered-too cost=0.15
# The other queries' tails are filtered out, even where they are not in `known`.
# - same_head =
# + known = torch.cat([known, queries])
# + same_head =

# %% mistake: repeats-subtracted-twice cost=0.15
# A row that `known` repeats is taken off the rank twice.
# - return 1
# + seen = torch.zeros(scores.shape).index_put((query, known[fact, 2]), torch.tensor(1.0), True)
# + again = (seen - 1).clamp(min=0)
# + again[rows, tails] = 0
# + higher = higher - (again * (scores > target)).sum(dim=1)
# + tied = tied - (again * (scores == target)).sum(dim=1)
# + return 1

# %% mistake: ties-not-filtered cost=0.2
# Known tails are left out of those that score higher, but not out of those that tie.
# - (is_rival & (scores == target)).sum(dim=1)
# + (scores == target).sum(dim=1) - 1

# %% mistake: ties-counted-twice cost=0.2
# A rival that ties is counted as higher, and then as a tie too.
# - scores > target
# + scores >= target

# %% mistake: hits-counted cost=0.15
# Hits@k is a share from 0 to 1, not a count or a percentage.
# - is_hit.float().mean()
# + is_hit.sum()

# %% mistake: hits-counted
# - float(hits)
# + 100 * float(hits)

# %% mistake: mean-rank cost=0.25
# That is the mean rank. MRR is the mean of 1 / rank.
# - (1 / ranks)
# + ranks

# %% mistake: reciprocals-added-up cost=0.15
# The reciprocal ranks are added up, not averaged.
# - ranks).mean()
# + ranks).sum()

# %% mistake: ranks-cut-to-integers cost=0.15
# mrr_and_hits rounds the ranks down. A rank of 3.5 is no hit at k = 3.
# - mrr =
# + ranks = ranks.floor()
# + mrr =

# %% mistake: results-swapped cost=0.15
# mrr_and_hits returns its two numbers in the wrong order.
# - return float(mrr)
# + mrr, hits = hits, mrr
# + return float(mrr)

# %% mistake: k-ignored cost=0.15
# Hits are always counted at 10, whatever k is.
# - is_hit =
# + k = 10
# + is_hit =


# %% right: loops
def filtered_ranks(scores, queries, known):
    true = set(map(tuple, known.tolist()))
    ranks = []
    for row, (h, r, t) in zip(scores.tolist(), queries.tolist(), strict=True):
        rivals = [s for e, s in enumerate(row) if e != t and (h, r, e) not in true]
        ranks.append(1 + sum(s > row[t] for s in rivals) + rivals.count(row[t]) / 2)
    return ranks


def mrr_and_hits(ranks, k):
    ranks = ranks.tolist()
    return sum(1 / r for r in ranks) / len(ranks), sum(r <= k for r in ranks) / len(ranks)


# %% right: sorted
def filtered_ranks(S, Q, K):
    tails = defaultdict(list)
    for h, r, t in K.tolist():
        tails[h, r].append(t)
    out = np.zeros(len(Q))
    for i, (h, r, t) in enumerate(Q.tolist()):
        row = -S[i].numpy()
        rest = np.sort(np.delete(row, [t, *tails[h, r]]))
        out[i] = 1 + (rest.searchsorted(row[t], "left") + rest.searchsorted(row[t], "right")) / 2
    return out


def mrr_and_hits(ranks, k):
    return np.mean(1 / ranks.numpy()), np.mean(ranks.numpy() <= k)


# %% right: in-place
def filtered_ranks(scores, queries, known):
    target = scores.gather(1, queries[:, 2:])
    for row, query in zip(scores, queries, strict=True):
        row[known[(known[:, :2] == query[:2]).all(dim=1), 2]] = -torch.inf
        row[query[2]] = -torch.inf
    best, worst = (scores > target).sum(1) + 1, (scores >= target).sum(1) + 1
    return (best + worst).double() / 2


def mrr_and_hits(ranks, k):
    return ranks.reciprocal().mean(), ranks.le(k).sum() / ranks.numel()

import torch

# %% mistake: half-of-a-renumbered cost=0.4
# Only the rows of A, or only its columns, are renumbered. Both stand for nodes.
# - A[order][:, order]
# + A[order]

# %% mistake: outputs-not-matched cost=0.5
# The two outputs are compared row by row, but a node has moved to another row. That tests invariance.
# - before[order]
# + before

# %% mistake: outputs-matched-backwards cost=0.35
# The outputs are matched the wrong way round. Row i of the new output belongs to old node order[i].
# - after - before[order]
# + after[order] - before

# %% mistake: sign-kept cost=0.25
# Differences keep their sign, so large negative ones are missed. Take absolute values before the maximum.
# - gap.abs()
# + gap

# %% mistake: orders-skipped cost=0.3
# Not every order counts. Check where `return` stands, and whether the maximum is overwritten.
# - max(errors)
# + errors[-1]

# %% mistake: not-the-largest-entry cost=0.3
# The differences are averaged, added up or squared. The error is the largest single one.
# - sizes.max()
# + sizes.mean()

# %% mistake: not-the-worst-order cost=0.3
# The orders' errors are averaged or added up, or the smallest is taken. The worst one counts.
# - max(errors)
# + sum(errors) / len(errors)

# %% mistake: h-not-renumbered cost=0.45
# The graph is renumbered, but the features stay where they were.
# - H[order]
# + H

# %% mistake: a-not-renumbered cost=0.45
# The features are renumbered, but the graph is not.
# - A[order][:, order]
# + A

# %% mistake: inverse-order cost=0.3
# The renumbering runs backwards, in whole or in part. New node i is old node order[i].
# - in orders:
# + in map(torch.argsort, orders):

# %% mistake: half-of-a-renumbered
# - A[order][:, order]
# + A[:, order]

# %% mistake: half-of-a-renumbered
# - A[order][:, order]
# + A[order][order]

# %% mistake: outputs-not-matched
# - after - before
# + after[order] - before

# %% mistake: sign-kept
# - gap.abs()
# + -gap

# %% mistake: sign-kept
# - gap.abs()
# + gap.max().abs()

# %% mistake: sign-kept
# - gap.abs()
# + gap.min().abs()

# %% mistake: orders-skipped
# - max(errors)
# + errors[0]

# %% mistake: orders-skipped
# - max(errors)
# + max(errors[1:], default=0.0)

# %% mistake: not-the-largest-entry
# - sizes.max()
# + sizes.sum()

# %% mistake: not-the-largest-entry
# - sizes.max()
# + sizes.norm()

# %% mistake: not-the-largest-entry
# - sizes.max()
# + sizes.square().max()

# %% mistake: not-the-largest-entry
# - sizes.max()
# + sizes.square().mean()

# %% mistake: not-the-largest-entry
# - sizes.max()
# + sizes.norm(dim=1).max()

# %% mistake: not-the-largest-entry
# - sizes.max()
# + sizes.sum(1).max()

# %% mistake: not-the-worst-order
# - max(errors)
# + sum(errors)

# %% mistake: not-the-worst-order
# - max(errors)
# + min(errors)

# %% mistake: inverse-order
# - A[order][:, order]
# + A[order.argsort()][:, order.argsort()]

# %% mistake: inverse-order
# - A[order][:, order]
# + A[order][:, order.argsort()]

# %% mistake: orders-pile-up cost=0.35
# Each order is applied to the graph that the previous one left. Start from the given graph each time.
# - after = model
# + A, H = new_A, new_H
# + after = model

# %% mistake: orders-pile-up
# - after = model
# + before, A, H = model(A, H), new_A, new_H
# + after = model

# %% mistake: diagonal-picked cost=0.35
# `A[order, order]` picks n single entries. Rows and columns have to be indexed one after the other.
# - A[order][:, order]
# + A[order, order]

# %% mistake: outputs-pooled cost=0.6
# The outputs are pooled or sorted before they are compared. Compare node by node.
# - after - before[order]
# + after.sum(0) - before.sum(0)

# %% mistake: outputs-pooled
# - after - before[order]
# + after.sort(0).values - before.sort(0).values

# %% mistake: relative-error cost=0.3
# The difference is divided by the output's size. The error is absolute.
# - float(sizes
# + float(1 / before.abs().max() * sizes

# %% mistake: one-error-per-order cost=0.25
# There is a result for each order. Return one number, the worst.
# - max(errors)
# + errors


# %% mistake: verdict-not-size cost=0.5
# The answer is True or False. It should be the size of the error.
def equivariance_error(model, A, H, orders):
    before = model(A, H)
    afters = [(model(A[order][:, order], H[order]), order) for order in orders]
    return all(torch.allclose(after, before[order]) for after, order in afters)


# %% mistake: always-zero cost=1
# The error is zero for every model. Is an output compared with itself, or the running maximum never updated?
def equivariance_error(model, A, H, orders):
    return 0.0


# %% mistake: features-renumbered cost=0.45
# The columns of H are indexed by the order. They are features: only its rows stand for nodes.
# - H[order]
# + H[:, order]

# %% mistake: python-max cost=0.25
# Python's `max` compares whole rows, which tensors refuse. `.max()` looks at every entry.
# - sizes.max()
# + max(sizes)


# %% right: permutation-matrix
def equivariance_error(model, A, H, orders):
    worst = torch.tensor(0.0)
    for order in orders:
        P = torch.eye(len(A))[order].to_sparse()
        difference = P @ model(A, H) - model(P @ (P @ A).T, P @ H)
        worst = torch.maximum(worst, difference.abs().max())
    return worst


# %% right: numpy
import numpy as np


def equivariance_error(model, A, H, orders):
    A, H, outputs = A.numpy(), H.numpy().astype(float), []
    for p in map(np.asarray, orders):
        outputs.append(np.asarray(model(A[np.ix_(p, p)], H[p]))[np.argsort(p)])
    return np.abs(np.array(outputs) - np.asarray(model(A, H))).max()


# %% right: entry-by-entry
def equivariance_error(model, A, H, orders):
    old, gaps = model(A, H).tolist(), []
    for p in orders:
        new = model(A[p[:, None], p], H.index_select(0, p)).tolist()
        for i, v in enumerate(p.tolist()):
            gaps += [abs(x - y) for x, y in zip(new[i], old[v], strict=True)]
    return max(gaps)

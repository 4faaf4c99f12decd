import torch

# %% mistake: half-of-a-renumbered
# Only the rows of A, or only its columns, are renumbered. Both stand for nodes.
# - A[order][:, order]
# + A[order]


# %% mistake: half-of-a-renumbered
# - A[order][:, order]
# + A[:, order]


# %% mistake: half-of-a-renumbered
# - A[order][:, order]
# + A[order][order]


# %% mistake: diagonal-picked
# `A[order, order]` picks n single entries. Rows and columns have to be indexed one after the other.
# - A[order][:, order]
# + A[order, order]


# %% mistake: a-not-renumbered
# The features are renumbered, but the graph is not.
# - A[order][:, order]
# + A


# %% mistake: h-not-renumbered
# The graph is renumbered, but the features stay where they were.
# - H[order]
# + H


# %% mistake: inverse-order
# The renumbering runs backwards, in whole or in part. New node i is old node order[i].
# - for order in orders:
# + for order in map(torch.argsort, orders):


# %% mistake: inverse-order
# - A[order][:, order]
# + A[order.argsort()][:, order.argsort()]


# %% mistake: inverse-order
# - A[order][:, order]
# + A[order][:, order.argsort()]


# %% mistake: output-renumbered
# The output is indexed by the order. Its entries are features of the whole graph, not nodes.
# - gap = after - before
# + gap = after - before[order]


# %% mistake: output-renumbered
# - gap = after - before
# + gap = after[order] - before


# %% mistake: pooled-again
# The output is summed before it is compared. The model includes its readout.
# - gap = after - before
# + gap = after.sum() - before.sum()


# %% mistake: always-zero
# The error is zero for every model. Is an output compared with itself, or the running maximum never updated?
# - return max(errors)
# + return 0.0


# %% mistake: sign-kept
# Differences keep their sign, so large negative ones are missed. Take absolute values before the maximum.
# - gap.abs().max()
# + gap.max()


# %% mistake: sign-kept
# - gap.abs().max()
# + (-gap).max()


# %% mistake: sign-kept
# - gap.abs().max()
# + gap.max().abs()


# %% mistake: sign-kept
# - gap.abs().max()
# + gap.min().abs()


# %% mistake: not-the-largest-entry
# The differences are averaged, added up or squared. The error is the largest single one.
# - gap.abs().max()
# + gap.abs().mean()


# %% mistake: not-the-largest-entry
# - gap.abs().max()
# + gap.abs().sum()


# %% mistake: not-the-largest-entry
# - gap.abs().max()
# + gap.norm()


# %% mistake: not-the-largest-entry
# - gap.abs().max()
# + gap.square().max()


# %% mistake: not-the-largest-entry
# - gap.abs().max()
# + gap.abs().mean()
# - return max(errors)
# + return sum(errors) / len(errors)


# %% mistake: not-the-largest-entry
# - gap.abs().max()
# + gap.abs().sum()
# - return max(errors)
# + return sum(errors)


# %% mistake: not-the-worst-order
# The orders' errors are averaged or added up, or the smallest is taken. The worst one counts.
# - return max(errors)
# + return sum(errors) / len(errors)


# %% mistake: not-the-worst-order
# - return max(errors)
# + return sum(errors)


# %% mistake: not-the-worst-order
# - return max(errors)
# + return min(errors)


# %% mistake: orders-skipped
# Not every order counts. Check where `return` stands, and whether the maximum is overwritten.
# - return max(errors)
# + return errors[0]


# %% mistake: orders-skipped
# - return max(errors)
# + return errors[-1]


# %% mistake: orders-pile-up
# Each order is applied to the graph that the previous one left. Start from the given graph each time.
# - after = model(A[order][:, order], H[order])
# + A, H = A[order][:, order], H[order]; after = model(A, H)


# %% mistake: orders-pile-up
# - after = model(A[order][:, order], H[order])
# + before = model(A, H); A, H = A[order][:, order], H[order]; after = model(A, H)


# %% mistake: verdict-not-size
# The answer is True or False. It should be the size of the error.
# - return max(errors)
# + return max(errors) < 1e-5


# %% mistake: one-error-per-order
# There is a result for each order. Return one number, the worst.
# - return max(errors)
# + return errors


# %% mistake: wrong-baseline
# The renumbered graphs are compared with each other. Compare each with the given graph.
# - before = model(A, H)
# + before = model(A[orders[0]][:, orders[0]], H[orders[0]])


# %% right: permutation-matrix
def invariance_error(model, A, H, orders):
    worst = torch.tensor(0.0)
    for order in orders:
        P = torch.eye(len(A))[order].to_sparse()
        difference = model(A, H) - model(P @ (P @ A).T, P @ H)
        worst = torch.maximum(worst, difference.abs().max())
    return worst


# %% right: numpy
import numpy as np


def invariance_error(model, A, H, orders):
    A, H, outputs = A.numpy(), H.numpy().astype(float), []
    for p in map(np.asarray, orders):
        outputs.append(np.asarray(model(A[np.ix_(p, p)], H[p])))
    return np.abs(np.array(outputs) - np.asarray(model(A, H))).max()


# %% right: entry-by-entry
def invariance_error(model, A, H, orders):
    old, gaps = model(A, H).tolist(), []
    for p in orders:
        new = model(A[p[:, None], p], H.index_select(0, p)).tolist()
        gaps += [abs(x - y) for x, y in zip(new, old, strict=True)]
    return max(gaps)

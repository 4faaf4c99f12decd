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


# %% mistake: outputs-not-matched
# The two outputs are compared row by row, but a node has moved to another row. That tests invariance.
# - gap = after - before[order]
# + gap = after - before


# %% mistake: outputs-not-matched
# - gap = after - before[order]
# + gap = after[order] - before[order]


# %% mistake: outputs-matched-backwards
# The outputs are matched the wrong way round. Row i of the new output belongs to old node order[i].
# - gap = after - before[order]
# + gap = after[order] - before


# %% mistake: inputs-not-renumbered
# The model is never run on the renumbered graph.
# - model(A[order][:, order], H[order])
# + model(A, H)


# %% mistake: outputs-pooled
# The outputs are pooled or sorted before they are compared. Compare node by node.
# - gap = after - before[order]
# + gap = after.sum(0) - before.sum(0)


# %% mistake: outputs-pooled
# - gap = after - before[order]
# + gap = after.sort(0).values - before.sort(0).values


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
# + gap.square().mean()


# %% mistake: not-the-largest-entry
# - gap.abs().max()
# + gap.norm(dim=1).max()


# %% mistake: not-the-largest-entry
# - gap.abs().max()
# + gap.abs().sum(1).max()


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


# %% mistake: orders-skipped
# - return max(errors)
# + return max(errors[1:], default=0.0)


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


# %% mistake: relative-error
# The difference is divided by the output's size. The error is absolute.
# - gap.abs().max()
# + gap.abs().max() / before.abs().max()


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

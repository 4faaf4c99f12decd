import torch


def degree(A):
    return A.sum(1, keepdim=True)


def mean(A, H):
    return A @ H / degree(A).clamp(min=1)


# %% mistake: sum-not-mean
# The neighbours are added up, but not divided by their number.
# - M = A @ H / count
# + M = A @ H


# %% mistake: nan-when-isolated
# An isolated node's mean is 0 / 0. It should be zero.
# - .clamp(min=1)
# +


# %% mistake: isolated-node-skipped
# An isolated node's whole row is zeroed or left alone. Only its mean is zero: its own term still goes through the layer.
# - H = torch.relu(M @ W + H @ B)
# + H = torch.relu(M @ W + H @ B) * (degree(A) > 0)


# %% mistake: isolated-node-skipped
# - H = torch.relu(M @ W + H @ B)
# + H = torch.where(degree(A) > 0, torch.relu(M @ W + H @ B), H)


# %% mistake: isolated-mean-is-itself
# An isolated node takes its own row as its mean. That mean should be zero.
# - M = A @ H / count
# + M = torch.where(degree(A) > 0, mean(A, H), H)


# %% mistake: self-in-mean
# A node counts as its own neighbour. Its own row should enter through B alone.
# - M = A @ H / count
# + M = (A @ H + H) / (degree(A) + 1)


# %% mistake: self-in-mean
# - M = A @ H / count
# + M = (A @ H + H) / count


# %% mistake: degree-padded
# Something is added to every degree, which changes the mean of nodes that do have neighbours.
# - .clamp(min=1)
# +  + 1


# %% mistake: degree-padded
# - .clamp(min=1)
# +  + 1e-2


# %% mistake: degree-padded
# - .clamp(min=1)
# +  + 1e-3


# %% mistake: sender-degree
# Each message is divided by its sender's degree. A mean divides by the receiver's.
# - M = A @ H / count
# + M = A @ (H / count)


# %% mistake: symmetric-normalisation
# That is the GCN's normalisation, by both ends' degrees. A mean uses the receiver's only.
# - M = A @ H / count
# + M = A @ (H / count.sqrt()) / count.sqrt()


# %% mistake: degree-on-wrong-axis
# The degrees have shape (n,), so they divide the columns, not the rows.
# - , keepdim=True
# +


# %% mistake: divided-by-n
# The sum is divided by the number of nodes, not by each node's own degree.
# - M = A @ H / count
# + M = A @ H / len(A)


# %% mistake: no-activation
# There is no ReLU, so the layers add up to one linear map.
# - H = torch.relu(M @ W + H @ B)
# + H = M @ W + H @ B


# %% mistake: last-relu-missing
# The last layer has no ReLU. Here every layer has one.
# - for W, B in layers:
# + for k, (W, B) in enumerate(layers, start=1):
# - H = torch.relu(M @ W + H @ B)
# + H = (M @ W + H @ B).clamp(min=0 if k < len(layers) else -torch.inf)


# %% mistake: relu-only-at-the-end
# ReLU is applied once, after the loop. It belongs to every layer.
# - H = torch.relu(M @ W + H @ B)
# + H = M @ W + H @ B
# - return H
# + return H.relu()


# %% mistake: relu-misplaced
# ReLU should be applied to the sum of the two terms, and to nothing else.
# - H = torch.relu(M @ W + H @ B)
# + H = (M @ W).relu() + H @ B


# %% mistake: relu-misplaced
# - H = torch.relu(M @ W + H @ B)
# + H = (M @ W).relu() + (H @ B).relu()


# %% mistake: relu-misplaced
# - H = torch.relu(M @ W + H @ B)
# + H = M @ W + (H @ B).relu()


# %% mistake: relu-misplaced
# - H = torch.relu(M @ W + H @ B)
# + H = mean(A, H.relu()) @ W + H.relu() @ B


# %% mistake: other-activation
# The activation is not ReLU.
# - torch.relu
# + torch.tanh


# %% mistake: other-activation
# - torch.relu
# + torch.sigmoid


# %% mistake: other-activation
# - torch.relu
# + torch.nn.functional.leaky_relu


# %% mistake: weights-swapped
# W and B have changed places. W is for the neighbours' mean, B for the node itself.
# - for W, B in layers:
# + for B, W in layers:


# %% mistake: weights-transposed
# A weight is transposed, or multiplies from the left. Both are (d_in, d_out), and nodes are rows.
# - M @ W + H @ B
# + M @ W.T + H @ B.T


# %% mistake: weights-transposed
# - M @ W + H @ B
# + W @ M + B @ H


# %% mistake: weights-transposed
# - M @ W
# + M @ W.T


# %% mistake: weights-transposed
# - H @ B
# + H @ B.T


# %% mistake: own-term-missing
# A node's own row is left out: the term with B is missing.
# -  + H @ B
# +


# %% mistake: neighbours-missing
# The neighbours' mean does not reach the output.
# - M @ W + H @ B
# + H @ B


# %% mistake: neighbours-missing
# - M @ W
# + H @ W


# %% mistake: b-as-bias
# B is added like a bias. It is a matrix that multiplies the node's own row.
# - H @ B
# + B


# %% mistake: one-weight-for-both
# The two terms do not each get their own matrix.
# - H @ B
# + H @ W


# %% mistake: one-weight-for-both
# - M @ W
# + M @ B


# %% mistake: one-weight-for-both
# - H @ B
# + H


# %% mistake: one-weight-for-both
# - M @ W
# + M


# %% mistake: mean-for-both
# B multiplies the neighbours' mean. It should multiply the node's own row.
# - H @ B
# + M @ B


# %% mistake: elementwise
# `*` multiplies entry by entry, where a matrix product is needed.
# - M @ W + H @ B
# + M * W + H * B


# %% mistake: elementwise
# - A @ H / count
# + A * H / count


# %% mistake: stale-input
# A later layer reads the original features. Both of its terms use the previous layer's output.
# - count = A.sum(dim=1, keepdim=True).clamp(min=1)
# + count, first = degree(A).clamp(min=1), H
# - M = A @ H / count
# + M = mean(A, first)


# %% mistake: stale-input
# - count = A.sum(dim=1, keepdim=True).clamp(min=1)
# + count, first = degree(A).clamp(min=1), H
# - H @ B
# + first @ B


# %% mistake: stale-input
# - count = A.sum(dim=1, keepdim=True).clamp(min=1)
# + count, first = degree(A).clamp(min=1), H
# - M = A @ H / count
# + M = mean(A, first)
# - H @ B
# + first @ B


# %% mistake: layers-skipped
# Not every layer is applied. Check the loop's range, and where `return` stands.
# - for W, B in layers:
# + for W, B in layers[:1]:


# %% mistake: layers-skipped
# - for W, B in layers:
# + for W, B in layers[:-1]:


# %% mistake: layers-skipped
# - for W, B in layers:
# + for W, B in layers[1:]:


# %% mistake: layers-skipped
# - for W, B in layers:
# + for W, B in layers[:2]:


# %% mistake: wrong-layers-weights
# The pairs of weights are not used in order, one for each layer.
# - for W, B in layers:
# + for W, B in layers[::-1]:


# %% mistake: wrong-layers-weights
# - for W, B in layers:
# + for W, B in layers[:1] * len(layers):


# %% mistake: residual-added
# The input is added to a layer's output. This layer has no skip connection besides B.
# - H = torch.relu(M @ W + H @ B)
# + H = H + torch.relu(M @ W + H @ B)


# %% mistake: pooled
# The nodes' rows are pooled into one. This function returns a row per node.
# - return H
# + return H.sum(0)


# %% mistake: pooled
# - return H
# + return H.mean(0)


# %% mistake: updated-in-turn
# Nodes are updated one after another, so later ones read new values. All read the previous layer.
def mean_gnn(A, H, layers):
    share = A / degree(A).clamp(min=1)
    for W, B in layers:
        for v in range(len(A)):
            H[v] = (share[v] @ H @ W + H[v] @ B).relu()
    return H


# %% mistake: squeezed
# An axis of length one is squeezed away. The result is a matrix, also for one node or one column.
# - return H
# + return H.squeeze()


# %% mistake: squeezed
# - return H
# + return H.squeeze(-1)


# %% mistake: squeezed
# - return H
# + return H.squeeze(0)


# %% right: loops
def mean_gnn(A, H, layers):
    around = [torch.where(row)[0] for row in A]
    for W, B in layers:
        means = [H[nodes].mean(0) if len(nodes) else 0 * H[0] for nodes in around]
        H = torch.stack([(W.T @ m + B.T @ h).clamp(min=0) for m, h in zip(means, H, strict=True)])
    return H


# %% right: numpy-float64
import numpy as np


def mean_gnn(A, H, layers):
    P, X = A.numpy().astype(float), H.numpy()
    np.divide(P, P.sum(1)[:, None], out=P, where=P > 0)
    for pair in layers:
        X = np.maximum(np.hstack([P @ X, X]) @ np.vstack(pair), 0)
    return X


# %% right: sparse-recursive
def mean_gnn(A, H, layers):
    if not layers:
        return H
    W, B = layers.pop(0)
    heard = torch.nan_to_num(torch.sparse.mm(A.to_sparse(), H @ W) / degree(A))
    return mean_gnn(A, (heard + H @ B).relu_(), layers)


# %% right: tiny-epsilon
# - .clamp(min=1)
# +  + 1e-5

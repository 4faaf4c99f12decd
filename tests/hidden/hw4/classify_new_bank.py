import copy

import torch

MARGIN = 0  # {{ margin }}

# %% mistake: dropout-on cost=0.3
# The model that predicts is still in the mode in which it arrived. Only its own mode turns dropout off; no_grad() does not.
# - model.eval()
# + pass

# %% mistake: all-nodes cost=0.35
# There is a class for every node. Return those of the new nodes only.
# - scores[new]
# + scores

# %% mistake: scores-not-classes cost=0.4
# These are scores or probabilities. Return the number of the best class.
# - return classes
# + return rows

# %% mistake: wrong-axis cost=0.35
# The maximum runs over the nodes, not over each node's classes.
# - argmax(dim=1)
# + argmax(dim=0)

# %% mistake: old-nodes cost=0.35
# These are the classes of the old nodes.
# - scores[new]
# + scores[~new]

# %% mistake: new-nodes-alone cost=0.6
# The model sees only edges among the new nodes. Their links to old nodes matter most.
# - with torch
# + edge_index = edge_index[:, new[edge_index].all(dim=0)]
# + with torch

# %% mistake: training-mode cost=0.35
# The model is put in training mode, so dropout is on.
# - model.eval()
# + model.train()

# %% mistake: one-hop-only cost=0.45
# Edges between old nodes are left out, but a second layer reaches over them.
# - with torch
# + edge_index = edge_index[:, new[edge_index].any(dim=0)]
# + with torch

# %% mistake: values-and-indices cost=0.25
# max() along an axis returns the values and their positions. Only the positions are classes.
# - return classes
# + return rows.max(dim=1)

# %% mistake: lowest-score cost=0.35
# The class with the lowest score is chosen.
# - argmax
# + argmin

# %% mistake: scores-not-classes
# - return classes
# + return rows.softmax(dim=1)

# %% mistake: scores-not-classes
# - return classes
# + return rows.log_softmax(dim=1)

# %% mistake: scores-not-classes
# - return classes
# + return rows.amax(dim=1)

# %% mistake: wrong-axis
# - argmax(dim=1)
# + argmax()

# %% mistake: one-hop-only
# - with torch
# + edge_index = edge_index[:, new[edge_index[1]]]
# + with torch

# %% mistake: extra-axis cost=0.1
# The result has an extra axis. Its shape is (k,).
# - return classes
# + return classes[:, None]

# %% mistake: last-rows cost=0.4
# The new nodes are taken to be the last ones. They can be anywhere.
# - scores[new]
# + scores[-int(new.sum()) :]

# %% mistake: integer-mask cost=0.35
# A mask of 0s and 1s is used as an index, which picks rows 0 and 1.
# - scores[new]
# + scores[new.long()]

# %% mistake: softmax-over-nodes cost=0.3
# A softmax runs over the nodes, which changes the best class of each.
# - rows = scores
# + scores = scores.softmax(dim=0)
# + rows = scores

# %% mistake: softmax-over-nodes
# - classes = rows
# + rows = rows.softmax(dim=0)
# + classes = rows

# %% mistake: squeezed cost=0.1
# With one new node, the node axis is squeezed away. The shape is still (k,).
# - return classes
# + return classes.squeeze()

# %% mistake: no-edges cost=0.8
# The model sees no edges. A new node's neighbours are what it has to go by.
# - model(x, edge_index)
# + model(x, edge_index[:, :0])

# %% mistake: rows-cut-first cost=0.55
# x is cut down before the model runs, but edge_index still points into the whole graph. Choose the rows afterwards.
# - model(x, edge_index)
# + model(x[new], edge_index)
# - scores[new]
# + scores

# %% mistake: weights-changed cost=0.5
# The model's weights change. Inductive use needs no training.
# - rows = scores
# + model.weight.data += 0.01
# + rows = scores

# %% mistake: submodules-still-training cost=0.2
# The model's own flag says evaluation, but its submodules are still in training mode, so their dropout is on.
# - model.eval()
# + model.training = False

# %% mistake: only-submodules-switched cost=0.2
# The submodules are in evaluation mode, but the model itself is not, and its forward may drop values too.
# - model.eval()
# + model.dropout.eval()

# {% if margin %}
# %% mistake: margin-of-probabilities cost=0.25
# The margin is applied to probabilities. It is a difference between the scores as the model gives them.
# - rows.topk
# + rows.softmax(dim=1).topk

# %% mistake: margin-reversed cost=0.3
# The clear cases get -1, and the close ones a class.
# - second < margin
# + second >= margin

# %% mistake: margin-without-second cost=0.35
# The best score itself is compared with the margin. What counts is its lead over the second best.
# - best - second
# + best
# {% endif %}

# %% mistake: edges-not-passed cost=0.6
# The model is called without edge_index. It needs the whole graph.
# - model(x, edge_index)
# + model(x)


# %% right: list
def classify_new(net, features, edges, is_new):
    def choose(row):
        *_, second, best = sorted(row)
        return row.index(best) if best - second >= MARGIN else -1

    net.train(False)
    rows = net(features, edges).tolist()
    return [choose(row) for row, wanted in zip(rows, is_new, strict=True) if wanted]


# %% right: numpy-on-a-copy
import numpy as np


def classify_new(model, x, edge_index, new):
    twin = copy.deepcopy(model).double().eval()
    rows = twin(x.double(), edge_index).detach().numpy()[new.numpy()]
    return np.where(np.diff(np.sort(rows))[:, -1] > MARGIN, rows.argmax(-1), -1)


# %% right: restores-mode
@torch.inference_mode()
def classify_new(model, x, edge_index, new):
    was_training = model.training
    values, classes = model.eval()(x=x, edge_index=edge_index).log_softmax(dim=-1).topk(2)
    model.train(was_training)
    return classes[:, 0].where(values[:, 0] >= values[:, 1] + MARGIN, -1).masked_select(new)

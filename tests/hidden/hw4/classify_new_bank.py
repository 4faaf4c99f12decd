import copy

import torch

# %% mistake: dropout-on
# The model that predicts is still in the mode in which it arrived. Only its own mode turns dropout off; no_grad() does not.
# - model.eval()
# + pass


# %% mistake: training-mode
# The model is put in training mode, so dropout is on.
# - model.eval()
# + model.train()


# %% mistake: all-nodes
# There is a class for every node. Return those of the new nodes only.
# - scores[new]
# + scores


# %% mistake: old-nodes
# These are the classes of the old nodes.
# - scores[new]
# + scores[~new]


# %% mistake: last-rows
# The new nodes are taken to be the last ones. They can be anywhere.
# - scores[new]
# + scores[-int(new.sum()) :]


# %% mistake: integer-mask
# A mask of 0s and 1s is used as an index, which picks rows 0 and 1.
# - scores[new]
# + scores[new.long()]


# %% mistake: scores-not-classes
# These are scores or probabilities. Return the number of the best class.
# - scores[new].argmax(dim=1)
# + scores[new]


# %% mistake: scores-not-classes
# - scores[new].argmax(dim=1)
# + scores[new].softmax(dim=1)


# %% mistake: scores-not-classes
# - scores[new].argmax(dim=1)
# + scores[new].log_softmax(dim=1)


# %% mistake: scores-not-classes
# - scores[new].argmax(dim=1)
# + scores[new].amax(dim=1)


# %% mistake: values-and-indices
# max() along an axis returns the values and their positions. Only the positions are classes.
# - scores[new].argmax(dim=1)
# + scores[new].max(dim=1)


# %% mistake: wrong-axis
# The maximum runs over the nodes, not over each node's classes.
# - argmax(dim=1)
# + argmax(dim=0)


# %% mistake: wrong-axis
# - argmax(dim=1)
# + argmax()


# %% mistake: softmax-over-nodes
# A softmax runs over the nodes, which changes the best class of each.
# - scores[new]
# + scores.softmax(dim=0)[new]


# %% mistake: softmax-over-nodes
# - scores[new]
# + scores[new].softmax(dim=0)


# %% mistake: lowest-score
# The class with the lowest score is chosen.
# - argmax
# + argmin


# %% mistake: extra-axis
# The result has an extra axis. Its shape is (k,).
# - dim=1
# + dim=1, keepdim=True


# %% mistake: squeezed
# With one new node, the node axis is squeezed away. The shape is still (k,).
# - scores[new].argmax(dim=1)
# + scores[new].argmax(dim=1).squeeze()


# %% mistake: no-edges
# The model sees no edges. A new node's neighbours are what it has to go by.
# - model(x, edge_index)
# + model(x, edge_index[:, :0])


# %% mistake: new-nodes-alone
# The model sees only edges among the new nodes. Their links to old nodes matter most.
# - model(x, edge_index)
# + model(x, edge_index[:, new[edge_index].all(dim=0)])


# %% mistake: one-hop-only
# Edges between old nodes are left out, but a second layer reaches over them.
# - model(x, edge_index)
# + model(x, edge_index[:, new[edge_index].any(dim=0)])


# %% mistake: one-hop-only
# - model(x, edge_index)
# + model(x, edge_index[:, new[edge_index[1]]])


# %% mistake: rows-cut-first
# x is cut down before the model runs, but edge_index still points into the whole graph. Choose the rows afterwards.
# - model(x, edge_index)
# + model(x[new], edge_index)
# - scores[new]
# + scores


# %% mistake: weights-changed
# The model's weights change. Inductive use needs no training.
def classify_new(model, x, edge_index, new):
    scores = model.eval()(x, edge_index)[new]
    scores.sum().backward()
    for weight in model.parameters():
        weight.data -= 0.01 * weight.grad
    return scores.argmax(dim=1)


# %% mistake: submodules-still-training
# The model's own flag says evaluation, but its submodules are still in training mode, so their dropout is on.
# - model.eval()
# + model.training = False


# %% mistake: only-submodules-switched
# The submodules are in evaluation mode, but the model itself is not, and its forward may drop values too.
# - model.eval()
# + [part.eval() for part in model.children()]


# %% right: list
def classify_new(net, features, edges, is_new):
    net.train(False)
    rows = net(features, edges).tolist()
    return [row.index(max(row)) for row, wanted in zip(rows, is_new, strict=True) if wanted]


# %% right: numpy-on-a-copy
def classify_new(model, x, edge_index, new):
    twin = copy.deepcopy(model).double().eval()
    return twin(x.double(), edge_index).detach().numpy().argmax(-1)[new.numpy()]


# %% right: restores-mode
@torch.inference_mode()
def classify_new(model, x, edge_index, new):
    was_training = model.training
    _, classes = model.eval()(x=x, edge_index=edge_index).softmax(dim=-1).max(dim=-1)
    model.train(was_training)
    return classes.masked_select(new)

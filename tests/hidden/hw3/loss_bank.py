import torch
from torch_geometric.utils import subgraph

# %% mistake: softmax-twice cost=0.4
# The scores are squashed before cross_entropy, which applies its own softmax.
# - chosen =
# + scores = scores.softmax(1)
# + chosen =

# %% mistake: train-mask-hard-coded cost=0.3
# A mask from `data` is used, where the argument `mask` should be.
# - scores = model
# + mask = data.train_mask
# + scores = model

# %% mistake: no-log-softmax cost=0.45
# The scores are not turned into log-probabilities, which is what nll_loss expects.
# - cross_entropy
# + nll_loss

# %% mistake: sum-not-mean cost=0.25
# The nodes' losses are added up, not averaged.
# - return
# + loss = loss * len(labels)
# + return

# %% mistake: mode-changed cost=0.2
# The model's mode is changed. That is the caller's choice.
# - scores = model
# + model.train()
# + scores = model

# %% mistake: mode-changed
# - scores = model
# + model.eval()
# + scores = model

# %% mistake: gradient-cut cost=0.4
# The value is right, but .item(), .detach(), no_grad or NumPy cuts the gradient off.
# - return loss
# + return loss.detach()

# %% mistake: overflow cost=0.15
# With large scores, exp overflows or a probability rounds to 0, and an epsilon only caps the loss. Take the softmax and its logarithm in one step.
# - F.cross_entropy(chosen
# + F.nll_loss(chosen.softmax(1).log()

# %% mistake: mask-ignored cost=0.8
# The loss covers nodes outside the mask, so their labels leak into training.
# - chosen =
# + mask = torch.ones_like(mask)
# + chosen =

# %% mistake: wrong-divisor cost=0.3
# The total is not divided by the number of nodes in the mask.
# - return
# + loss = loss * len(labels) / len(mask)
# + return

# %% mistake: backward-called cost=0.25
# backward() is called here, but that is the training loop's job.
# - return
# + loss.backward()
# + return

# %% mistake: minus-one-raises cost=0.2
# Nodes outside the mask go through the loss too, and their label of -1 raises an error.
# - chosen =
# + F.nll_loss(scores, data.y)
# + chosen =

# %% mistake: subgraph-forward cost=0.6
# The model does not see the whole graph. Mask its output, not its input.
# - data.edge_index
# + subgraph(mask, data.edge_index)[0]

# %% mistake: subgraph-forward
# - data.x
# + data.x * mask[:, None]

# %% mistake: subgraph-forward
# - data.edge_index
# + data.edge_index[:, :0]

# %% mistake: subgraph-forward
# - data.x
# + data.x[mask]
# - data.edge_index
# + subgraph(mask, data.edge_index, relabel_nodes=True)[0]
# - scores[mask]
# + scores

# %% mistake: subgraph-forward
# - data.x
# + data.x[mask]
# - scores[mask]
# + scores

# %% mistake: overflow
# - F.cross_entropy(chosen
# + F.nll_loss((chosen.softmax(1) + 1e-12).log()

# %% mistake: mask-ignored
# - chosen =
# + mask = data.y >= 0
# + chosen =

# %% mistake: mask-ignored
# - chosen =
# + mask, data.y = torch.ones_like(mask), data.y.clamp(min=0)
# + chosen =

# %% mistake: mask-inverted cost=0.6
# The loss is taken on the nodes outside the mask.
# - chosen =
# + mask = ~mask
# + chosen =

# %% mistake: mask-inverted
# - chosen =
# + mask = ~mask & (data.y >= 0)
# + chosen =

# %% mistake: integer-mask cost=0.5
# The mask is turned into 0s and 1s, which are read as the positions 0 and 1.
# - chosen =
# + mask = mask.long()
# + chosen =

# %% mistake: not-reduced cost=0.3
# There is one loss per node, where their mean is asked for.
# - , labels)
# + , labels, reduction="none")

# %% mistake: wrong-divisor
# - return
# + loss = loss / len(labels)
# + return

# %% mistake: wrong-divisor
# - return
# + loss = loss / scores.shape[1]
# + return

# %% mistake: wrong-divisor
# - return
# + loss = loss / len(mask)
# + return

# %% mistake: wrong-divisor
# - return
# + loss = loss * len(labels) / (data.y >= 0).sum()
# + return

# %% mistake: scores-times-mask cost=0.55
# Multiplying the scores by the mask does not remove the other nodes from the loss.
# - scores[mask]
# + scores * mask[:, None]
# - data.y[mask]
# + data.y * mask

# %% mistake: scores-times-mask
# - scores[mask]
# + scores * mask[:, None]
# - data.y[mask]
# + data.y

# %% mistake: softmax-twice
# - chosen =
# + scores = scores.sigmoid()
# + chosen =

# %% mistake: softmax-twice
# - chosen =
# + scores = scores.relu()
# + chosen =

# %% mistake: no-log-softmax
# - F.cross_entropy(chosen
# + F.nll_loss(chosen.softmax(1)

# %% mistake: no-log-softmax
# - F.cross_entropy(chosen
# + F.nll_loss(chosen.log()

# %% mistake: softmax-over-nodes cost=0.45
# The softmax runs over the nodes. It should run over each node's classes.
# - scores[mask]
# + scores.log_softmax(0)[mask]
# - cross_entropy
# + nll_loss

# %% mistake: softmax-over-nodes
# - F.cross_entropy(chosen
# + F.nll_loss(chosen.log_softmax(0)

# %% mistake: sign cost=0.3
# The sign is wrong: a loss is minus the log-probability.
# - return
# + loss = -loss
# + return

# %% mistake: log-base cost=0.2
# The logarithm is not the natural one.
# - return
# + loss = loss / 0.69314718
# + return

# %% mistake: log-base
# - return
# + loss = loss / 2.30258509
# + return

# %% mistake: class-zero-dropped cost=0.3
# Nodes of class 0 are left out, though they are labelled.
# - , labels)
# + , labels, ignore_index=0)

# %% mistake: classes-balanced cost=0.3
# Classes are weighted equally. Every node in the mask should count the same.
# - , labels)
# + , labels, 1 / labels.bincount(minlength=scores.shape[1]).clamp(min=1))

# %% mistake: another-loss cost=0.6
# This is another loss than the cross-entropy of a softmax.
# - cross_entropy(chosen, labels)
# + binary_cross_entropy_with_logits(chosen, torch.eye(scores.shape[1])[labels])

# %% mistake: another-loss
# - cross_entropy(chosen, labels)
# + mse_loss(chosen, torch.eye(scores.shape[1])[labels])

# %% mistake: labels-smoothed cost=0.25
# The labels are smoothed. All of a node's target belongs on its true class.
# - , labels)
# + , labels, label_smoothing=0.1)

# %% mistake: own-predictions-as-labels cost=0.85
# The model's own predictions stand where the true labels should.
# - data.y[mask]
# + chosen.argmax(1)

# %% mistake: model-given-data cost=0.3
# The model takes two arguments, the features and the edges, and not the Data object.
# - data.x, data.edge_index
# + data


# %% right: ignore-index
def masked_loss(model, data, mask):
    data.y[~mask] = -100
    return torch.nn.CrossEntropyLoss()(model(data.x, data.edge_index), data.y)


# %% right: loop-float64
def masked_loss(model, data, mask):
    out = model(data.x, data.edge_index).double()
    terms = [out[i].exp().sum().log() - out[i, data.y[i]] for i in range(len(out)) if mask[i]]
    return sum(terms) / len(terms)


# %% right: gather
def masked_loss(model, data, mask):
    log_p = model(data.x, data.edge_index).log_softmax(-1)
    picked = log_p.gather(1, data.y.clamp(min=0).view(-1, 1))
    return -picked[mask].mean(dim=0)

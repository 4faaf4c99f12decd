import torch
from torch_geometric.utils import subgraph

# %% mistake: mask-ignored
# The loss covers nodes outside the mask, so their labels leak into training.
# - scores[mask], data.y[mask]
# + scores, data.y

# %% mistake: mask-ignored
# - scores[mask], data.y[mask]
# + scores, data.y, ignore_index=-1

# %% mistake: mask-ignored
# - scores[mask], data.y[mask]
# + scores, data.y.clamp(min=0)

# %% mistake: train-mask-hard-coded
# A mask from `data` is used, where the argument `mask` should be.
# - scores[mask], data.y[mask]
# + scores[data.train_mask], data.y[data.train_mask]

# %% mistake: mask-inverted
# The loss is taken on the nodes outside the mask.
# - scores[mask], data.y[mask]
# + scores[~mask], data.y[~mask]

# %% mistake: mask-inverted
# - scores[mask], data.y[mask]
# + scores[~mask], data.y[~mask], ignore_index=-1

# %% mistake: integer-mask
# The mask is turned into 0s and 1s, which are read as the positions 0 and 1.
# - scores[mask], data.y[mask]
# + scores[mask.long()], data.y[mask.long()]

# %% mistake: sum-not-mean
# The nodes' losses are added up, not averaged.
# - scores[mask], data.y[mask]
# + scores[mask], data.y[mask], reduction="sum"

# %% mistake: not-reduced
# There is one loss per node, where their mean is asked for.
# - scores[mask], data.y[mask]
# + scores[mask], data.y[mask], reduction="none"

# %% mistake: wrong-divisor
# The total is not divided by the number of nodes in the mask.
# - F.cross_entropy(scores[mask], data.y[mask])
# + (F.cross_entropy(scores, data.y.clamp(min=0), reduction="none") * mask).mean()

# %% mistake: wrong-divisor
# - F.cross_entropy(scores[mask], data.y[mask])
# + (F.cross_entropy(scores, data.y, reduction="none") * mask).mean()

# %% mistake: wrong-divisor
# - F.cross_entropy(scores[mask], data.y[mask])
# + F.cross_entropy(scores[mask], data.y[mask]) / mask.sum()

# %% mistake: wrong-divisor
# - F.cross_entropy(scores[mask], data.y[mask])
# + F.cross_entropy(scores[mask], data.y[mask]) / scores.shape[1]

# %% mistake: wrong-divisor
# - F.cross_entropy(scores[mask], data.y[mask])
# + F.cross_entropy(scores[mask], data.y[mask]) / len(mask)

# %% mistake: wrong-divisor
# - F.cross_entropy(scores[mask], data.y[mask])
# + F.cross_entropy(scores[mask], data.y[mask]) * mask.sum() / (data.y >= 0).sum()

# %% mistake: minus-one-raises
# Nodes outside the mask go through the loss too, and their label of -1 raises an error.
# - F.cross_entropy(scores[mask], data.y[mask])
# + F.cross_entropy(scores, data.y, reduction="none")[mask].mean()

# %% mistake: scores-times-mask
# Multiplying the scores by the mask does not remove the other nodes from the loss.
# - scores[mask], data.y[mask]
# + scores * mask[:, None], data.y * mask

# %% mistake: scores-times-mask
# - scores[mask], data.y[mask]
# + scores * mask[:, None], data.y

# %% mistake: subgraph-forward
# The model does not see the whole graph. Mask its output, not its input.
# - model(data.x, data.edge_index)
# + model(data.x, subgraph(mask, data.edge_index)[0])

# %% mistake: subgraph-forward
# - model(data.x, data.edge_index)
# + model(data.x * mask[:, None], data.edge_index)

# %% mistake: subgraph-forward
# - model(data.x, data.edge_index)
# + model(data.x, data.edge_index[:, :0])

# %% mistake: subgraph-forward
# - model(data.x, data.edge_index)
# + model(data.x[mask], subgraph(mask, data.edge_index, relabel_nodes=True)[0])
# - scores[mask]
# + scores

# %% mistake: subgraph-forward
# - model(data.x, data.edge_index)
# + model(data.x[mask], data.edge_index)
# - scores[mask]
# + scores

# %% mistake: softmax-twice
# The scores are squashed before cross_entropy, which applies its own softmax.
# - scores[mask]
# + scores[mask].softmax(1)

# %% mistake: softmax-twice
# - scores[mask]
# + scores[mask].sigmoid()

# %% mistake: softmax-twice
# - scores[mask]
# + scores[mask].relu()

# %% mistake: no-log-softmax
# The scores are not turned into log-probabilities, which is what nll_loss expects.
# - F.cross_entropy
# + F.nll_loss

# %% mistake: no-log-softmax
# - F.cross_entropy(scores[mask]
# + F.nll_loss(scores[mask].softmax(1)

# %% mistake: no-log-softmax
# - F.cross_entropy(scores[mask]
# + F.nll_loss(scores[mask].log()

# %% mistake: softmax-over-nodes
# The softmax runs over the nodes. It should run over each node's classes.
# - F.cross_entropy(scores[mask]
# + F.nll_loss(scores.log_softmax(0)[mask]

# %% mistake: softmax-over-nodes
# - F.cross_entropy(scores[mask]
# + F.nll_loss(scores[mask].log_softmax(0)

# %% mistake: sign
# The sign is wrong: a loss is minus the log-probability.
# - F.cross_entropy(scores[mask], data.y[mask])
# + -F.cross_entropy(scores[mask], data.y[mask])

# %% mistake: log-base
# The logarithm is not the natural one.
# - F.cross_entropy(scores[mask], data.y[mask])
# + F.cross_entropy(scores[mask], data.y[mask]) / 0.69314718

# %% mistake: log-base
# - F.cross_entropy(scores[mask], data.y[mask])
# + F.cross_entropy(scores[mask], data.y[mask]) / 2.30258509

# %% mistake: class-zero-dropped
# Nodes of class 0 are left out, though they are labelled.
# - scores[mask], data.y[mask]
# + scores[mask], data.y[mask], ignore_index=0

# %% mistake: classes-balanced
# Classes are weighted equally. Every node in the mask should count the same.
# - scores[mask], data.y[mask]
# + scores[mask], data.y[mask], 1 / data.y[mask].bincount(minlength=scores.shape[1]).clamp(min=1)

# %% mistake: another-loss
# This is another loss than the cross-entropy of a softmax.
# - F.cross_entropy(scores[mask], data.y[mask])
# + F.binary_cross_entropy_with_logits(scores[mask], torch.eye(scores.shape[1])[data.y[mask]])

# %% mistake: another-loss
# - F.cross_entropy(scores[mask], data.y[mask])
# + F.mse_loss(scores[mask], torch.eye(scores.shape[1])[data.y[mask]])

# %% mistake: another-loss
# - scores[mask], data.y[mask]
# + scores[mask], data.y[mask], label_smoothing=0.1

# %% mistake: own-predictions-as-labels
# The model's own predictions stand where the true labels should.
# - data.y[mask]
# + scores[mask].argmax(1)

# %% mistake: mode-changed
# The model's mode is changed. That is the caller's choice.
# - model(data.x, data.edge_index)
# + model.eval()(data.x, data.edge_index)

# %% mistake: mode-changed
# - model(data.x, data.edge_index)
# + model.train()(data.x, data.edge_index)

# %% mistake: gradient-cut
# The value is right, but .item(), .detach(), no_grad or NumPy cuts the gradient off.
# - F.cross_entropy(scores[mask], data.y[mask])
# + F.cross_entropy(scores[mask], data.y[mask]).item()

# %% mistake: backward-called
# backward() is called here, but that is the training loop's job.
# - return F.cross_entropy(scores[mask], data.y[mask])
# + loss = F.cross_entropy(scores[mask], data.y[mask]); loss.backward(); return loss


# %% mistake: overflow
# With large scores, exp overflows or a probability rounds to 0, and an epsilon only caps the loss. Take the softmax and its logarithm in one step.
# - F.cross_entropy(scores[mask]
# + F.nll_loss(scores[mask].softmax(1).log()

# %% mistake: overflow
# - F.cross_entropy(scores[mask]
# + F.nll_loss((scores[mask].softmax(1) + 1e-12).log()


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

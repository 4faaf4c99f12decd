import torch
from torch.nn import functional as F

# %% mistake: all-nodes cost=0.8
# Every node of the batch counts. The others are there only to inform the seeds.
# - logits[:num_seeds]
# + logits

# %% mistake: labels-not-looked-up cost=0.5
# The labels are those of the graph's first nodes. Row i of logits belongs to the node nodes[i].
# - y[nodes]
# + y

# %% mistake: sum-for-mean cost=0.25
# The seeds' losses are added up. The loss is their mean.
# - losses.mean()
# + losses.sum()

# %% mistake: softmax-twice cost=0.35
# cross_entropy is given probabilities. It takes raw scores, and applies the softmax itself.
# - cross_entropy(scores,
# + cross_entropy(scores.softmax(1),

# %% mistake: unlabelled-seeds-in-the-count cost=0.25
# The sum is divided by num_seeds, although some seeds have no label.
# - losses.mean()
# + losses.sum() / num_seeds

# %% mistake: unlabelled-seeds-kept cost=0.3
# A seed without a label is not left out: -1 raises an error, or is taken for a class.
# - labels >= 0
# + labels >= -1

# %% mistake: unlabelled-seeds-kept
# - is_labelled = labels
# + labels = labels % logits.shape[1]
# + is_labelled = labels

# %% mistake: unlabelled-seeds-kept
# - is_labelled = labels
# + labels = labels.clamp(min=0)
# + is_labelled = labels

# %% mistake: class-zero-dropped cost=0.25
# Seeds of class 0 are left out. Only -1 means that there is no label.
# - >= 0
# + > 0

# %% mistake: no-gradient cost=0.4
# The loss is cut off from `logits`, as by .item(), .detach() or NumPy, so nothing could be trained with it.
# - return loss
# + return loss.detach()

# %% mistake: no-softmax cost=0.5
# Raw scores are taken for log-probabilities. nll_loss needs log_softmax first.
# - F.cross_entropy
# + F.nll_loss

# %% mistake: no-logarithm cost=0.5
# nll_loss is given probabilities. It needs their logarithms.
# - F.cross_entropy(scores,
# + F.nll_loss(scores.softmax(1),

# %% mistake: divided-by-batch-size cost=0.3
# The sum is divided by the number of nodes in the batch. The mean is over the labelled seeds.
# - losses.mean()
# + losses.sum() / len(nodes)

# %% mistake: overflow cost=0.2
# The logarithm of a softmax is infinite for scores in the hundreds. log_softmax and cross_entropy avoid that.
# - F.cross_entropy(scores,
# + F.nll_loss(scores.softmax(1).log(),

# %% mistake: overflow
# - F.cross_entropy(scores,
# + F.nll_loss((scores.softmax(1) + 1e-12).log(),

# %% mistake: logits-by-graph-number cost=0.5
# `logits` is indexed with the graph's node numbers. Its rows are in the batch's order.
# - logits[:num_seeds]
# + logits[nodes[:num_seeds]]

# %% mistake: last-nodes cost=0.5
# The last nodes of the batch are taken for the seeds. The seeds come first.
# - logits[:num_seeds]
# + logits[-num_seeds:]
# - [: len(scores)]
# + [-num_seeds:]

# %% mistake: one-node-too-many cost=0.25
# The first node after the seeds counts too.
# - [:num_seeds]
# + [: num_seeds + 1]

# %% mistake: softmax-over-nodes cost=0.4
# The softmax runs over the nodes. It should run over each node's classes.
# - F.cross_entropy(scores,
# + F.nll_loss(scores.log_softmax(0),

# %% mistake: not-reduced cost=0.25
# There is one loss for each seed. Return their mean.
# - losses.mean()
# + losses


# %% right: ignore-index
def seed_loss(logits, y, nodes, num_seeds):
    target = y[nodes]
    target[num_seeds:] = -1
    return torch.nn.CrossEntropyLoss(ignore_index=-1)(logits, target)


# %% right: loop
def seed_loss(logits, y, nodes, num_seeds):
    terms = []
    for row in range(num_seeds):
        label = int(y[nodes[row]])
        if label != -1:
            terms.append(logits[row].logsumexp(0) - logits[row, label])
    return sum(terms) / len(terms)


# %% right: one-hot-in-float64
def seed_loss(logits, y, nodes, num_seeds):
    hot = y[nodes[:num_seeds], None] == torch.arange(logits.shape[1])
    return -(hot * logits[:num_seeds].double().log_softmax(1)).sum().reshape(1) / hot.sum()

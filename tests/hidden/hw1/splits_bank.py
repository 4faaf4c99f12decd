import torch


def first(allowed, count):
    return allowed & (allowed.cumsum(0) <= count)


def by_class(allowed, y, count, generator):
    order = (y + torch.rand(len(y), generator=generator)).argsort()
    return torch.isin(torch.arange(len(y)), order[allowed[order]][:count])


# %% mistake: unlabelled-nodes-used cost=0.3
# Nodes whose label is -1 get into a mask. They have no label to learn from or to score.
# - for_val = has_label
# + for_val = (y >= -1)
# %% mistake: unlabelled-nodes-used
# - y >= 0
# + y >= -1

# %% mistake: minus-one-as-class cost=0.25
# -1 is treated as a class, and gets training nodes of its own.
# - y[has_label].unique()
# + y.unique()

# %% mistake: seed-ignored cost=0.3
# The draw does not follow the seed: a generator that is used is not the one that is seeded.
# - torch.Generator().manual_seed(seed)
# + None

# %% mistake: val-overlaps-test cost=0.4
# val and test share nodes, so the model is chosen on nodes that then score it.
# - for_val & ~val
# + for_val

# %% mistake: train-overlaps-held-out cost=0.4
# Training nodes turn up again in val or test, which inflates the accuracy.
# -  & ~train
# +
# %% mistake: train-overlaps-held-out
# - draw(for_val, num_val)
# + draw(has_label, num_val)
# %% mistake: train-overlaps-held-out
# - for_val & ~val
# + has_label & ~val

# %% mistake: not-per-class cost=0.5
# Training nodes are drawn from all classes at once. Each class needs its own exact share.
# - y == label
# + has_label & ~(train)
# %% mistake: not-per-class
# - y == label
# + has_label
# - train |=
# + train =

# %% mistake: test-takes-the-rest cost=0.25
# test takes all the nodes that are left, not num_test of them.
# - , num_test)
# + , len(y))

# %% mistake: held-out-not-shuffled cost=0.35
# val and test are cut from the remaining nodes in order, without shuffling them first.
# - draw(for_val
# + first(for_val
# - draw(for_test
# + first(for_test
# %% mistake: held-out-not-shuffled
# - draw(for_val, num_val)
# + by_class(for_val, y, num_val, generator)
# - draw(for_test, num_test)
# + by_class(for_test, y, num_test, generator)

# %% mistake: class-skipped cost=0.25
# One class gets no training nodes. Check both ends of the range of classes.
# - y[has_label].unique()
# + range(int(y.max()))
# %% mistake: class-skipped
# - y[has_label].unique()
# + y[y > 0].unique()
# %% mistake: class-skipped
# - y[has_label].unique()
# + y.unique()[1:]
# %% mistake: class-skipped
# - y >= 0
# + y > 0

# %% mistake: integer-masks cost=0.2
# The masks hold numbers, not booleans. As an index, 0 and 1 would pick nodes 0 and 1.
# - return masks
# + masks = [mask.long() for mask in masks]
# + return masks

# %% mistake: indices-not-masks cost=0.35
# These are lists of nodes. A mask has one boolean for every node.
# - return masks
# + masks = [mask.nonzero().flatten() for mask in masks]
# + return masks

# %% mistake: train-not-shuffled cost=0.35
# The training nodes are the first of each class, whatever the seed.
# - draw(members
# + first(members

# %% mistake: seed-fixed cost=0.25
# The seed is a constant in the code, so the argument changes nothing.
# - manual_seed(seed)
# + manual_seed(0)

# %% mistake: with-replacement cost=0.35
# Nodes are drawn with replacement, so repeats leave the masks too small.
# - torch.randperm(len(nodes), generator=generator)
# + torch.randint(len(nodes), (count,), generator=generator)
# %% mistake: with-replacement
# - train |= draw(members, train_per_class)
# + train[torch.multinomial(members.float(), train_per_class, True, generator=generator)] = True

# %% mistake: not-shuffled cost=0.6
# Nodes are taken in their order, not drawn at random.
# - torch.randperm(len(nodes), generator=generator)
# + torch.arange(len(nodes))

# %% mistake: test-slice-too-short cost=0.25
# The slice for test ends at num_test, although it starts after val.
# - , num_test)
# + , max(num_test - num_val, 0))

# %% mistake: val-and-test-swapped cost=0.2
# val and test, or their sizes, are the wrong way round.
# - masks = train, val, test
# + masks = train, test, val

# %% mistake: positions-for-nodes cost=0.45
# Positions in a list of candidates are used as node numbers. Look the nodes up in that list.
# - nodes[order[:count]]
# + order[:count]
# %% mistake: positions-for-nodes
# - y == label
# + torch.arange(len(y)) < (label == y).sum()

# %% mistake: python-logic-on-tensors cost=0.25
# `and`, `or` and `not` need a single value. Masks are combined with `&`, `|` and `~`.
# -  & ~train
# +  and not train

# %% mistake: unlabelled-removed-late cost=0.3
# Nodes labelled -1 are removed after the draw, which leaves the masks too small.
# - for_val = has_label
# + for_val = (y >= -1)
# - masks = train
# + val, test = val & has_label, test & has_label
# + masks = train

# %% mistake: only-last-class cost=0.35
# Each class overwrites the training mask, so only the last one remains.
# - train |=
# + train =

# %% mistake: share-divided cost=0.3
# train_per_class is shared out among the classes, but each class gets that many.
# - , train_per_class)
# + , train_per_class // (int(y.max()) + 1))

# %% mistake: size-off-by-one cost=0.2
# A mask has one node too many or too few. Check the ends of the slices.
# - , train_per_class)
# + , train_per_class + 1)
# %% mistake: size-off-by-one
# - , train_per_class)
# + , train_per_class - 1)
# %% mistake: size-off-by-one
# - , num_val)
# + , num_val + 1)
# %% mistake: size-off-by-one
# - , num_test)
# + , num_test + 1)
# %% mistake: size-off-by-one
# - , num_test)
# + , max(num_test - 1, 0))

# %% mistake: one-size-for-both cost=0.25
# val and test get the same size, but each has its own.
# - , num_test)
# + , num_val)

# %% mistake: class-count-fixed cost=0.2
# The number of classes is a constant in the code. Take it from y.
# - y[has_label].unique()
# + range(7)

# %% mistake: class-zero-held-back cost=0.25
# Class 0 never gets into val or test. Only -1 means that a node has no label.
# - for_val = has_label
# + for_val = (y > 0)

# %% mistake: seed-zero cost=0.1
# A seed of 0 is treated as no seed.
# - torch.Generator().manual_seed(seed)
# + torch.Generator().manual_seed(seed) if seed else None

# %% mistake: minus-zero cost=0.1
# The slice [-k:] takes everything when k is 0.
# - , num_test)
# + , num_test or len(y))

# %% mistake: train-is-a-block cost=0.35
# Only the start is random: a class's training nodes are consecutive.
# - train |= draw(members, train_per_class)
# + train[members.nonzero().flatten().roll(seed)[:train_per_class]] = True


# %% right: one-permutation
import torch


def split_masks(y, train_per_class, num_val, num_test, seed):
    torch.manual_seed(seed)
    order = torch.randperm(len(y))
    order = order[y[order] != -1]
    masks = torch.zeros(3, len(y), dtype=torch.bool)
    for label in range(int(y.max()) + 1):
        masks[0, order[y[order] == label][:train_per_class]] = True
    rest = order[~masks[0, order]]
    masks[1, rest[:num_val]] = True
    masks[2, rest[num_val : num_val + num_test]] = True
    return tuple(masks)


# %% right: numpy-choice
import numpy as np


def split_masks(y, train_per_class, num_val, num_test, seed):
    y, rng = np.asarray(y), np.random.RandomState(seed)
    role = np.where(y < 0, "none", "free").astype("U5")
    for label in np.unique(y[y >= 0]):
        role[rng.choice(np.flatnonzero(y == label), train_per_class, replace=False)] = "train"
    for name, count in (("val", num_val), ("test", num_test)):
        role[rng.choice(np.flatnonzero(role == "free"), count, replace=False)] = name
    return role == "train", role == "val", role == "test"


# %% right: python-sets
import random

import torch


def split_masks(labels, k, n_val, n_test, seed):
    rng, by_class = random.Random(seed), {}
    for node, label in enumerate(labels.tolist()):
        if label != -1:
            by_class.setdefault(label, []).append(node)
    train = {node for nodes in by_class.values() for node in rng.sample(nodes, k)}
    rest = sorted({node for nodes in by_class.values() for node in nodes} - train)
    held_out = rng.sample(rest, n_val + n_test)
    parts = train, set(held_out[:n_val]), set(held_out[n_val:])
    return [torch.tensor([node in part for node in range(len(labels))]) for part in parts]

# %% mistake: integer-masks
# The masks hold numbers, not booleans. As an index, 0 and 1 would pick nodes 0 and 1.
# - return train, val, test
# + return train.long(), val.long(), test.long()

# %% mistake: indices-not-masks
# These are lists of nodes. A mask has one boolean for every node.
# - return train, val, test
# + return [mask.nonzero().flatten() for mask in (train, val, test)]

# %% mistake: val-and-test-swapped
# val and test, or their sizes, are the wrong way round.
# - return train, val, test
# + return train, test, val

# %% mistake: unlabelled-nodes-used
# Nodes whose label is -1 get into a mask. They have no label to learn from or to score.
# - has_label = y >= 0
# + has_label = y >= -1

# %% mistake: unlabelled-nodes-used
# - draw(has_label & ~train, num_val)
# + draw(~train, num_val)
# - draw(has_label & ~train & ~val, num_test)
# + draw(~train & ~val, num_test)

# %% mistake: minus-one-as-class
# -1 is treated as a class, and gets training nodes of its own.
# - y[has_label].unique()
# + y.unique()

# %% mistake: unlabelled-removed-late
# Nodes labelled -1 are removed after the draw, which leaves the masks too small.
# - draw(has_label & ~train, num_val)
# + draw(~train, num_val) & has_label
# - draw(has_label & ~train & ~val, num_test)
# + draw(~train & ~val, num_test) & has_label

# %% mistake: class-skipped
# One class gets no training nodes. Check both ends of the range of classes.
# - y[has_label].unique()
# + range(int(y.max()))

# %% mistake: class-skipped
# - y[has_label].unique()
# + y[has_label].unique()[1:]

# %% mistake: class-skipped
# - has_label = y >= 0
# + has_label = y > 0

# %% mistake: only-last-class
# Each class overwrites the training mask, so only the last one remains.
# - train |= draw
# + train = draw

# %% mistake: val-overlaps-test
# val and test share nodes, so the model is chosen on nodes that then score it.
# - has_label & ~train & ~val
# + has_label & ~train

# %% mistake: train-overlaps-held-out
# Training nodes turn up again in val or test, which inflates the accuracy.
# - draw(has_label & ~train, num_val)
# + draw(has_label, num_val)
# - has_label & ~train & ~val
# + has_label & ~val

# %% mistake: train-overlaps-held-out
# - draw(has_label & ~train, num_val)
# + draw(has_label, num_val)

# %% mistake: train-overlaps-held-out
# - has_label & ~train & ~val
# + has_label & ~val

# %% mistake: drawn-independently
# Each mask is drawn from all nodes, so they overlap. Draw each from what the earlier ones left.
# - draw(has_label & ~train, num_val)
# + draw(has_label, num_val)
# - has_label & ~train & ~val
# + has_label

# %% mistake: not-per-class
# Training nodes are drawn from all classes at once. Each class needs its own exact share.
# - train |= draw(y == label, train_per_class)
# + train |= draw(has_label & ~train, train_per_class)

# %% mistake: not-per-class
# - train |= draw(y == label, train_per_class)
# + train = draw(has_label, train_per_class)

# %% mistake: share-divided
# train_per_class is shared out among the classes, but each class gets that many.
# - label, train_per_class)
# + label, train_per_class // (int(y.max()) + 1))

# %% mistake: size-off-by-one
# A mask has one node too many or too few. Check the ends of the slices.
# - label, train_per_class)
# + label, train_per_class + 1)

# %% mistake: size-off-by-one
# - label, train_per_class)
# + label, train_per_class - 1)

# %% mistake: size-off-by-one
# - ~train, num_val)
# + ~train, num_val + 1)

# %% mistake: size-off-by-one
# - ~val, num_test)
# + ~val, num_test + 1)

# %% mistake: size-off-by-one
# - ~val, num_test)
# + ~val, max(num_test - 1, 0))

# %% mistake: test-takes-the-rest
# test takes all the nodes that are left, not num_test of them.
# - ~val, num_test)
# + ~val, len(y))

# %% mistake: test-slice-too-short
# The slice for test ends at num_test, although it starts after val.
# - ~val, num_test)
# + ~val, max(num_test - num_val, 0))

# %% mistake: one-size-for-both
# val and test get the same size, but each has its own.
# - ~val, num_test)
# + ~val, num_val)

# %% mistake: with-replacement
# Nodes are drawn with replacement, so repeats leave the masks too small.
# - torch.randperm(len(nodes), generator=generator)[:count]
# + torch.randint(len(nodes), (count,), generator=generator)

# %% mistake: seed-ignored
# The draw does not follow the seed: a generator that is used is not the one that is seeded.
# - , generator=generator
# +

# %% mistake: seed-fixed
# The seed is a constant in the code, so the argument changes nothing.
# - manual_seed(seed)
# + manual_seed(0)

# %% mistake: seed-zero
# A seed of 0 is treated as no seed.
# - torch.Generator().manual_seed(seed)
# + torch.Generator().manual_seed(seed) if seed else None

# %% mistake: not-shuffled
# Nodes are taken in their order, not drawn at random.
# - torch.randperm(len(nodes), generator=generator)[:count]
# + :count

# %% mistake: train-not-shuffled
# The training nodes are the first of each class, whatever the seed.
# - draw(y == label, train_per_class)
# + (y == label) & ((y == label).cumsum(0) <= train_per_class)

# %% mistake: held-out-not-shuffled
# val and test are cut from the remaining nodes in order, without shuffling them first.
# - draw(has_label & ~train, num_val)
# + first(has_label & ~train, num_val)
# - draw(has_label & ~train & ~val, num_test)
# + first(has_label & ~train & ~val, num_test)
def first(allowed, count):
    return allowed & (allowed.cumsum(0) <= count)


# %% mistake: held-out-not-shuffled
# - draw(has_label & ~train, num_val)
# + by_class(has_label & ~train, y, num_val, generator)
# - draw(has_label & ~train & ~val, num_test)
# + by_class(has_label & ~train & ~val, y, num_test, generator)
def by_class(allowed, y, count, generator):
    order = (y + torch.rand(len(y), generator=generator)).argsort()
    return torch.isin(torch.arange(len(y)), order[allowed[order]][:count])


# %% mistake: minus-zero
# The slice [-k:] takes everything when k is 0.
# - ~val, num_test)
# + ~val, num_test or len(y))

# %% mistake: class-skipped
# - y[has_label].unique()
# + y.unique()[1:]

# %% mistake: class-zero-held-back
# Class 0 never gets into val or test. Only -1 means that a node has no label.
# - draw(has_label & ~train, num_val)
# + draw((y > 0) & ~train, num_val)
# - has_label & ~train & ~val
# + (y > 0) & ~train & ~val

# %% mistake: positions-for-nodes
# Positions in a list of candidates are used as node numbers. Look the nodes up in that list.
# - chosen[nodes[torch.randperm(len(nodes), generator=generator)[:count]]]
# + chosen[torch.randperm(len(nodes), generator=generator)[:count]]

# %% mistake: positions-for-nodes
# - train |= draw(y == label, train_per_class)
# + train |= draw(torch.arange(len(y)) < (y == label).sum(), train_per_class)

# %% mistake: with-replacement
# - train |= draw(y == label, train_per_class)
# + train[torch.multinomial((y == label).float(), train_per_class, True, generator=generator)] = True

# %% mistake: class-count-fixed
# The number of classes is a constant in the code. Take it from y.
# - y[has_label].unique()
# + range(7)

# %% mistake: train-is-a-block
# Only the start is random: a class's training nodes are consecutive.
# - train |= draw(y == label, train_per_class)
# + train[(y == label).nonzero().flatten().roll(seed)[:train_per_class]] = True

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

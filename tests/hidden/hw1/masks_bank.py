import math
import random

import torch

FRACTION = {{fraction}}

# %% mistake: seed-ignored cost=0.35
# The draw does not follow the seed: the generator that is used is not the one that is seeded.
# - torch.Generator().manual_seed(seed)
# + None

# %% mistake: integer-masks cost=0.25
# The masks hold numbers, not booleans. As an index, 0 and 1 would pick nodes 0 and 1.
# - return masks
# + masks = [mask.long() for mask in masks]
# + return masks

# %% mistake: coin-per-node cost=0.45
# Each node is decided by its own coin, so the count is right only on average.
# - labelled[order[:count]] = True
# + labelled = torch.rand(num_nodes, generator=generator) < labelled_fraction

# %% mistake: count-rounded cost=0.15
# The count is rounded to the nearest or up, but int() rounds down.
# - int(labelled_fraction * num_nodes)
# + round(labelled_fraction * num_nodes)
# %% mistake: count-rounded
# - int(labelled_fraction * num_nodes)
# + int(labelled_fraction * num_nodes + 0.5)
# %% mistake: count-rounded
# - int(labelled_fraction * num_nodes)
# + math.ceil(labelled_fraction * num_nodes)

# %% mistake: indices-not-masks cost=0.45
# These are lists of nodes. A mask has one boolean for every node.
# - return masks
# + masks = [mask.nonzero().flatten() for mask in masks]
# + return masks

# %% mistake: masks-swapped cost=0.25
# The two masks are the wrong way round: the labelled one comes first.
# - labelled, unlabelled
# + unlabelled, labelled
# %% mistake: masks-swapped
# - int(labelled_fraction * num_nodes)
# + int((1 - labelled_fraction) * num_nodes)

# %% mistake: with-replacement cost=0.35
# Nodes are drawn with replacement, so repeats leave too few of them labelled.
# - torch.randperm(num_nodes, generator=generator)
# + torch.randint(num_nodes, (num_nodes,), generator=generator)

# %% mistake: not-shuffled cost=0.8
# Nodes are taken in their order, not drawn at random.
# - torch.randperm(num_nodes, generator=generator)
# + torch.arange(num_nodes)
# %% mistake: not-shuffled
# - torch.randperm(num_nodes, generator=generator)
# + (torch.arange(num_nodes) % 3).argsort(stable=True)

# %% mistake: seed-fixed cost=0.3
# The seed is a constant in the code, so the argument changes nothing.
# - manual_seed(seed)
# + manual_seed(52)

# %% mistake: count-off-by-one cost=0.2
# The number of labelled nodes is off by one.
# - int(labelled_fraction * num_nodes)
# + 1 + int(num_nodes * labelled_fraction)
# %% mistake: count-off-by-one
# - order[:count]
# + order[1:count]

# %% mistake: same-mask-twice cost=0.4
# Both masks are the same. The second should be the opposite of the first.
# - ~labelled
# + labelled

# %% mistake: fraction-ignored cost=0.3
# The fraction is a constant in the code, so the argument changes nothing.
# - int(labelled_fraction * num_nodes)
# + int({{ fraction }} * num_nodes)

# %% mistake: one-mask cost=0.4
# Only one mask comes back. Return the pair (labelled, unlabelled).
# - labelled, unlabelled
# + labelled

# %% mistake: count-is-a-float cost=0.25
# A slice or a size needs a whole number. Turn the count into one with int().
# - int(labelled_fraction * num_nodes)
# + labelled_fraction * num_nodes

# %% mistake: negation-of-a-mask cost=0.25
# A boolean mask is negated with `~`. `not` and `1 -` do not work on it, nor `~` on floats.
# - ~labelled
# + not labelled
# %% mistake: negation-of-a-mask
# - ~labelled
# + 1 - labelled
# %% mistake: negation-of-a-mask
# - ~labelled
# + ~(labelled.float())

# %% mistake: extra-axis cost=0.15
# The masks have an extra axis. Their shape is (num_nodes,).
# - return masks
# + masks = [mask[:, None] for mask in masks]
# + return masks

# %% mistake: masks-overlap cost=0.4
# Some nodes are in both masks. Derive the second mask from the first.
# - ~labelled
# + torch.ones_like(labelled)

# %% mistake: nodes-left-out cost=0.25
# Some nodes are in neither mask. Every node that is not labelled is unlabelled.
# - ~labelled
# + ~(labelled | (torch.arange(num_nodes) == order[-1]))

# %% mistake: drawn-twice cost=0.45
# The two masks come from separate draws. Derive the second from the first.
# - ~labelled
# + ~(labelled.flip(0))

# %% mistake: seed-zero cost=0.1
# A seed of 0 is treated as no seed.
# - torch.Generator().manual_seed(seed)
# + torch.Generator().manual_seed(seed) if seed else None

# %% mistake: random-block cost=0.6
# Only the start is random: the labelled nodes are consecutive.
# - torch.randperm(num_nodes, generator=generator)
# + torch.arange(num_nodes).roll(seed)

# %% mistake: node-never-drawn cost=0.2
# One node can never be drawn. Check both ends of the range.
# - torch.randperm(num_nodes, generator=generator)
# + torch.randperm(num_nodes - 1, generator=generator)
# %% mistake: node-never-drawn
# - torch.randperm(num_nodes, generator=generator)
# + torch.tensor(random.Random(seed).sample(range(num_nodes - 1), int(num_nodes * labelled_fraction))).long()

# %% mistake: at-least-one cost=0.1
# At least one node is always labelled, even where the count should be 0.
# - int(labelled_fraction * num_nodes)
# + max(1, int(num_nodes * labelled_fraction))

# %% mistake: fraction-truncated cost=0.8
# int() is applied to the fraction before multiplying, which makes it 0.
# - int(labelled_fraction * num_nodes)
# + int(labelled_fraction) * num_nodes

# %% mistake: defaults-changed cost=0.1
# Leaving the arguments out gives other masks than passing the stub's defaults does.
# - seed: int = 52
# + seed: int = 0

# %% mistake: minus-zero cost=0.1
# The slice [-k:] takes everything when k is 0.
# - order[:count]
# + order[-count:]


# %% mistake: all-labelled cost=1
# Every node is labelled, whatever the fraction.
def build_masks(num_nodes, labelled_fraction=0, seed=0):
    labelled = torch.ones(num_nodes, dtype=torch.bool)
    return labelled, ~labelled


# %% mistake: all-labelled
def build_masks(num_nodes, labelled_fraction=0, seed=0):
    labelled = torch.ones(num_nodes, dtype=torch.bool)
    return labelled, labelled.clone()


# %% right: numpy-choice
import numpy as np


def build_masks(num_nodes, labelled_fraction=FRACTION, seed=52):
    count = int(labelled_fraction * num_nodes)
    chosen = np.random.default_rng(seed).choice(num_nodes, count, replace=False)
    labelled = np.isin(np.arange(num_nodes), chosen)
    return labelled, np.logical_not(labelled)


# %% right: python-lists
import random


def build_masks(n, fraction=FRACTION, seed=52):
    random.seed(seed)
    chosen = set(random.sample(range(n), int(fraction * n)))
    return [node in chosen for node in range(n)], [node not in chosen for node in range(n)]


# %% right: ranks-under-the-global-seed
import torch


def build_masks(num_nodes, labelled_fraction=FRACTION, seed=52):
    torch.manual_seed(seed)
    labelled = torch.rand(num_nodes).argsort() < int(labelled_fraction * num_nodes)
    return labelled, ~labelled

import math
import random

# %% mistake: integer-masks
# The masks hold numbers, not booleans. As an index, 0 and 1 would pick nodes 0 and 1.
# - return labelled, ~labelled
# + return labelled.long(), 1 - labelled.long()
# %% mistake: indices-not-masks
# These are lists of nodes. A mask has one boolean for every node.
# - return labelled, ~labelled
# + return labelled.nonzero().flatten(), (~labelled).nonzero().flatten()
# %% mistake: extra-axis
# The masks have an extra axis. Their shape is (num_nodes,).
# - return labelled, ~labelled
# + return labelled[:, None], ~labelled[:, None]
# %% mistake: one-mask
# Only one mask comes back. Return the pair (labelled, unlabelled).
# - return labelled, ~labelled
# + return labelled
# %% mistake: masks-swapped
# The two masks are the wrong way round: the labelled one comes first.
# - return labelled, ~labelled
# + return ~labelled, labelled
# %% mistake: masks-swapped
# - int(labelled_fraction * num_nodes)
# + int((1 - labelled_fraction) * num_nodes)
# %% mistake: same-mask-twice
# Both masks are the same. The second should be the opposite of the first.
# - return labelled, ~labelled
# + return labelled, labelled
# %% mistake: masks-overlap
# Some nodes are in both masks. Derive the second mask from the first.
# - return labelled, ~labelled
# + return labelled, torch.ones_like(labelled)
# %% mistake: nodes-left-out
# Some nodes are in neither mask. Every node that is not labelled is unlabelled.
# - return labelled, ~labelled
# + return labelled, ~labelled & (torch.arange(num_nodes) != order[-1])
# %% mistake: seed-ignored
# The draw does not follow the seed: the generator that is used is not the one that is seeded.
# - , generator=torch.Generator().manual_seed(seed)
# +
# %% mistake: seed-fixed
# The seed is a constant in the code, so the argument changes nothing.
# - manual_seed(seed)
# + manual_seed(52)
# %% mistake: seed-zero
# A seed of 0 is treated as no seed.
# - torch.Generator().manual_seed(seed)
# + torch.Generator().manual_seed(seed) if seed else None
# %% mistake: not-shuffled
# Nodes are taken in their order, not drawn at random.
# - torch.randperm(num_nodes, generator=torch.Generator().manual_seed(seed))
# + torch.arange(num_nodes)
# %% mistake: not-shuffled
# - torch.randperm(num_nodes, generator=torch.Generator().manual_seed(seed))
# + (torch.arange(num_nodes) % 3).argsort(stable=True)
# %% mistake: random-block
# Only the start is random: the labelled nodes are consecutive.
# - torch.randperm(num_nodes, generator=torch.Generator().manual_seed(seed))
# + torch.arange(num_nodes).roll(seed)
# %% mistake: node-never-drawn
# One node can never be drawn. Check both ends of the range.
# - torch.randperm(num_nodes,
# + torch.randperm(num_nodes - 1,
# %% mistake: with-replacement
# Nodes are drawn with replacement, so repeats leave too few of them labelled.
# - torch.randperm(num_nodes,
# + torch.randint(num_nodes, (num_nodes,),
# %% mistake: coin-per-node
# Each node is decided by its own coin, so the count is right only on average.
# - return labelled, ~labelled
# + return (m := torch.rand(num_nodes, generator=torch.Generator().manual_seed(seed)) < labelled_fraction), ~m
# %% mistake: count-rounded
# The count is rounded to the nearest or up, but int() rounds down.
# - int(labelled_fraction * num_nodes)
# + round(labelled_fraction * num_nodes)
# %% mistake: count-rounded
# - int(labelled_fraction * num_nodes)
# + int(labelled_fraction * num_nodes + 0.5)
# %% mistake: count-rounded
# - int(labelled_fraction * num_nodes)
# + math.ceil(labelled_fraction * num_nodes)
# %% mistake: count-off-by-one
# The number of labelled nodes is off by one.
# - int(labelled_fraction * num_nodes)
# + int(labelled_fraction * num_nodes) + 1
# %% mistake: count-off-by-one
# - order[: int(
# + order[1 : int(
# %% mistake: at-least-one
# At least one node is always labelled, even where the count should be 0.
# - int(labelled_fraction * num_nodes)
# + max(1, int(labelled_fraction * num_nodes))
# %% mistake: fraction-ignored
# The fraction is a constant in the code, so the argument changes nothing.
# - int(labelled_fraction * num_nodes)
# + int(0.2 * num_nodes)
# %% mistake: fraction-truncated
# int() is applied to the fraction before multiplying, which makes it 0.
# - int(labelled_fraction * num_nodes)
# + int(labelled_fraction) * num_nodes
# %% mistake: defaults-changed
# Leaving the arguments out gives other masks than passing the stub's defaults does.
# - seed: int = 52
# + seed: int = 0
# %% mistake: node-never-drawn
# - torch.randperm(num_nodes, generator=torch.Generator().manual_seed(seed))
# + torch.tensor(random.Random(seed).sample(range(num_nodes - 1), int(labelled_fraction * num_nodes))).long()
# %% mistake: drawn-twice
# The two masks come from separate draws. Derive the second from the first.
# - return labelled, ~labelled
# + return labelled, ~labelled.flip(0)
# %% mistake: minus-zero
# The slice [-k:] takes everything when k is 0.
# - order[: int(labelled_fraction * num_nodes)]
# + order[-int(labelled_fraction * num_nodes) :]
# %% right: numpy-choice
import numpy as np


def build_masks(num_nodes, labelled_fraction=0.2, seed=52):
    count = int(labelled_fraction * num_nodes)
    chosen = np.random.default_rng(seed).choice(num_nodes, count, replace=False)
    labelled = np.isin(np.arange(num_nodes), chosen)
    return labelled, np.logical_not(labelled)


# %% right: python-lists
import random


def build_masks(n, fraction=0.2, seed=52):
    random.seed(seed)
    chosen = set(random.sample(range(n), int(fraction * n)))
    return [node in chosen for node in range(n)], [node not in chosen for node in range(n)]


# %% right: ranks-under-the-global-seed
import torch


def build_masks(num_nodes, labelled_fraction=0.2, seed=52):
    torch.manual_seed(seed)
    labelled = torch.rand(num_nodes).argsort() < int(labelled_fraction * num_nodes)
    return labelled, ~labelled

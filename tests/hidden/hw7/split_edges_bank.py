import random

import networkx as nx
import numpy as np
import torch

# %% mistake: directions-split-apart cost=0.8
# The columns are dealt out one by one, so a link can be held out while its reverse is trained on. Deal out links.
# - edge_index[:, edge_index[0] < edge_index[1]]
# + edge_index
# - torch.cat([kept, kept.flip(0)], dim=1)
# + kept

# %% mistake: directions-split-apart
# - edge_index[:, edge_index[0] < edge_index[1]]
# + edge_index

# %% mistake: directions-split-apart
# - edge_index[:, edge_index[0] < edge_index[1]]
# + edge_index
# - return train,
# + return train.unique(dim=1),

# %% mistake: train-one-direction cost=0.3
# train lists each link once, so messages would flow one way only.
# - torch.cat([kept, kept.flip(0)], dim=1)
# + kept

# %% mistake: seed-unused cost=0.25
# The same seed gives different splits. Does the generator that you seed also do the drawing?
# - , generator=generator
# +

# %% mistake: always-the-same-split cost=0.35
# Every seed gives the same split: the links are not shuffled, or not with this seed.
# - manual_seed(seed)
# + manual_seed(42)

# %% mistake: held-out-both-directions cost=0.25
# val and test list each link in both directions. They should list it once.
# - kept =
# + val, test = (torch.cat([part, part.flip(0)], dim=1) for part in (val, test))
# + kept =

# %% mistake: val-and-test-overlap cost=0.45
# val and test share links: both are taken from the start of the shuffled list, or each is drawn on its own.
# - num_val:held_out
# + :num_test

# %% mistake: val-and-test-overlap
# - num_val:held_out
# + :num_test
# - num_val + num_test
# + max(num_val, num_test)

# %% mistake: val-and-test-overlap
# - links[:, num_val:held_out]
# + links[:, torch.randperm(len(order), generator=generator)[:num_test]]
# - links[:, held_out:]
# + links[:, ~(links[:, :, None] == torch.cat([val, test], 1)[:, None]).all(0).any(1)]

# %% mistake: test-left-in-train cost=0.6
# The test links are still in train.
# - held_out:]
# + num_val:]

# %% mistake: val-left-in-train cost=0.6
# The validation links are still in train.
# - links[:, held_out:]
# + torch.cat([links[:, :num_val], links[:, held_out:]], dim=1)

# %% mistake: val-and-test-swapped cost=0.2
# val and test have each other's sizes. The order is train, val, test.
# - held_out =
# + num_val, num_test = num_test, num_val
# + held_out =

# %% mistake: nothing-removed cost=0.9
# train still has every link, so the model would be shown the answers.
# - links[:, held_out:]
# + links

# %% mistake: reverse-left-in-train cost=0.7
# A held-out link is taken out of train in one direction only. Its reverse gives it away.
# - return
# + train = torch.cat([train, links[:, :held_out].flip(0)], dim=1)
# + return

# %% mistake: slice-ends-at-num-test cost=0.3
# test is too short: a slice ends at a position, not after a number of items.
# - num_val:held_out
# + num_val:num_test

# %% mistake: flipped-along-columns cost=0.3
# train has each link twice in the same direction. To reverse an edge, swap the two rows.
# - kept.flip(0)
# + kept.flip(1)

# %% mistake: minus-zero cost=0.2
# The split breaks when no test link is asked for: the slice [-0:] is the whole list.
# - links[:, num_val:held_out]
# + links[:, -num_test:]
# - links[:, held_out:]
# + links[:, num_val:-num_test]

# %% mistake: empty-part-has-no-rows cost=0.1
# A part without links should still have the shape (2, 0). An empty list does not know that.
# - val, test
# + *(part if part.numel() else torch.tensor([]) for part in (val, test))

# %% mistake: first-half-taken-for-links cost=0.5
# The first half of the columns, or every other one, is taken for the links. The columns come in any order.
# - edge_index[:, edge_index[0] < edge_index[1]]
# + edge_index[:, : edge_index.shape[1] // 2]

# %% mistake: drawn-with-replacement cost=0.5
# Links are drawn with replacement, so some come up twice.
# - torch.randperm(links.shape[1],
# + torch.randint(links.shape[1], links.shape[1:],

# %% mistake: drawn-with-replacement
# - links = links[:, order]
# + drawn = torch.randint(len(order), (num_val + num_test,), generator=generator)
# + links = links[:, torch.cat([drawn, order[~torch.isin(order, drawn)]])]

# %% mistake: counts-halved cost=0.3
# Only half as many links are held out as asked for. num_val and num_test count links, not directions.
# - links = links[:, order]
# + links = links[:, order]
# + num_val, num_test = num_val // 2, num_test // 2

# %% mistake: one-edge-per-row cost=0.2
# The parts have one edge in each row. They should have one in each column, as edge_index does.
# - return train, val, test
# + return train.T, val.T, test.T

# %% mistake: float-nodes cost=0.15
# The nodes come back as floats, which cannot index a tensor.
# - links[:, order]
# + links[:, order].float()

# %% mistake: seed-zero-ignored cost=0.1
# The seed 0 is treated as no seed.
# - order =
# + generator = generator if seed else None
# + order =

# %% mistake: not-shuffled-evenly cost=0.3
# Only a few of the possible splits ever come up, as when one block of links is cut out. Shuffle all links.
# - links[:, order]
# + links.roll(int(order[0]) if len(order) < 20 else seed, dims=1)


# %% right: sets
def split_edges(edge_index, num_val, num_test, seed):
    links = sorted({tuple(sorted(edge)) for edge in edge_index.T.tolist()})
    held = random.Random(seed).sample(links, num_val + num_test)
    gone = set(held)
    train = [edge for edge in edge_index.T.tolist() if tuple(sorted(edge)) not in gone]
    parts = train, held[num_test:], held[:num_test]
    return tuple([[u for u, _ in part], [v for _, v in part]] for part in parts)


# %% right: labels
def split_edges(edges, a, b, seed):
    edges = edges.numpy()
    links, which = np.unique(np.sort(edges, axis=0), axis=1, return_inverse=True)
    part = np.repeat([0, 1, 2], [links.shape[1] - a - b, a, b])
    np.random.seed(seed)
    np.random.shuffle(part)
    return edges[:, part[which.ravel()] == 0], links[::-1, part == 1], links[:, part == 2]


# %% right: networkx
def split_edges(edge_index, num_val, num_test, seed):
    torch.manual_seed(seed)
    graph = nx.Graph(edge_index.T.tolist())
    held = []
    for count in (num_test, num_val):
        links = torch.tensor(list(graph.edges))
        held.append(links[torch.rand(len(links)).argsort()[:count]])
        graph.remove_edges_from(held[-1].tolist())
    return [torch.tensor(list(graph.to_directed().edges)).T, held[1].T, held[0].T]

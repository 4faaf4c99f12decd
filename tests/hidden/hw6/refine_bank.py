from collections import Counter

import numpy as np
import torch

# %% mistake: set-for-multiset cost=0.4
# Only which colours the neighbours have is kept, not how often each occurs.
# - multiset =
# + heard = list(dict.fromkeys(heard))
# + multiset =

# %% mistake: own-colour-dropped cost=0.4
# A node's own colour plays no part in its new one, so nodes that differed can merge.
# - (current[node], multiset)
# + multiset

# %% mistake: neighbours-not-sorted cost=0.35
# The order in which the neighbours are listed changes the colour. A multiset has no order.
# - sorted(heard)
# + heard

# %% mistake: neighbours-not-sorted
# - sorted(heard)
# + heard
# - for sender, receiver in
# + for receiver, sender in

# %% mistake: neighbours-not-sorted
# - sorted(heard)
# + heard
# - in around]
# + in sorted(around)]

# %% mistake: updated-in-place cost=0.35
# Later nodes see colours of the round that is under way. All nodes must change at once.
# - list(current)
# + current

# %% mistake: colours-added-up cost=0.5
# The neighbours' colours are added up. Colours are names: 1 + 4 and 2 + 3 must stay apart.
# - signature =
# + multiset = sum(multiset)
# + signature =

# %% mistake: start-colours-ignored cost=0.3
# All nodes start alike, whatever `colours` says.
# - colours.tolist()
# + [0] * len(colours)

# %% mistake: one-round-too-many cost=0.25
# There is one round too many.
# - range(rounds)
# + range(rounds + 1)

# %% mistake: one-round-too-few cost=0.25
# There is one round too few.
# - range(rounds)
# + range(rounds - 1)

# %% mistake: own-colour-in-multiset cost=0.3
# The node's own colour is mixed in with its neighbours', so red beside blue looks like blue beside red.
# - multiset =
# + heard.append(current[node])
# + multiset =
# - (current[node], multiset)
# + multiset

# %% mistake: stops-after-one-round cost=0.4
# Later rounds change nothing. Each round must start from the colours that the last one gave.
# - range(rounds)
# + range(min(rounds, 1))

# %% mistake: always-one-round cost=0.45
# Exactly one round is run, whatever `rounds` says.
# - range(rounds)
# + range(1)

# %% mistake: runs-until-stable cost=0.3
# The refinement goes on until nothing changes, not for `rounds` rounds.
# - range(rounds)
# + range(min(len(current), 20))

# %% mistake: digits-run-together cost=0.2
# Colours are joined into text with nothing between them, so 1 and 2 read as 12.
# - following[node] =
# + signature = str(signature).translate(str.maketrans("", "", "(), "))
# + following[node] =

# %% mistake: degree-for-multiset cost=0.7
# Only the number of neighbours is used, not their colours.
# - current[other] for
# + 1 for

# %% mistake: own-colour-added-to-sum cost=0.6
# A node's colour and its neighbours' are added into one number. Colours are names, and different ones can have one sum.
# - (current[node], multiset)
# + current[node] + sum(multiset)

# %% mistake: last-nodes-lost cost=0.2
# The number of nodes is taken from the edges, so isolated nodes at the end go missing.
# - neighbours =
# + current = current[: int(edge_index.max()) + 1]
# + neighbours =

# %% mistake: isolated-nodes-keep-their-name cost=0.2
# An isolated node keeps its old number, which the round may also give to another colour.
# - heard =
# + if not around:
# +     continue
# + heard =

# %% mistake: colours-unchanged cost=1
# The colours come back as they were given.
# - current = following
# + pass


# %% right: count-matrix
def refine(edge_index, colours, rounds):
    for _ in range(rounds):
        names, colours = colours.unique(return_inverse=True)
        counts = np.zeros((len(colours), len(names) + 1), np.int16)
        np.add.at(counts, (edge_index[0].numpy(), colours[edge_index[1]].numpy()), 1)
        counts[:, -1] = colours.numpy()
        rows = counts.view(f"V{2 * counts.shape[1]}").ravel()
        colours = torch.from_numpy(np.unique(rows, return_inverse=True)[1])
    return colours.numpy()


# %% right: hashes
def refine(edges, start, k):
    names = [str(int(each)) for each in start]
    for _ in range(k):
        bags = [Counter() for _ in names]
        for u, v in zip(*edges.tolist(), strict=True):
            bags[u][names[v]] += 1
        pairs = zip(names, bags, strict=True)
        names = [str(hash((name, frozenset(bag.items())))) for name, bag in pairs]
    return [int(name) for name in names]


# %% right: recursive-text
def refine(edge_index, colours, rounds):
    if rounds == 0:
        return colours + 7
    before = refine(edge_index, colours, rounds - 1).tolist()
    words = [[] for _ in before]
    for u, v in sorted(edge_index.T.tolist(), key=lambda edge: before[edge[1]]):
        words[u].append(str(before[v]))
    texts = [f"{own}|{','.join(rest)}" for own, rest in zip(before, words, strict=True)]
    return torch.tensor(np.unique(texts, return_inverse=True)[1] + 1, dtype=torch.int32)

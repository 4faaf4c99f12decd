import torch


def neighbours(A, node):
    return torch.where(A[node] > 0)[0].tolist()


def breadth_first(A, root, depth, seen_lasts):
    walks, level, seen = [(root,)], [(root,)], {root}
    for _ in range(depth):
        above, level, seen = level, [], seen if seen_lasts else set()
        for walk in above:
            fresh = [node for node in neighbours(A, walk[-1]) if node not in seen]
            seen.update(fresh)
            level += [(*walk, node) for node in fresh]
        walks += level
    return walks


# %% mistake: no-way-back
# No walk steps back to where it came from. But a parent is a neighbour too, and sends a message.
# - below.append((*walk, child))
# + below += [] if walk[-2:-1] == (child,) else [(*walk, child)]


# %% mistake: no-revisits
# Nodes that were already visited are skipped. A computation tree repeats them: it is not a search.
# - below.append((*walk, child))
# + below += [] if child in walk else [(*walk, child)]


# %% mistake: no-revisits
# - below.append((*walk, child))
# + below += [] if child == root else [(*walk, child)]


# %% mistake: no-revisits
# - below.append((*walk, child))
# + below += [] if child in [each[-1] for each in walks] else [(*walk, child)]


# %% mistake: no-revisits
def computation_tree(A, root, depth):
    return breadth_first(A, root, depth, True)


# %% mistake: no-revisits
def computation_tree(A, root, depth):
    walks = []

    def visit(walk):
        walks.append(walk)
        for node in neighbours(A, walk[-1]) if len(walk) <= depth else []:
            if all(node != each[-1] for each in walks):
                visit((*walk, node))

    visit((root,))
    return walks


# %% mistake: merged-in-a-level
# A graph node appears only once per level. It has a copy for every walk that ends there.
def computation_tree(A, root, depth):
    return breadth_first(A, root, depth, False)


# %% mistake: merged-in-a-level
# - walks += below
# + below = list({each[-1]: each for each in below}.values()); walks += below


# %% mistake: own-child
# A node is made a child of itself. In this tree, only its neighbours are.
# - A[walk[-1]].nonzero().flatten().tolist()
# + [walk[-1], *neighbours(A, walk[-1])]


# %% mistake: leaves-only
# Only the longest walks are returned. The root and the inner levels belong to the tree too.
# - return walks
# + return level


# %% mistake: leaves-only
# - return walks
# + return level or walks


# %% mistake: root-missing
# The walk of no steps, which is the tree's root, is missing.
# - return walks
# + return walks[1:]


# %% mistake: root-missing
# - return walks
# + return walks[1:] if depth else walks


# %% mistake: one-level-short
# The tree ends one level early. Depth counts steps, and a walk of k steps has k + 1 nodes.
# - range(depth)
# + range(depth - 1)


# %% mistake: one-level-short
# - return walks
# + return [each for each in walks if len(each) <= depth]


# %% mistake: one-level-too-deep
# The tree has one level too many. At depth 0 it is the root alone.
# - range(depth)
# + range(depth + 1)


# %% mistake: one-level-too-deep
# - range(depth)
# + range(max(depth, 1))


# %% mistake: depth-ignored
# The tree has the same number of levels whatever the depth.
# - range(depth)
# + range(min(depth, 1))


# %% mistake: depth-ignored
# - range(depth)
# + range(2)


# %% mistake: depth-ignored
# - range(depth)
# + range(1)


# %% mistake: walks-reversed
# The walks end at the root. They should start there.
# - return walks
# + return [each[::-1] for each in walks]


# %% mistake: walks-cut-short
# A walk lists only some of its nodes. It names every one, from the root on.
# - return walks
# + return [each[1:] for each in walks]


# %% mistake: walks-cut-short
# - return walks
# + return [each[-2:] for each in walks]


# %% mistake: walks-cut-short
# - return walks
# + return [each[-1:] for each in walks]


# %% mistake: nodes-not-walks
# The list holds bare node numbers. Each entry is a walk, even the root's: a tuple of one is written (root,).
# - return walks
# + return [each[-1] for each in walks]


# %% mistake: nested-walks
# The walks are nested in further lists or tuples. Return one flat list of flat walks.
# - return walks
# + return [[each for each in walks if len(each) == k + 1] for k in range(depth + 1)]


# %% mistake: nested-walks
# - below.append((*walk, child))
# + below.append((walk, child))


# %% mistake: children-of-the-root
# Every walk is extended by the root's neighbours, not by those of its own last node.
# - A[walk[-1]]
# + A[walk[0]]


# %% mistake: entries-as-nodes
# The entries of A's row, which are ones, are used as node numbers. It is their positions that name the neighbours.
# - A[walk[-1]].nonzero().flatten().tolist()
# + [1 for _ in neighbours(A, walk[-1])]


# %% mistake: one-direction
# Edges are followed in one direction only, by the nodes' numbers. They are undirected.
# - below.append((*walk, child))
# + below += [] if child < walk[-1] else [(*walk, child)]


# %% mistake: one-direction
# - below.append((*walk, child))
# + below += [] if child > walk[-1] else [(*walk, child)]


# %% mistake: one-child-only
# Each walk is extended by one neighbour only. Check what is inside the loop over neighbours.
# - A[walk[-1]].nonzero().flatten().tolist()
# + neighbours(A, walk[-1])[:1]


# %% mistake: one-child-only
# - A[walk[-1]].nonzero().flatten().tolist()
# + neighbours(A, walk[-1])[-1:]


# %% mistake: walks-repeated
# Some walks are listed more than once. Each level should be built, and added, a single time.
# - level = below
# + level = list(walks)


# %% mistake: walks-repeated
# - return walks
# + return walks + [(root,)]


# %% mistake: walks-repeated
# - return walks
# + return walks + level


# %% mistake: walks-repeated
# - return walks
# + return [each[: k + 1] for each in level for k in range(len(each))]


# %% mistake: level-not-advanced
# Each round extends the root again, not the walks that the last round made.
# - level = below
# + pass


# %% mistake: root-ignored
# The tree always grows from node 0, whatever the root.
# - level = [(root,)]
# + level = [(0,)]


# %% mistake: squeezed-away
# It fails at a node with exactly one neighbour: `squeeze()` turns a list of one into a bare number.
# - .flatten()
# + .squeeze()


# %% mistake: empty-without-children
# A tree without children comes back empty. It still has its root.
# - return walks
# + return walks if depth else []


# %% mistake: empty-without-children
# - return walks
# + return walks if A[root].any() else []


# %% mistake: empty-without-children
# - return walks
# + return walks if len(walks) > 1 else []


# %% mistake: child-put-first
# A new node is put at the front of its walk. It belongs at the end, where the walk goes on from.
# - (*walk, child)
# + (child, *walk)


# %% mistake: edges-ignored
# Walks step to nodes that are not neighbours: the entries of A are not checked.
# - A[walk[-1]].nonzero().flatten().tolist()
# + range(len(A) if len(A) < 100 else 0)


# %% mistake: walks-kept-between-calls
# Walks from earlier calls are still in the list. A global list, or a default argument such as `walks=[]`, is made only once.
# - depth: int)
# + depth: int, walks=[])
# - walks = list(level)
# + walks += level


# %% right: recursive
def computation_tree(A, root, depth):
    walks = [[root]]
    for node in range(len(A) if depth else 0):
        if A[root, node] == 1:
            walks += [[root] + rest for rest in computation_tree(A, node, depth - 1)]
    return walks


# %% right: stack-of-tensor-scalars
def computation_tree(A, root, depth):
    done, stack = [], [(root,)]
    while stack:
        done.append(stack.pop())
        if len(done[-1]) <= depth:
            stack.extend(done[-1] + (u,) for u in torch.where(A[done[-1][-1]])[0])
    return done


# %% right: numpy-levels
import numpy as np


def computation_tree(A, root, depth):
    tables = [np.array([[root]])]
    for _ in range(depth):
        parent, node = np.nonzero(A.numpy()[tables[-1][:, -1]])
        tables.append(np.column_stack([tables[-1][parent], node]))
    return [row for table in tables for row in table]


# %% right: set
def computation_tree(A, root, depth):
    found = {(root,)}
    for _ in range(depth):
        found |= {each + (node,) for each in found for node in neighbours(A, each[-1])}
    return found

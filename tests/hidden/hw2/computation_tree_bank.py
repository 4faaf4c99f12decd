import torch


def neighbours(A, node):
    return torch.where(A[node] > 0)[0].tolist()


def unreached(nodes, walks):
    ends = {each[-1] for each in walks}
    return [node for node in nodes if node not in ends]


# %% mistake: no-revisits cost=0.55
# Nodes that were already visited are skipped. A computation tree repeats them: it is not a search.
# - for child in
# + children = [node for node in children if node not in walk]
# + for child in

# %% mistake: no-way-back cost=0.45
# No walk steps back to where it came from. But a parent is a neighbour too, and sends a message.
# - for child in
# + children = [node for node in children if walk[-2:-1] != (node,)]
# + for child in

# %% mistake: leaves-only cost=0.4
# Only the longest walks are returned. The root and the inner levels belong to the tree too.
# - walks += below
# + walks = below

# %% mistake: root-missing cost=0.2
# The walk of no steps, which is the tree's root, is missing.
# - return walks
# + walks = [each for each in walks if each != (root,)]
# + return walks

# %% mistake: one-level-short cost=0.25
# The tree ends one level early. Depth counts steps, and a walk of k steps has k + 1 nodes.
# - range(depth)
# + range(depth - 1)

# %% mistake: one-level-too-deep cost=0.25
# The tree has one level too many. At depth 0 it is the root alone.
# - range(depth)
# + range(depth + 1)

# %% mistake: own-child cost=0.35
# A node is made a child of itself. In this tree, only its neighbours are.
# - for child in
# + children = [walk[-1], *children]
# + for child in

# %% mistake: walks-reversed cost=0.25
# The walks end at the root. They should start there.
# - return walks
# + return [each[::-1] for each in walks]

# %% mistake: squeezed-away cost=0.2
# It fails at a node with exactly one neighbour: `squeeze()` turns a list of one into a bare number.
# - .flatten()
# + .squeeze()

# %% mistake: walks-repeated cost=0.35
# Some walks are listed more than once. Each level should be built, and added, a single time.
# - level = below
# + level = list(walks)

# %% mistake: no-revisits
# - for child in
# + children = unreached(children, walks + below)
# + for child in

# %% mistake: no-revisits
# - for child in
# + children = unreached(children, walks)
# + for child in

# %% mistake: no-revisits
# - for child in
# + children = [node for node in children if node != root]
# + for child in


# %% mistake: no-revisits
def computation_tree(A, root, depth):
    walks = []

    def visit(walk):
        walks.append(walk)
        for node in neighbours(A, walk[-1]) if len(walk) <= depth else []:
            if unreached([node], walks):
                visit((*walk, node))

    visit((root,))
    return walks


# %% mistake: leaves-only
# - walks += below
# + walks = below or walks

# %% mistake: root-missing
# - return walks
# + walks = [each for each in walks if each != (root,) or not depth]
# + return walks

# %% mistake: one-level-short
# - range(depth)
# + range(depth - 1)
# - return walks
# + walks = walks if depth else []
# + return walks

# %% mistake: one-level-too-deep
# - range(depth)
# + range(max(depth, 1))

# %% mistake: walks-repeated
# - return walks
# + walks = walks + [(root,)]
# + return walks

# %% mistake: walks-repeated
# - return walks
# + walks = walks + level
# + return walks

# %% mistake: walks-repeated
# - return walks
# + walks = [each[: k + 1] for each in level for k in range(len(each))]
# + return walks

# %% mistake: children-of-the-root cost=0.5
# Every walk is extended by the root's neighbours, not by those of its own last node.
# - A[walk[-1]]
# + A[walk[0]]

# %% mistake: merged-in-a-level cost=0.5
# A graph node appears only once per level. It has a copy for every walk that ends there.
# - for child in
# + children = unreached(children, below)
# + for child in

# %% mistake: merged-in-a-level
# - walks +=
# + below = list({each[-1]: each for each in below}.values())
# + walks +=

# %% mistake: nodes-not-walks cost=0.55
# The list holds bare node numbers. Each entry is a walk, even the root's: a tuple of one is written (root,).
# - return walks
# + return [each[-1] for each in walks]

# %% mistake: walks-cut-short cost=0.45
# A walk lists only some of its nodes. It names every one, from the root on.
# - return walks
# + return [each[1:] for each in walks]

# %% mistake: walks-cut-short
# - return walks
# + return [each[-2:] for each in walks]

# %% mistake: walks-cut-short
# - return walks
# + return [each[-1:] for each in walks]

# %% mistake: nested-walks cost=0.3
# The walks are nested in further lists or tuples. Return one flat list of flat walks.
# - return walks
# + return [[each for each in walks if len(each) == k] for k in sorted(set(map(len, walks)))]

# %% mistake: nested-walks
# - return walks
# + return [(each[:-1], each[-1]) if each[1:] else each for each in walks]

# %% mistake: depth-ignored cost=0.65
# The tree has the same number of levels whatever the depth.
# - range(depth)
# + range(min(depth, 1))

# %% mistake: depth-ignored
# - range(depth)
# + range(2)

# %% mistake: depth-ignored
# - range(depth)
# + range(1)

# %% mistake: level-not-advanced cost=0.55
# Each round extends the root again, not the walks that the last round made.
# - level = below
# + pass

# %% mistake: entries-as-nodes cost=0.55
# The entries of A's row, which are ones, are used as node numbers. It is their positions that name the neighbours.
# - for child in
# + children = [1 for _ in children]
# + for child in

# %% mistake: one-direction cost=0.45
# Edges are followed in one direction only, by the nodes' numbers. They are undirected.
# - for child in
# + children = [node for node in children if node >= walk[-1]]
# + for child in

# %% mistake: one-direction
# - for child in
# + children = [node for node in children if node <= walk[-1]]
# + for child in

# %% mistake: one-child-only cost=0.55
# Each walk is extended by one neighbour only. Check what is inside the loop over neighbours.
# - in children:
# + in children[:1]:

# %% mistake: one-child-only
# - in children:
# + in children[-1:]:

# %% mistake: root-ignored cost=0.35
# The tree always grows from node 0, whatever the root.
# - level = [(root,)]
# + root = 0
# + level = [(root,)]

# %% mistake: empty-without-children cost=0.15
# A tree without children comes back empty. It still has its root.
# - return walks
# + walks = walks if depth else []
# + return walks

# %% mistake: empty-without-children
# - return walks
# + walks = walks if A[root].any() else []
# + return walks

# %% mistake: empty-without-children
# - return walks
# + walks = walks if len(walks) > 1 else []
# + return walks

# %% mistake: child-put-first cost=0.45
# A new node is put at the front of its walk. It belongs at the end, where the walk goes on from.
# - (*walk, child)
# + (child, *walk)

# %% mistake: edges-ignored cost=0.8
# Walks step to nodes that are not neighbours: the entries of A are not checked.
# - row.nonzero().flatten().tolist()
# + range(len(A) if len(A) < 100 else 0)

# %% mistake: walks-kept-between-calls cost=0.3
# Walks from earlier calls are still in the list. A global list, or a default argument such as `walks=[]`, is made only once.
# - depth: int)
# + depth: int, walks=[])
# - walks = list(level)
# + walks += level

# %% mistake: root-is-a-number cost=0.3
# `(root)` is a bare number, not a walk. A tuple of one is written `(root,)`.
# - [(root,)]
# + [root]

# %% mistake: bare-child-added cost=0.3
# A bare number is added to a tuple. Add a tuple of one: `walk + (child,)`.
# - (*walk, child)
# + walk + child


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

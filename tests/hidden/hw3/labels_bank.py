import networkx as nx
import numpy as np
import torch


def numbered(classes):
    return {name: number for number, name in enumerate(classes)}


def found(graph, attribute):
    return dict.fromkeys(nx.get_node_attributes(graph, attribute).values())


# %% mistake: unlabelled-raises cost=0.35
# A node without the attribute, or with a value that `codes` lacks, raises an error.
# - .get(attribute)
# + [attribute]

# %% mistake: unlabelled-raises
# - codes.get(value, -1)
# + codes[value]

# %% mistake: nodes-sorted cost=0.4
# The nodes are sorted by name. Keep the order in which the graph lists them.
# - in graph.nodes:
# + in sorted(graph):

# %% mistake: float-labels cost=0.2
# The labels are floats. A loss needs class numbers as integers.
# - torch.tensor(labels)
# + torch.tensor(labels).float()

# %% mistake: unlabelled-wrong-number cost=0.3
# Nodes without a class get some other number than -1, such as that of a real class.
# - , -1)
# + , 0)

# %% mistake: unlabelled-dropped cost=0.45
# Nodes without a class are left out, so later labels slip to the wrong rows.
# - labels.append
# + if value not in codes: continue
# + labels.append

# %% mistake: name-as-position cost=0.5
# A node's name is used as its position. Names can be anything, and in any order.
# - in graph.nodes:
# + in range(len(graph)):

# %% mistake: codes-hard-coded cost=0.5
# The classes of the political books are written into the code. Use `codes`.
# - labels = []
# + labels = []
# + codes = {"l": 0, "c": 1, "n": 2}

# %% mistake: attribute-not-read cost=0.5
# What is looked up in `codes` is not the attribute that the argument `attribute` names.
# - value =
# + attribute = "value"
# + value =

# %% mistake: zero-is-falsy cost=0.3
# Class 0 is taken for a missing class: in Python, 0 counts as false.
# - append(label)
# + append(label or -1)

# %% mistake: column-shape cost=0.2
# The labels have the shape (n, 1), not (n,).
# - return y
# + return y[:, None]

# %% mistake: own-numbering cost=0.55
# The classes are numbered afresh. Use the numbers that `codes` gives them.
# - labels = []
# + labels = []
# + codes = numbered(sorted(codes))

# %% mistake: unlabelled-raises
# - codes.get(value, -1)
# + -1 if value is None else codes[value]

# %% mistake: nodes-sorted
# - in graph.nodes:
# + in sorted(graph, key=str):

# %% mistake: name-as-position
# - y = torch
# + labels = placed_by_name(graph, labels)
# + y = torch


def placed_by_name(graph, labels):
    placed = [-1] * len(graph)
    for node, label in zip(graph, labels, strict=False):
        placed[int(node)] = label
    return placed


# %% mistake: own-numbering
# - labels = []
# + labels = []
# + codes = numbered(codes)

# %% mistake: own-numbering
# - labels = []
# + labels = []
# + codes = numbered(sorted(v for v in found(graph, attribute) if v in codes))

# %% mistake: own-numbering
# - labels = []
# + labels = []
# + codes = numbered(v for v in found(graph, attribute) if v in codes)

# %% mistake: own-numbering
# - labels = []
# + labels = []
# + codes = numbered(sorted(found(graph, attribute)))

# %% mistake: attribute-not-read
# - value =
# + attribute = "club"
# + value =

# %% mistake: no-class-found cost=1
# No node gets a class. Is the attribute that the argument `attribute` names looked up in `codes`?
# - graph.nodes[node].get(attribute)
# + node

# %% mistake: unlabelled-dropped
# - labels.append
# + if value is None: continue
# + labels.append

# %% mistake: unlabelled-dropped
# - labels.append
# + if value is not None and value not in codes: continue
# + labels.append

# %% mistake: unlabelled-wrong-number
# - , -1)
# + , len(codes))

# %% mistake: unlabelled-wrong-number
# - , -1)
# + , max(codes.values()) + 1)

# %% mistake: unlabelled-wrong-number
# - , -1)
# + , -100)

# %% mistake: unlabelled-wrong-number
# - , -1)
# + , 2)

# %% mistake: unlabelled-wrong-number
# - , -1)
# + , 0 if value is None else -1)

# %% mistake: unlabelled-wrong-number
# - , -1)
# + , -1 if value is None else 0)

# %% mistake: case-changed cost=0.25
# Values are changed, to lower case for instance, before they are looked up.
# - label =
# + value = value and value.lower()
# + label =

# %% mistake: dict-returned cost=0.4
# The result is a dict by node. It should be a sequence, in node order.
# - return y
# + return dict(zip(graph, labels))

# %% mistake: labels-sorted cost=0.8
# The labels are sorted or made unique, so they no longer line up with the nodes.
# - torch.tensor(labels)
# + torch.tensor(labels).sort().values

# %% mistake: labels-sorted
# - torch.tensor(labels)
# + torch.tensor(labels).unique()

# %% mistake: off-by-one cost=0.35
# Every class number is one too high.
# - append(label)
# + append(label + 1 if value in codes else label)

# %% mistake: off-by-one
# - append(label)
# + append(label + 1)

# %% mistake: squeezed cost=0.1
# With one node, the only axis is squeezed away. The result always has one entry per node.
# - return y
# + return y.squeeze()


# %% mistake: one-class cost=1
# Every node gets the same class, whatever its attribute holds.
def encode_labels(graph, attribute, codes):
    return [0] * len(graph)


# %% right: list
def encode_labels(graph, attribute, codes):
    return [codes.get(v, -1) for _, v in graph.nodes(data=attribute)]


# %% right: numpy-by-class
def encode_labels(graph, attribute, codes):
    found = np.array([about.get(attribute, "") for about in graph.nodes.values()])
    y = np.full(len(graph), -1, dtype=np.int32)
    for name, number in codes.items():
        y[found == name] = number
    return y


# %% right: renumbered-graph
def encode_labels(graph, attribute, codes):
    numbered = nx.convert_node_labels_to_integers(graph)
    y = -torch.ones(len(graph), dtype=torch.long)
    for position, value in nx.get_node_attributes(numbered, attribute).items():
        y[position] = codes.get(value, -1)
    return y

import networkx as nx
import numpy as np
import torch

# %% mistake: nodes-sorted
# The nodes are sorted by name. Keep the order in which the graph lists them.
# - for node in graph.nodes]
# + for node in sorted(graph)]

# %% mistake: nodes-sorted
# - for node in graph.nodes]
# + for node in sorted(graph, key=str)]

# %% mistake: name-as-position
# A node's name is used as its position. Names can be anything, and in any order.
# - for node in graph.nodes]
# + for node in range(len(graph))]


# %% mistake: name-as-position
def encode_labels(graph, attribute, codes):
    y = torch.full((len(graph),), -1)
    for node, value in graph.nodes(data=attribute):
        y[int(node)] = codes.get(value, -1)
    return y


# %% mistake: own-numbering
# The classes are numbered afresh. Use the numbers that `codes` gives them.
# - codes.get(value, -1)
# + sorted(codes).index(value) if value in codes else -1

# %% mistake: own-numbering
# - codes.get(value, -1)
# + list(codes).index(value) if value in codes else -1

# %% mistake: own-numbering
# - codes.get(value, -1)
# + sorted(set(values) & set(codes)).index(value) if value in codes else -1

# %% mistake: own-numbering
# - codes.get(value, -1)
# + [v for v in dict.fromkeys(values) if v in codes].index(value) if value in codes else -1

# %% mistake: own-numbering
# - codes.get(value, -1)
# + sorted(set(values) - {None}).index(value) if value else -1

# %% mistake: codes-hard-coded
# The classes of the political books are written into the code. Use `codes`.
# - codes.get(value, -1)
# + {"l": 0, "c": 1, "n": 2}.get(value, -1)

# %% mistake: attribute-not-read
# What is looked up in `codes` is not the attribute that the argument `attribute` names.
# - graph.nodes[node].get(attribute)
# + node

# %% mistake: attribute-not-read
# - .get(attribute)
# + .get("value")

# %% mistake: attribute-not-read
# - .get(attribute)
# + .get("club")

# %% mistake: attribute-not-read
# - .get(attribute)
# + .get("attribute")

# %% mistake: unlabelled-raises
# A node without the attribute, or with a value that `codes` lacks, raises an error.
# - .get(attribute)
# + [attribute]

# %% mistake: unlabelled-raises
# - codes.get(value, -1)
# + codes[value]

# %% mistake: unlabelled-raises
# - codes.get(value, -1)
# + -1 if value is None else codes[value]

# %% mistake: unlabelled-dropped
# Nodes without a class are left out, so later labels slip to the wrong rows.
# - in values]
# + in values if value in codes]

# %% mistake: unlabelled-dropped
# - in values]
# + in values if value is not None]

# %% mistake: unlabelled-dropped
# - in values]
# + in values if value in codes or value is None]

# %% mistake: unlabelled-wrong-number
# Nodes without a class get some other number than -1, such as that of a real class.
# - codes.get(value, -1)
# + codes.get(value, 0)

# %% mistake: unlabelled-wrong-number
# - codes.get(value, -1)
# + codes.get(value, len(codes))

# %% mistake: unlabelled-wrong-number
# - codes.get(value, -1)
# + codes.get(value, max(codes.values()) + 1)

# %% mistake: unlabelled-wrong-number
# - codes.get(value, -1)
# + codes.get(value, -100)

# %% mistake: unlabelled-wrong-number
# - codes.get(value, -1)
# + codes.get(value, 2)

# %% mistake: unlabelled-wrong-number
# - codes.get(value, -1)
# + 0 if value is None else codes.get(value, -1)

# %% mistake: unlabelled-wrong-number
# - codes.get(value, -1)
# + -1 if value is None else codes.get(value, 0)

# %% mistake: zero-is-falsy
# Class 0 is taken for a missing class: in Python, 0 counts as false.
# - codes.get(value, -1)
# + codes.get(value) or -1

# %% mistake: case-changed
# Values are changed, to lower case for instance, before they are looked up.
# - codes.get(value, -1)
# + codes.get(str(value).lower(), -1)

# %% mistake: float-labels
# The labels are floats. A loss needs class numbers as integers.
# - torch.tensor([codes.get(value, -1) for value in values])
# + torch.tensor([codes.get(value, -1) for value in values]).float()

# %% mistake: column-shape
# The labels have the shape (n, 1), not (n,).
# - torch.tensor([codes.get(value, -1) for value in values])
# + torch.tensor([codes.get(value, -1) for value in values])[:, None]

# %% mistake: dict-returned
# The result is a dict by node. It should be a sequence, in node order.
# - torch.tensor([codes.get(value, -1) for value in values])
# + {node: codes.get(value, -1) for node, value in zip(graph, values)}

# %% mistake: labels-sorted
# The labels are sorted or made unique, so they no longer line up with the nodes.
# - torch.tensor([codes.get(value, -1) for value in values])
# + torch.tensor([codes.get(value, -1) for value in values]).sort().values

# %% mistake: labels-sorted
# - torch.tensor([codes.get(value, -1) for value in values])
# + torch.tensor([codes.get(value, -1) for value in values]).unique()

# %% mistake: off-by-one
# Every class number is one too high.
# - codes.get(value, -1)
# + codes.get(value, -2) + 1

# %% mistake: off-by-one
# - codes.get(value, -1)
# + codes.get(value, -1) + 1


# %% mistake: squeezed
# With one node, the only axis is squeezed away. The result always has one entry per node.
# - for value in values])
# + for value in values]).squeeze()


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

import networkx as nx
import torch


def encode_labels(graph: nx.Graph, attribute: str, codes: dict[str, int]) -> torch.Tensor:
    """Returns (n,) integers: each node's class number, in the order of `graph.nodes`.

    graph: its nodes are named by integers or strings, in any order.
    attribute: the name of the node attribute that holds the class, as a string.
    codes: the number of each class, such as {"l": 0, "c": 1, "n": 2}. Numbers are 0 or more; they
        may repeat or leave gaps, and a class may have no node.
    A node that lacks the attribute, or whose value is not exactly a key of `codes`, gets -1.
    A tensor, a NumPy array or a list will do, of integers, not floats. CPU time per call: 5 s.
    """
    ### BEGIN SOLUTION
    labels = []
    for node in graph.nodes:
        value = graph.nodes[node].get(attribute)
        label = codes.get(value, -1)
        labels.append(label)
    y = torch.tensor(labels)
    return y
    ### END SOLUTION

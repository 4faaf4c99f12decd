"""Forms in which two results are equal when they differ only in how things are numbered.

A probe puts its result in such a form, and `expect` compares as usual. What cannot be read as the
result that was asked for is returned as it is, so that the comparison says what is wrong with it.
"""

from typing import Any

import networkx as nx
import numpy as np
import torch

from gnnkit.compare import as_numbers
from gnnkit.plain import Unlabelled


def by_first_appearance(labels: Any) -> Any:
    """Colours or clusters, one per node, renamed 0, 1, 2, ... in the order in which they appear."""
    items = labels.tolist() if isinstance(labels, torch.Tensor) else labels
    if not isinstance(items, list):
        return labels
    numbers: dict[Any, int] = {}
    keys = [repr(each) if isinstance(each, list | dict | set) else each for each in items]
    return torch.tensor([numbers.setdefault(key, len(numbers)) for key in keys])


def in_edge_order(edge_index: Any, *per_edge: Any) -> Any:
    """`edge_index`, sorted by sender and receiver. With values per edge, a list of it and them."""
    given = [edge_index, *per_edge] if per_edge else edge_index
    edges = as_numbers(edge_index)
    if edges is None or edges.ndim != 2 or len(edges) != 2:
        return given
    values = []
    for each in map(as_numbers, per_edge):
        if each is None or each.shape[:1] != edges.shape[1:]:
            return given
        values.append(each)
    # The values decide between repeated edges, such as those of two types.
    keys = np.column_stack([edges.T, *values])
    order = np.lexsort(keys.T[::-1])
    ordered = [torch.from_numpy(each) for each in (edges[:, order], *(v[order] for v in values))]
    return ordered if per_edge else ordered[0]


def up_to_isomorphism(graph: Any) -> Any:
    """A networkx graph, or the fields of a `Data`, without its nodes' names. For small graphs."""
    if isinstance(graph, nx.Graph):
        return Unlabelled(graph)
    if not isinstance(graph, dict) or not isinstance(graph.get("num_nodes"), int):
        return graph
    edges = as_numbers(graph.get("edge_index"))
    if edges is None or edges.ndim != 2 or len(edges) != 2:
        return graph
    # Isolated nodes are counted, not listed: the count is the answer's, and may be huge.
    linked = nx.DiGraph(edges.T.tolist())
    return {
        "the number of nodes": graph["num_nodes"],
        "the number of edges": edges.shape[1],
        "the edges": Unlabelled(linked),
    }

import networkx as nx
import numpy as np
import torch


def stack_embeddings(graph: nx.Graph, vectors: dict[str, np.ndarray]) -> torch.Tensor:
    """Returns (n, d): row i is the vector of the i-th node of `graph.nodes`, values unchanged.

    graph: its nodes are named by integers or strings, in any order.
    vectors: a (d,) float32 array under `str(node)` for every node, as node2vec gives them. The keys
        come in any order, and some may belong to no node of this graph. d is 1 or more.
    A tensor, a NumPy array or nested lists will do. CPU time per call: 5 s, on up to 2,708 nodes.
    """
    ### BEGIN SOLUTION
    keys = [str(node) for node in graph.nodes]
    in_order = [vectors[key] for key in keys]
    matrix = np.stack(in_order)
    return torch.from_numpy(matrix)
    ### END SOLUTION


def select_rows(
    X: torch.Tensor, y: torch.Tensor, mask: torch.Tensor
) -> tuple[torch.Tensor, torch.Tensor]:
    """Returns the pair (rows, labels), (k, d) and (k,), of the k nodes in `mask`, in node order.

    X: (n, d) float. y: (n,) long; it can be -1, but only outside the mask.
    mask: (n,) boolean, with k of 1 or more. Tensors, NumPy arrays or lists will do as results.
    """
    ### BEGIN SOLUTION
    rows = X[mask]
    labels = y[mask]
    return rows, labels
    ### END SOLUTION

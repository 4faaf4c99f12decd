import torch


def computation_tree(A: torch.Tensor, root: int, depth: int) -> list[tuple[int, ...]]:
    """The nodes of root's computation tree, each named by the walk that leads to it from the root.

    The tree's root is the walk (root,). A walk of fewer than `depth` steps has one child for
    every neighbour of its last node, even one that it has visited. No node is its own neighbour.
    A: (n, n) floats, 0 or 1, symmetric, zero diagonal. Nodes may be isolated, the root too.
    depth: from 0 to 5. No tree has more than 2,000 nodes.
    Returns a list of all walks of 0 to `depth` steps, each once, in any order. A walk is a tuple
    or list of node numbers, root first. On the path 0-1-2, with root 0 and depth 2:
    [(0,), (0, 1), (0, 1, 0), (0, 1, 2)].
    Write it from scratch: torch_geometric and networkx are barred.
    CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes.
    """
    # YOUR CODE HERE
    raise NotImplementedError()

import torch


def grid_graph(height: int, width: int) -> torch.Tensor:
    """The adjacency matrix of an image's pixels, each linked to the up to 8 pixels around it.

    The pixel in row r and column c is node r * width + c. Two different pixels are linked if they
    share a side or a corner. The image does not wrap around at its borders.
    height, width: at least 1, and not always equal.
    Returns (n, n), where n = height * width: 0 or 1, symmetric, zero diagonal.
    Write it from scratch: torch_geometric and networkx are barred.
    CPU time per call: 5 s up to 8 x 8 pixels, 15 s on 20 x 25.
    """

    # YOUR CODE HERE
    raise NotImplementedError()

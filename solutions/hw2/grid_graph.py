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

    ### BEGIN SOLUTION
    def node(r: int, c: int) -> int:
        return r * width + c

    steps = [(dr, dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)]
    steps.remove((0, 0))
    A = torch.zeros(height * width, height * width)
    for row in range(height):
        for column in range(width):
            for dr, dc in steps:
                r, c = row + dr, column + dc
                if 0 <= r < height and 0 <= c < width:
                    A[node(row, column), node(r, c)] = 1
    return A
    ### END SOLUTION

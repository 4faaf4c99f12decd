import torch

AROUND = [(dr, dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc]


def linked(height, width, steps=AROUND, inside=None, node=None, margin=0):
    """Links each pixel, but those within `margin` of a border, to the ones that `steps` lead to."""
    inside = inside or (lambda r, c: 0 <= r < height and 0 <= c < width)
    node = node or (lambda r, c: r * width + c)
    A = torch.zeros(height * width, height * width)
    entries = A.numpy()
    for r in range(margin, height - margin):
        for c in range(margin, width - margin):
            for dr, dc in steps:
                if inside(r + dr, c + dc):
                    entries[node(r, c), node(r + dr, c + dc)] = 1
    return A


def both_ways(A):
    return torch.maximum(A, A.T)


# %% mistake: four-neighbours
# Pixels that share only a corner are not linked. An inner pixel has 8 neighbours.
# - torch.maximum(down, across) == 1
# + down + across == 1


# %% mistake: corners-only
# Pixels in the same row or column are not linked. Only the pixel itself should be skipped.
# - torch.maximum(down, across) == 1
# + down * across == 1


# %% mistake: directions-missing
# Some of the 8 directions are missing. Check the list of offsets, and that `range` stops before its end.
def grid_graph(height, width):
    return linked(height, width, [s for s in AROUND if s[0] != -s[1]])


# %% mistake: directions-missing
def grid_graph(height, width):
    return linked(height, width, [s for s in AROUND if s[0] != s[1]])


# %% mistake: directions-missing
def grid_graph(height, width):
    return linked(height, width, [s for s in AROUND if max(s) < 1])


# %% mistake: self-loops
# Each pixel is linked to itself. The diagonal should be zero.
# - == 1
# + <= 1


# %% mistake: one-direction
# Each link is entered in one direction only. The matrix should be symmetric.
# - (torch.maximum(down, across) == 1).float()
# + (torch.maximum(down, across) == 1).float().triu()


# %% mistake: one-direction
# - (torch.maximum(down, across) == 1).float()
# + (torch.maximum(down, across) == 1).float().tril()


# %% mistake: counted-twice
# Each link is counted from both of its ends, which gives entries of 2.
# - (torch.maximum(down, across) == 1).float()
# + 2 * (torch.maximum(down, across) == 1).float()


# %% mistake: rows-run-on
# A row's last pixel is linked to the first of another row. Check the column, not just the node number.
def grid_graph(height, width):
    return linked(height, width, inside=lambda r, c: 0 <= r * width + c < height * width)


# %% mistake: rows-run-on
def grid_graph(height, width):
    return linked(
        height, width, inside=lambda r, c: 0 <= r * width + c < height * width
    ).fill_diagonal_(0)


# %% mistake: rows-run-on
def grid_graph(height, width):
    return linked(
        height, width, inside=lambda r, c: 0 <= r < height and 0 <= r * width + c < height * width
    )


# %% mistake: rows-run-on
def grid_graph(height, width):
    forwards = [(0, 1), (1, -1), (1, 0), (1, 1)]
    return both_ways(linked(height, width, forwards, lambda r, c: r < height and c < width))


# %% mistake: rows-run-on
def grid_graph(height, width):
    return linked(height, width, inside=lambda r, c: 0 <= r < height and c < width)


# %% mistake: wraps-around
# Opposite borders are linked. A negative index, `%` or `roll` wraps around.
def grid_graph(height, width):
    return linked(
        height, width, inside=lambda r, c: True, node=lambda r, c: r % height * width + c % width
    )


# %% mistake: wraps-around
def grid_graph(height, width):
    return linked(
        height, width, inside=lambda r, c: True, node=lambda r, c: r % height * width + c % width
    ).fill_diagonal_(0)


# %% mistake: wraps-around
def grid_graph(height, width):
    return linked(height, width, inside=lambda r, c: r < height and c < width)


# %% mistake: wraps-around
def grid_graph(height, width):
    return linked(
        height,
        width,
        inside=lambda r, c: r < height and c < width,
        node=lambda r, c: r % height * width + c % width,
    )


# %% mistake: sides-swapped
# Height and width have changed places: pixels are numbered down the columns, not along the rows.
def grid_graph(height, width):
    return linked(width, height)


# %% mistake: wrong-stride
# Node numbers are computed with the height. A row holds `width` pixels.
def grid_graph(height, width):
    return linked(height, width, node=lambda r, c: r * height + c)


# %% mistake: wrong-stride
# - nodes // width
# + nodes // height


# %% mistake: assumes-square
# One side is used for both. Images need not be square.
def grid_graph(height, width):
    return linked(height, height)


# %% mistake: assumes-square
def grid_graph(height, width):
    return linked(width, width)


# %% mistake: assumes-square
def grid_graph(height, width):
    return linked(height, width, inside=lambda r, c: 0 <= r < height and 0 <= c < height)


# %% mistake: assumes-square
def grid_graph(height, width):
    return linked(height, width, inside=lambda r, c: 0 <= r < width and 0 <= c < width)


# %% mistake: assumes-square
def grid_graph(height, width):
    return linked(height, width, inside=lambda r, c: 0 <= r < width and 0 <= c < height)


# %% mistake: border-left-out
# Pixels on a border lack some of their links. Check the bounds: rows run from 0 to height - 1.
def grid_graph(height, width):
    return linked(height, width, margin=1)


# %% mistake: border-left-out
def grid_graph(height, width):
    return both_ways(linked(height, width, margin=1))


# %% mistake: border-left-out
def grid_graph(height, width):
    return linked(height, width, inside=lambda r, c: 0 < r < height and 0 < c < width)


# %% mistake: border-left-out
def grid_graph(height, width):
    return linked(height, width, inside=lambda r, c: 0 <= r < height - 1 and 0 <= c < width - 1)


# %% mistake: clamped-at-border
# A step over the border is moved back inside, which links border pixels to themselves.
def grid_graph(height, width):
    return linked(
        height,
        width,
        inside=lambda r, c: True,
        node=lambda r, c: min(max(r, 0), height - 1) * width + min(max(c, 0), width - 1),
    )


# %% mistake: reaches-too-far
# Pixels that do not touch are linked. The row and the column may each differ by at most one.
# - torch.maximum(down, across) == 1
# + (down + across <= 2) & (down + across > 0)


# %% mistake: reaches-too-far
# - torch.maximum(down, across) == 1
# + (down == 1) | (across == 1)


# %% mistake: reaches-too-far
# - torch.maximum(down, across) == 1
# + ((down <= 1) | (across <= 1)) & (down + across > 0)


# %% mistake: reaches-too-far
# - torch.maximum(down, across) == 1
# + (torch.maximum(down, across) <= 2) & (down + across > 0)


# %% mistake: normalised
# The rows are divided by the degrees. An adjacency matrix holds zeros and ones.
# - (torch.maximum(down, across) == 1).float()
# + torch.nn.functional.normalize((torch.maximum(down, across) == 1).float(), p=1)


# %% mistake: edge-list
# The result is a list of edges, not the (n, n) matrix.
# - (torch.maximum(down, across) == 1).float()
# + (torch.maximum(down, across) == 1).float().nonzero().T


# %% right: offsets
def grid_graph(height, width):
    return linked(height, width).long().to_sparse()


# %% right: kronecker
import numpy as np


def grid_graph(height, width):
    rows, columns = (np.eye(k) + np.eye(k, k=1) + np.eye(k, k=-1) for k in (height, width))
    return np.kron(rows, columns) - np.eye(height * width)


# %% right: all-pairs
def grid_graph(height, width):
    pixels = [complex(r, c) for r in range(height) for c in range(width)]
    return [[0 < abs(p - q) < 1.5 for q in pixels] for p in pixels]

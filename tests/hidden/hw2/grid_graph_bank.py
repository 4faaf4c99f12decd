import torch

# %% mistake: four-neighbours cost=0.45
# Pixels that share only a corner are not linked. An inner pixel has 8 neighbours.
# - for row in
# + steps = [(dr, dc) for dr, dc in steps if not (dr and dc)]
# + for row in

# %% mistake: self-loops cost=0.25
# Each pixel is linked to itself. The diagonal should be zero.
# - steps.remove((0, 0))
# + pass

# %% mistake: wrong-stride cost=0.3
# Node numbers are computed with the height. A row holds `width` pixels.
# - r * width + c
# + r * height + c

# %% mistake: wraps-around cost=0.4
# Opposite borders are linked. A negative index, `%` or `roll` wraps around.
# - 0 <= r < height and 0 <= c < width
# + r < height and c < width

# %% mistake: rows-run-on cost=0.45
# A row's last pixel is linked to the first of another row. Check the column, not just the node number.
# - 0 <= r < height and 0 <= c < width
# + 0 <= node(r, c) < len(A)

# %% mistake: sides-swapped cost=0.3
# Height and width have changed places: pixels are numbered down the columns, not along the rows.
# - A = torch.zeros
# + height, width = width, height
# + A = torch.zeros

# %% mistake: one-direction cost=0.35
# Each link is entered in one direction only. The matrix should be symmetric.
# - return A
# + A = A.triu()
# + return A

# %% mistake: directions-missing cost=0.35
# Some of the 8 directions are missing. Check the list of offsets, and that `range` stops before its end.
# - for row in
# + steps = [(dr, dc) for dr, dc in steps if dr * dc != -1]
# + for row in

# %% mistake: border-left-out cost=0.3
# Pixels on a border lack some of their links. Check the bounds: rows run from 0 to height - 1.
# - 0 <= r < height and 0 <= c < width
# + 0 < r < height and 0 < c < width

# %% mistake: counted-twice cost=0.25
# Each link is counted from both of its ends, which gives entries of 2.
# - return A
# + A = 2 * A
# + return A


# %% mistake: wrong-stride
def grid_graph(height, width):
    nodes = torch.arange(height * width)
    places = torch.stack([nodes // height, nodes % width], dim=1)
    return (places[:, None] - places).abs().amax(2) == 1


# %% mistake: wraps-around
# - 0 <= r < height and 0 <= c < width
# + True
# - node(r, c)]
# + node(r % height, c % width)]

# %% mistake: wraps-around
# - 0 <= r < height and 0 <= c < width
# + (r % height, c % width) != (row, column)
# - node(r, c)]
# + node(r % height, c % width)]

# %% mistake: wraps-around
# - 0 <= r < height and 0 <= c < width
# + r < height and c < width
# - node(r, c)]
# + node(r % height, c % width)]

# %% mistake: rows-run-on
# - 0 <= r < height and 0 <= c < width
# + 0 <= node(r, c) < len(A) and node(r, c) != node(row, column)

# %% mistake: rows-run-on
# - 0 <= c < width
# + 0 <= node(r, c) < len(A)

# %% mistake: rows-run-on
# - 0 <= c < width
# + c < width

# %% mistake: rows-run-on
# - 0 <= r < height and 0 <= c < width
# + (dr, dc) >= (0, 0) and r < height and c < width
# - return A
# + A = A.maximum(A.T)
# + return A

# %% mistake: one-direction
# - return A
# + A = A.tril()
# + return A

# %% mistake: directions-missing
# - for row in
# + steps = [(dr, dc) for dr, dc in steps if dr * dc != 1]
# + for row in

# %% mistake: directions-missing
# - for row in
# + steps = [(dr, dc) for dr, dc in steps if dr < 1 and dc < 1]
# + for row in

# %% mistake: border-left-out
# - 0 <= r < height and 0 <= c < width
# + 0 <= r < height - 1 and 0 <= c < width - 1

# %% mistake: border-left-out
# - range(height)
# + range(1, height - 1)
# - range(width)
# + range(1, width - 1)

# %% mistake: border-left-out
# - range(height)
# + range(1, height - 1)
# - range(width)
# + range(1, width - 1)
# - return A
# + A = A.maximum(A.T)
# + return A

# %% mistake: corners-only cost=0.4
# Pixels in the same row or column are not linked. Only the pixel itself should be skipped.
# - for row in
# + steps = [(dr, dc) for dr, dc in steps if dr and dc]
# + for row in

# %% mistake: assumes-square cost=0.3
# One side is used for both. Images need not be square.
# - A = torch.zeros
# + width = height
# + A = torch.zeros

# %% mistake: assumes-square
# - A = torch.zeros
# + height = width
# + A = torch.zeros

# %% mistake: assumes-square
# - c < width
# + c < height

# %% mistake: assumes-square
# - r < height
# + r < width

# %% mistake: assumes-square
# - r < height
# + r < width
# - c < width
# + c < height

# %% mistake: reaches-too-far cost=0.45
# Pixels that do not touch are linked. The row and the column may each differ by at most one.
# - for dr in (-1, 0, 1) for dc in (-1, 0, 1)]
# + for dr in range(-height, height) for dc in range(-width, width) if abs(dr) + abs(dc) <= 2]

# %% mistake: reaches-too-far
# - for dr in (-1, 0, 1) for dc in (-1, 0, 1)]
# + for dr in range(-height, height) for dc in range(-width, width) if 1 in (abs(dr), abs(dc)) or dr == dc == 0]

# %% mistake: reaches-too-far
# - for dr in (-1, 0, 1) for dc in (-1, 0, 1)]
# + for dr in range(-height, height) for dc in range(-width, width) if abs(dr) <= 1 or abs(dc) <= 1]

# %% mistake: reaches-too-far
# - for dr in (-1, 0, 1) for dc in (-1, 0, 1)]
# + for dr in range(-height, height) for dc in range(-width, width) if abs(dr) <= 2 and abs(dc) <= 2]

# %% mistake: clamped-at-border cost=0.3
# A step over the border is moved back inside, which links border pixels to themselves.
# - row + dr, column + dc
# + min(max(row + dr, 0), height - 1), min(max(column + dc, 0), width - 1)

# %% mistake: normalised cost=0.35
# The rows are divided by the degrees. An adjacency matrix holds zeros and ones.
# - return A
# + return torch.nn.functional.normalize(A, p=1)

# %% mistake: edge-list cost=0.4
# The result is a list of edges, not the (n, n) matrix.
# - return A
# + return A.nonzero().T

# %% mistake: bounds-overrun cost=0.3
# A step leads past the last row or column. Rows run from 0 to height - 1, and columns from 0 to width - 1.
# - r < height
# + r <= height
# - c < width
# + c <= width

# %% mistake: one-entry-per-pixel cost=0.5
# The matrix has the image's shape. It needs a row and a column for every pixel.
# - zeros(height * width, height * width)
# + zeros(height, width)


# %% mistake: no-links cost=1
# The matrix is all zeros: no link is ever entered.
def grid_graph(height, width):
    return torch.zeros(height * width, height * width)


# %% mistake: identity cost=1
# The matrix is the identity: each pixel is linked to itself, and to no other.
def grid_graph(height, width):
    return torch.eye(height * width)


# %% right: distances
def grid_graph(height, width):
    places = torch.cartesian_prod(torch.arange(height), torch.arange(width))
    return ((places[:, None] - places).abs().amax(2) == 1).long().to_sparse()


# %% right: kronecker
import numpy as np


def grid_graph(height, width):
    rows, columns = (np.eye(k) + np.eye(k, k=1) + np.eye(k, k=-1) for k in (height, width))
    return np.kron(rows, columns) - np.eye(height * width)


# %% right: all-pairs
def grid_graph(height, width):
    pixels = [complex(r, c) for r in range(height) for c in range(width)]
    return [[0 < abs(p - q) < 1.5 for q in pixels] for p in pixels]

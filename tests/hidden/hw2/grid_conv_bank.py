import torch
import torch.nn.functional as F


def conv(image, kernel, padding=1, mode="constant"):
    return F.conv2d(F.pad(image[None, None], [padding] * 4, mode), kernel[None, None])[0, 0]


OFFSETS = [(dr, dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)]


def by_difference(kernel, width, differences, offsets):
    weights = {dr * width + dc: float(kernel[1 + dr, 1 + dc]) for dr, dc in offsets}
    return torch.tensor([weights[each] for each in differences.tolist()])


def last_of(receiver, messages, otherwise):
    last = dict(zip(receiver.tolist(), messages.tolist(), strict=True))
    return torch.tensor([last.get(v, value) for v, value in enumerate(otherwise.tolist())])


def looked_up(A, height, width, stride):
    linked, pixels = A.numpy(), {(r, c) for r in range(height) for c in range(width)}
    pairs = [
        (r * width + c, (r + dr) * width + c + dc)
        for r, c in sorted(pixels)
        for dr, dc in OFFSETS
        if (dr or dc)
        and (r + dr, c + dc) in pixels
        and linked[r * stride + c, (r + dr) * stride + c + dc]
    ]
    return torch.tensor(pairs, dtype=torch.long).view(-1, 2).T


# %% mistake: own-term-missing cost=0.3
# A pixel's own value is left out. A has no self-loops, so the kernel's centre needs its own term.
# - kernel[1, 1] * x
# + 0 * x

# %% mistake: kernel-flipped cost=0.25
# The kernel is mirrored. The offset is the sender's position minus the receiver's.
# - x = image
# + kernel = kernel.flip(0, 1)
# + x = image


# %% mistake: cuts-ignored cost=0.55
# Messages cross edges that were cut. A decides who hears whom.
# - receiver, sender =
# + A = whole_grid(*image.shape)
# + receiver, sender =
def whole_grid(height, width):
    places = torch.cartesian_prod(torch.arange(height), torch.arange(width))
    return ((places[:, None] - places).abs().amax(2) == 1).float()


# %% mistake: kernel-transposed cost=0.25
# The kernel's rows and columns are swapped. Its first index goes with the image's rows.
# - x = image
# + kernel = kernel.T
# + x = image

# %% mistake: kernel-off-centre cost=0.3
# Offsets from -1 to 1 index the kernel directly. Its centre is at [1, 1].
# - kernel[1 + dr, 1 + dc]
# + kernel[dr, dc]

# %% mistake: left-flat cost=0.15
# The result is left as one value per node. It should have the image's shape.
# - return result
# + return result.flatten()

# %% mistake: sides-swapped cost=0.3
# Height and width are mixed up. A row holds `width` pixels.
# - height, width = image.shape
# + width, height = image.shape
# - out.reshape(height, width)
# + out.view_as(image)

# %% mistake: averaged cost=0.35
# The messages are averaged. A convolution adds them up.
# - result = out
# + out = out / (A.sum(1) + 1)
# + result = out

# %% mistake: receivers-value-sent cost=0.4
# A message carries the receiver's own value, not the sender's.
# - x[sender]
# + x[receiver]

# %% mistake: own-term-wrong cost=0.25
# A pixel's own value should enter once, times the kernel's centre.
# - kernel[1, 1] * x
# + x

# %% mistake: kernel-flipped
# - x = image
# + kernel = kernel.flip(0)
# + x = image

# %% mistake: kernel-flipped
# - x = image
# + kernel = kernel.flip(1)
# + x = image


# %% mistake: kernel-off-centre
# - x = image
# + kernel = kernel.roll((1, 1), (0, 1))
# + x = image

# %% mistake: left-flat
# - return result
# + return result.reshape(-1, 1)

# %% mistake: sides-swapped
# - out.reshape(height, width)
# + out.reshape(width, height)

# %% mistake: sides-swapped
# - A.nonzero().T
# + looked_up(A, height, width, stride=height)


# %% mistake: sides-swapped
def grid_conv(A, image, kernel):
    out, height = torch.zeros_like(image), len(image)
    for v in range(len(A)):
        r, c = divmod(v, height)
        for y, x in [divmod(u, height) for u in [v, *A[v].nonzero().flatten().tolist()]]:
            out[r, c] += kernel[1 + y - r, 1 + x - c] * image[y, x]
    return out


# %% mistake: averaged
# - result = out
# + out = out / 9
# + result = out

# %% mistake: averaged
# - result = out
# + out = out / A.sum(1).clamp(min=1)
# + result = out

# %% mistake: averaged
# - own =
# + messages = messages / A.sum(1)[receiver]
# + own =

# %% mistake: own-term-wrong
# - kernel[1, 1] * x
# + 2 * kernel[1, 1] * x

# %% mistake: own-term-wrong
# - kernel[1, 1] * x
# + kernel[0, 0] * x

# %% mistake: own-term-wrong
# - kernel[1, 1] * x
# + kernel[1, 1] * x * A.sum(1)

# %% mistake: own-term-wrong
# - kernel[1, 1] * x
# + (1 + kernel[1, 1]) * x

# %% mistake: messages-overwritten cost=0.45
# A pixel keeps one message only. Assigning overwrites, and `out[ids] += m` does not accumulate repeated ids.
# - own.index_add(0, receiver, messages)
# + own + last_of(receiver, messages, 0 * x)

# %% mistake: messages-overwritten
# - own.index_add(0, receiver, messages)
# + last_of(receiver, messages, own)

# %% mistake: one-direction cost=0.4
# Messages cross each edge in one direction only.
# - A.nonzero()
# + A.triu().nonzero()

# %% mistake: one-direction
# - A.nonzero()
# + A.tril().nonzero()

# %% mistake: four-neighbours cost=0.4
# Messages from the corners are left out.
# - messages = weights
# + weights = weights * (dr * dc == 0)
# + messages = weights

# %% mistake: offset-sign-lost cost=0.4
# The offsets lose their sign, so opposite sides share a weight.
# - kernel[1 + dr, 1 + dc]
# + kernel[1 + dr.abs(), 1 + dc.abs()]

# %% mistake: weights-ignored cost=0.75
# All messages have the same weight. It should depend on where the sender lies.
# - kernel[1 + dr, 1 + dc]
# + 1

# %% mistake: weights-ignored
# - kernel[1 + dr, 1 + dc]
# + kernel[1, 1]

# %% mistake: isolated-pixel-dropped cost=0.15
# A pixel without edges gets zero. It still has its own term.
# - result = out
# + out = out * A.any(1)
# + result = out

# %% mistake: offset-from-node-numbers cost=0.4
# The offset is taken from the difference of two node numbers, which does not split into rows and columns like that.
# - sender // width - receiver // width
# + (sender - receiver) // width
# - sender % width - receiver % width
# + (sender - receiver) % width

# %% mistake: offset-ambiguous cost=0.2
# The weight is chosen by the difference of two node numbers. In an image 1 or 2 pixels wide, several directions share a difference.
# - kernel[1 + dr, 1 + dc]
# + by_difference(kernel, width, sender - receiver, OFFSETS)

# %% mistake: offset-ambiguous
# - kernel[1 + dr, 1 + dc]
# + by_difference(kernel, width, sender - receiver, OFFSETS[::-1])

# %% mistake: border-left-out cost=0.35
# Pixels on the border get no result. They simply have fewer neighbours.
# - return result
# + return result[1:-1, 1:-1]

# %% mistake: border-left-out
# - return result
# + result[[0, -1]] = result[:, [0, -1]] = 0
# + return result


# %% mistake: border-left-out
def grid_conv(A, image, kernel):
    return conv(image, kernel, 0)


# %% mistake: border-padded cost=0.3
# Pixels beyond the border send messages. There are none there.
# - result = out
# + out = out + (conv(image, kernel, 1, "circular") - conv(image, kernel)).flatten()
# + result = out

# %% mistake: border-padded
# - result = out
# + out = out + (conv(image, kernel, 1, "replicate") - conv(image, kernel)).flatten()
# + result = out

# %% mistake: activation-added cost=0.25
# Negative results are clipped. A convolution has no activation.
# - result = out
# + out = out.relu()
# + result = out

# %% mistake: messages-dropped cost=0.8
# No message is added. `index_add` returns a new tensor, unless its name ends in `_`.
# - own.index_add(0, receiver, messages)
# + own


# %% mistake: updated-in-turn cost=0.35
# The image is overwritten while it is still being read. All pixels read the old values.
# - own.index_add(0, receiver, messages)
# + in_turn(torch.diag(own / x).index_put((receiver, sender), messages / x[sender]), x)
def in_turn(matrix, x):
    matrix, values = matrix.numpy(), x.numpy()
    for v in range(len(values)):
        values[v] = matrix[v] @ values
    return x


# %% mistake: divmod-of-a-tensor cost=0.25
# `divmod` takes Python numbers, not tensors. Call `.tolist()` or `int()` first, or use `//` and `%`.
# - sender // width - receiver // width
# + divmod(sender, width)[0] - divmod(receiver, width)[0]


# %% mistake: all-zeros cost=1
# The result is all zeros: nothing is ever added to it.
def grid_conv(A, image, kernel):
    return torch.zeros_like(image)


# %% right: pixel-loops
from itertools import product


def grid_conv(A, image, kernel):
    (h, w), A, image, kernel = image.shape, A.numpy(), image.tolist(), kernel.tolist()
    out = [[0.0] * w for _ in range(h)]
    for r, c, i, j in product(range(h), range(w), range(3), range(3)):
        y, x = r + i - 1, c + j - 1
        if 0 <= y < h and 0 <= x < w and (i == j == 1 or A[r * w + c, y * w + x]):
            out[r][c] += kernel[i][j] * image[y][x]
    return out


# %% right: weighted-matrix
import numpy as np


def grid_conv(A, image, kernel):
    i, j = ((p.ravel() - p.reshape(-1, 1) + 1).clip(0, 2) for p in np.indices(image.shape))
    weighted = (A.numpy() + np.eye(len(A))) * kernel.numpy()[i, j]
    return (weighted @ image.numpy().ravel()).reshape(image.shape)


# %% right: unfold
def grid_conv(A, image, kernel):
    numbers = torch.arange(1.0, len(A) + 1).view(1, 1, *image.shape)
    senders = F.unfold(numbers, 3, padding=1)[0].T.long()
    heard = F.pad(A.fill_diagonal_(1) * image.flatten(), (1, 0)).gather(1, senders)
    return (heard @ kernel.flatten()).view_as(image)

import torch
import torch.nn.functional as F


def conv(image, kernel, padding=1, mode="constant"):
    return F.conv2d(F.pad(image[None, None], [padding] * 4, mode), kernel[None, None])[0, 0]


OFFSETS = [(dr, dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)]


def by_difference(kernel, width, differences, offsets):
    weights = {dr * width + dc: float(kernel[1 + dr, 1 + dc]) for dr, dc in offsets}
    return torch.tensor([weights[each] for each in differences.tolist()])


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


# %% mistake: cuts-ignored
# Messages cross edges that were cut. A decides who hears whom.
# - return out.reshape(height, width)
# + return conv(image, kernel)


# %% mistake: kernel-flipped
# The kernel is mirrored. The offset is the sender's position minus the receiver's.
# - kernel[1 + dr, 1 + dc]
# + kernel[1 - dr, 1 - dc]


# %% mistake: kernel-flipped
# - kernel[1 + dr, 1 + dc]
# + kernel[1 - dr, 1 + dc]


# %% mistake: kernel-flipped
# - kernel[1 + dr, 1 + dc]
# + kernel[1 + dr, 1 - dc]


# %% mistake: kernel-transposed
# The kernel's rows and columns are swapped. Its first index goes with the image's rows.
# - kernel[1 + dr, 1 + dc]
# + kernel[1 + dc, 1 + dr]


# %% mistake: kernel-off-centre
# Offsets from -1 to 1 index the kernel directly. Its centre is at [1, 1].
# - kernel[1 + dr, 1 + dc]
# + kernel[dr, dc]


# %% mistake: kernel-off-centre
# - kernel[1 + dr, 1 + dc]
# + kernel[dr, dc]
# - own = kernel[1, 1] * x
# + own = kernel[0, 0] * x


# %% mistake: offset-sign-lost
# The offsets lose their sign, so opposite sides share a weight.
# - kernel[1 + dr, 1 + dc]
# + kernel[1 + dr.abs(), 1 + dc.abs()]


# %% mistake: own-term-missing
# A pixel's own value is left out. A has no self-loops, so the kernel's centre needs its own term.
# - own = kernel[1, 1] * x
# + own = 0 * x


# %% mistake: own-term-wrong
# A pixel's own value should enter once, times the kernel's centre.
# - own = kernel[1, 1] * x
# + own = x


# %% mistake: own-term-wrong
# - own = kernel[1, 1] * x
# + own = 2 * kernel[1, 1] * x


# %% mistake: own-term-wrong
# - own = kernel[1, 1] * x
# + own = kernel[0, 0] * x


# %% mistake: own-term-wrong
# - own = kernel[1, 1] * x
# + own = kernel[1, 1] * x * A.sum(1)


# %% mistake: own-term-wrong
# - own = kernel[1, 1] * x
# + own = (1 + kernel[1, 1]) * x


# %% mistake: isolated-pixel-dropped
# A pixel without edges gets zero. It still has its own term.
# - own = kernel[1, 1] * x
# + own = kernel[1, 1] * x * A.any(1)


# %% mistake: averaged
# The messages are averaged. A convolution adds them up.
# - return out.reshape(height, width)
# + return (out / (A.sum(1) + 1)).view_as(image)


# %% mistake: averaged
# - return out.reshape(height, width)
# + return (out / 9).view_as(image)


# %% mistake: averaged
# - return out.reshape(height, width)
# + return (out / A.sum(1).clamp(min=1)).view_as(image)


# %% mistake: averaged
# - out = own.index_add(0, receiver, messages)
# + out = own.index_add(0, receiver, messages / A.sum(1)[receiver])


# %% mistake: receivers-value-sent
# A message carries the receiver's own value, not the sender's.
# - x[sender]
# + x[receiver]


# %% mistake: weights-ignored
# All messages have the same weight. It should depend on where the sender lies.
# - kernel[1 + dr, 1 + dc] *
# +


# %% mistake: weights-ignored
# - kernel[1 + dr, 1 + dc]
# + kernel[1, 1]


# %% mistake: messages-overwritten
# A pixel keeps one message only. Assigning overwrites, and `out[ids] += m` does not accumulate repeated ids.
# - out = own.index_add(0, receiver, messages)
# + last = dict(zip(receiver.tolist(), messages.tolist())); out = own + torch.tensor([last.get(v, 0.0) for v in range(len(x))])


# %% mistake: messages-overwritten
# - out = own.index_add(0, receiver, messages)
# + last = dict(zip(receiver.tolist(), messages.tolist())); out = torch.tensor([last.get(v, float(own[v])) for v in range(len(x))])


# %% mistake: messages-dropped
# No message is added. `index_add` returns a new tensor, unless its name ends in `_`.
# - out = own.index_add(0, receiver, messages)
# + out = own


# %% mistake: one-direction
# Messages cross each edge in one direction only.
# - A.nonzero()
# + A.triu().nonzero()


# %% mistake: one-direction
# - A.nonzero()
# + A.tril().nonzero()


# %% mistake: four-neighbours
# Messages from the corners are left out.
# - x[sender]
# + x[sender] * (dr * dc == 0)


# %% mistake: sides-swapped
# Height and width are mixed up. A row holds `width` pixels.
# - height, width = image.shape
# + width, height = image.shape
# - return out.reshape(height, width)
# + return out.view_as(image)


# %% mistake: sides-swapped
# - return out.reshape(height, width)
# + return out.reshape(width, height)


# %% mistake: sides-swapped
def grid_conv(A, image, kernel):
    out, height = torch.zeros_like(image), len(image)
    for v in range(len(A)):
        r, c = divmod(v, height)
        for y, x in [divmod(u, height) for u in [v, *A[v].nonzero().flatten().tolist()]]:
            out[r, c] += kernel[1 + y - r, 1 + x - c] * image[y, x]
    return out


# %% mistake: sides-swapped
# - receiver, sender = A.nonzero().T
# + receiver, sender = looked_up(A, height, width, stride=height)


# %% mistake: offset-from-node-numbers
# The offset is taken from the difference of two node numbers, which does not split into rows and columns like that.
# - dr = sender // width - receiver // width
# + dr = (sender - receiver) // width
# - dc = sender % width - receiver % width
# + dc = (sender - receiver) % width


# %% mistake: offset-ambiguous
# The weight is chosen by the difference of two node numbers. In an image 1 or 2 pixels wide, several directions share a difference.
# - kernel[1 + dr, 1 + dc]
# + by_difference(kernel, width, sender - receiver, OFFSETS)


# %% mistake: offset-ambiguous
# - kernel[1 + dr, 1 + dc]
# + by_difference(kernel, width, sender - receiver, OFFSETS[::-1])


# %% mistake: left-flat
# The result is left as one value per node. It should have the image's shape.
# - return out.reshape(height, width)
# + return out


# %% mistake: left-flat
# - return out.reshape(height, width)
# + return out[:, None]


# %% mistake: border-left-out
# Pixels on the border get no result. They simply have fewer neighbours.
# - return out.reshape(height, width)
# + return out.view_as(image)[1:-1, 1:-1]


# %% mistake: border-left-out
# - return out.reshape(height, width)
# + return conv(image, kernel, 0)


# %% mistake: border-left-out
# - return out.reshape(height, width)
# + out = out.view_as(image); out[[0, -1]] = 0; out[:, [0, -1]] = 0; return out


# %% mistake: border-padded
# Pixels beyond the border send messages. There are none there.
# - return out.reshape(height, width)
# + return conv(image, kernel, 1, "circular")


# %% mistake: border-padded
# - return out.reshape(height, width)
# + return conv(image, kernel, 1, "replicate")


# %% mistake: activation-added
# Negative results are clipped. A convolution has no activation.
# - return out.reshape(height, width)
# + return out.relu().view_as(image)


# %% mistake: updated-in-turn
# The image is overwritten while it is still being read. All pixels read the old values.
def grid_conv(A, image, kernel):
    x, weights, width = image.numpy().ravel(), kernel.numpy(), image.shape[1]
    for v, row in enumerate(A.numpy()):
        senders = [v, *row.nonzero()[0]]
        x[v] = sum(
            weights[1 + u // width - v // width, 1 + u % width - v % width] * x[u] for u in senders
        )
    return image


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

import torch


def grid_conv(A: torch.Tensor, image: torch.Tensor, kernel: torch.Tensor) -> torch.Tensor:
    """A 3x3 convolution as message passing: a message's weight depends on where its sender lies.

    Pixel (r, c) gets kernel[1, 1] times its own value, plus kernel[1 + dr, 1 + dc] times the value
    of each pixel (r + dr, c + dc) that A links it to. On a whole grid that is torch's conv2d with
    zero padding. But edges may have been cut, and no message crosses a cut edge.
    A: (n, n) floats, 0 or 1, symmetric, zero diagonal: the 8-neighbour grid, less any cut edges.
        Pixel (r, c) is node r * width + c. Pixels may be isolated.
    image: (height, width) floats. The sides are at least 1, and not always equal.
    kernel: (3, 3) floats.
    Returns (height, width).
    Write it from scratch: torch_geometric and networkx are barred.
    CPU time per call: 5 s up to 8 x 8 pixels, 15 s on 20 x 25.
    """
    # YOUR CODE HERE
    raise NotImplementedError()

import pytest

from gnnkit.testing import points
from hw2_hidden import LARGE_SECONDS
from hw2_support.inputs import pixel_graph

LARGE = pixel_graph(20, 25)


@points(6)
@pytest.mark.parametrize("size", [(8, 8), (3, 7), (6, 4), (5, 2), (1, 5), (4, 1)], ids=str)
def test_values(expect, size):
    expect("grid_graph", *size, what="Height {}, width {}".format(*size))


@points(0.5, law=True)
def test_a_single_pixel(expect):
    expect("grid_graph", 1, 1)


@points(1.5, seconds=LARGE_SECONDS)
def test_a_larger_image(expect):
    expect("grid_graph", 20, 25, on=LARGE)

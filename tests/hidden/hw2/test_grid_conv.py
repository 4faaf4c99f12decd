import pytest

from gnnkit.graphs import random_values
from gnnkit.testing import points
from hw2_hidden import LARGE_SECONDS
from hw2_support.inputs import pixel_graph

LARGE = pixel_graph(20, 25, cut=0.2)


def convolve(expect, graph, size):
    image, kernel = random_values(*size, seed=71), random_values(3, 3, seed=72) / 2
    # An example's table has a row per node, which an image has not.
    on = graph if graph is LARGE else None
    expect("grid_conv", graph.packed_A, image, kernel, on=on, what=graph.name)


@points(5)
@pytest.mark.parametrize("size", [(8, 8), (6, 4), (3, 2), (1, 5), (4, 1)], ids=str)
def test_whole_grids(expect, size):
    convolve(expect, pixel_graph(*size), size)


@points(4.5)
@pytest.mark.parametrize("size", [(5, 5), (3, 7), (5, 2)], ids=str)
def test_grids_with_cut_edges(expect, size):
    convolve(expect, pixel_graph(*size, cut=0.6, seed=73), size)


@points(0.5, law=True)
def test_no_edges(expect):
    convolve(expect, pixel_graph(2, 3, cut=1), (2, 3))


@points(0.5, law=True)
def test_a_single_pixel(expect):
    convolve(expect, pixel_graph(1, 1), (1, 1))


@points(1.5, seconds=LARGE_SECONDS)
def test_a_larger_image(expect):
    convolve(expect, LARGE, (20, 25))

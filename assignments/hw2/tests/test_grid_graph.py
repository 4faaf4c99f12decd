import pytest

from gnnkit.testing import counterexample, points
from hw2_support.inputs import pixel_graph


@points(2)
@pytest.mark.parametrize(("height", "width"), [(3, 4), (3, 3), (2, 4), (4, 3), (5, 5)])
def test_height_and_width(expect, height, width):
    expect("grid_graph", height, width, what=f"{height} x {width} pixels")


@counterexample
def test_small_images(expect):
    for size in [(1, 1), (1, 2), (1, 3), (2, 2), (2, 3), (3, 2)]:
        graph = pixel_graph(*size)
        expect("grid_graph", *size, on=graph, what=graph.name)

import torch

from gnnkit.graphs import random_values
from gnnkit.testing import counterexample, points
from hw2_support.inputs import pixel_graph

KERNEL = torch.tensor([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, -9.0]]) / 10


def expect_image(expect, height, width, cut=0.0):
    graph = pixel_graph(height, width, cut)
    expect("grid_conv", graph.A, random_values(height, width), KERNEL, what=graph.name)


@points(1)
def test_cut_edges(expect):
    expect_image(expect, 4, 3, cut=0.5)


@points(1)
def test_a_square_image(expect):
    expect_image(expect, 4, 4)


@points(1)
def test_a_wide_image(expect):
    expect_image(expect, 3, 5)


@counterexample
def test_one_column(expect):
    # A column of pixels has one row per node, so the example can show its values.
    graph, image = pixel_graph(3, 1), torch.tensor([[1.0], [10.0], [100.0]])
    what = f"A column of 3 pixels, with the kernel {KERNEL.double().round(decimals=1).tolist()}"
    expect("grid_conv", graph.A, image, KERNEL, on=graph, given={"image": image}, what=what)

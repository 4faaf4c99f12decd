import pytest

from gnnkit.graphs import cora, cora_piece
from gnnkit.testing import points
from hw2_hidden import BROOM, LARGE_SECONDS, ONE_NODE, PIECES, SHUFFLED_KARATE
from hw2_support.inputs import pixel_graph

CASES = {  # graph, width, layers
    "one layer": (BROOM, 2, 1),
    "isolated nodes": (PIECES, 8, 3),
    "Karate, relabelled": (SHUFFLED_KARATE, 3, 5),
    "an image": (pixel_graph(4, 5), 1, 10),
    "64 layers": (BROOM, 1, 64),
}


def smooth(expect, graph, width, count):
    H = graph.features(width, seed=81)
    expect("blur", graph.packed_A, H, count, on=graph, given={"H": H}, what=f"{count} layers")


@points(5.25)
@pytest.mark.parametrize("case", CASES)
def test_values(expect, case):
    smooth(expect, *CASES[case])


@points(0.5, law=True)
def test_zero_layers(expect):
    smooth(expect, PIECES, 3, 0)


@points(0.25, law=True)
def test_a_single_node(expect):
    smooth(expect, ONE_NODE, 3, 2)


@points(1.5, seconds=LARGE_SECONDS)
def test_a_piece_of_cora(expect):
    smooth(expect, cora_piece(), 3, 2)


@points(0.5, seconds=LARGE_SECONDS)
def test_all_of_cora(expect):
    smooth(expect, cora(), 1, 2)

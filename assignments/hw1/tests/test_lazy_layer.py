import pytest

from gnnkit.graphs import atlas, karate
from gnnkit.testing import counterexample, points
from hw1_support.probes import KITE


@points(2.25)
@pytest.mark.parametrize("width", [6, 2, 1], ids="d = {}".format)
def test_a_small_graph(expect, width):
    H = KITE.features(width)
    expect("lazy_layer", KITE.A, H, on=KITE, given={"H": H})


@points(0.75)
def test_karate(expect):
    expect("lazy_layer", karate().A, karate().features(3), on=karate())


@counterexample
def test_small_graphs(expect):
    for graph in atlas(isolated_nodes=False):
        H = graph.features(2)
        expect("lazy_layer", graph.A, H, on=graph, given={"H": H})

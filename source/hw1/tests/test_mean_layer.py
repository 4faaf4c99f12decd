import torch

from gnnkit.graphs import atlas, karate
from gnnkit.testing import counterexample, points
from hw1_support.probes import FOUR_NODES, KITE


@points(0.5)
def test_the_lessons_example(expect):
    x = torch.tensor([[1.0], [2.0], [3.0], [4.0]])
    expect("mean_layer", FOUR_NODES.A, x, on=FOUR_NODES, given={"H": x})


@points(0.5)
def test_other_weights(expect):
    H = KITE.features(2)
    expect("mean_layer", KITE.A, H, 2.0, -0.5, on=KITE, given={"H": H}, what="W = 2, B = -0.5")


@points(0.5)
def test_as_many_features_as_nodes(expect):
    H = FOUR_NODES.features(4)
    expect(
        "mean_layer", FOUR_NODES.A, H, 3.0, 0.0, on=FOUR_NODES, given={"H": H}, what="W = 3, B = 0"
    )


@points(0.5)
def test_karate(expect):
    expect("mean_layer", karate().A, karate().features(3), 0.5, 2.0, on=karate())


@counterexample
def test_small_graphs(expect):
    for graph in atlas(isolated_nodes=False):
        H = graph.features(2)
        expect("mean_layer", graph.A, H, 2.0, 3.0, on=graph, given={"H": H}, what="W = 2, B = 3")

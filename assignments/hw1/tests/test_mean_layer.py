import torch

from gnnkit.graphs import atlas, from_edges, karate
from gnnkit.testing import counterexample, points
from hw1_support.parameters import hand
from hw1_support.probes import FOUR_NODES, KITE


@points(0.5)
def test_as_many_features_as_nodes(expect):
    H, what = FOUR_NODES.features(4), "W = 2, B = -0.5"
    expect("mean_layer", FOUR_NODES.A, H, 2.0, -0.5, on=FOUR_NODES, given={"H": H}, what=what)


@points(0.5)
def test_the_lessons_example(expect):
    graph = from_edges("the lesson's graph", 4, [(u - 1, v - 1) for u, v in hand["edges"]])
    x = torch.tensor(hand["x"]).float()[:, None]
    expect("mean_layer", graph.A, x, on=graph, given={"H": x})


@points(0.5)
def test_other_weights(expect):
    H = KITE.features(2)
    expect("mean_layer", KITE.A, H, 3.0, 0.0, on=KITE, given={"H": H}, what="W = 3, B = 0")


@points(0.5)
def test_karate(expect):
    expect("mean_layer", karate().A, karate().features(3), 0.5, 2.0, on=karate())


@counterexample
def test_small_graphs(expect):
    for graph in atlas(isolated_nodes=False):
        H = graph.features(2)
        expect("mean_layer", graph.A, H, 2.0, 3.0, on=graph, given={"H": H}, what="W = 2, B = 3")

from gnnkit.graphs import atlas, karate
from gnnkit.testing import counterexample, for_graphs, points
from hw1_support.probes import FOUR_NODES, KITE, layer, made_up_A_hat


@points(3)
@for_graphs(FOUR_NODES, KITE, karate())
def test_output(expect, graph):
    x = graph.features(6 if graph is KITE else 3)
    expect(layer, "output", x, made_up_A_hat(graph), 4, on=graph, given={"x": x})


@points(1, law=True)
def test_gradients(expect):
    expect(layer, "gradients", karate().features(3), made_up_A_hat(karate()), 2, on=karate())


@counterexample
def test_small_graphs(expect):
    for graph in atlas():
        x, A_hat = graph.features(3), made_up_A_hat(graph).dense()
        what = "with W and b set by the test"
        expect(layer, "output", x, A_hat, 2, on=graph, given={"x": x, "Â": A_hat}, what=what)

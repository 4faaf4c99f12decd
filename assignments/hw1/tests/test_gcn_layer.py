from gnnkit.graphs import atlas, karate
from gnnkit.testing import counterexample, for_graphs, points
from hw1_support.probes import FOUR_NODES, KITE, gcn_layer, made_up_A_hat

NARROW, WIDE = gcn_layer(3, 4), gcn_layer(6, 4)


@points(2.5)
@for_graphs(FOUR_NODES, KITE, karate())
def test_output(expect, graph):
    layer, x = (WIDE, graph.features(6)) if graph is KITE else (NARROW, graph.features(3))
    expect(layer.output, x, made_up_A_hat(graph).dense(), on=graph, given={"x": x})


@points(0.5, law=True)
def test_parameters(expect):
    expect(NARROW.parameters, KITE.features(3), made_up_A_hat(KITE).dense())


@points(1, law=True)
def test_gradients(expect):
    expect(NARROW.gradients, KITE.features(3), made_up_A_hat(KITE).dense())


@counterexample
def test_small_graphs(expect):
    layer, what = gcn_layer(3, 2), "with W and b set by the test"
    for graph in atlas():
        x, A_hat = graph.features(3), made_up_A_hat(graph).dense()
        expect(layer.output, x, A_hat, on=graph, given={"x": x, "Â": A_hat}, what=what)

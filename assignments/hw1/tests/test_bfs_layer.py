from gnnkit.graphs import atlas, karate
from gnnkit.testing import counterexample, for_graphs, points
from hw1_support.probes import KITE, LONER_LAST, repeated_bfs, sources


@points(0.75)
def test_one_source(expect):
    h = sources(KITE, 0)
    expect("bfs_layer", KITE.A, h, on=KITE, given={"h": h})


@points(1.5)
@for_graphs(KITE, LONER_LAST)
def test_several_sources(expect, graph):
    h = sources(graph, 0, 1, 4) if graph is LONER_LAST else sources(graph, 0, 1, 2)
    expect("bfs_layer", graph.A, h, on=graph, given={"h": h})


@points(0.75)
def test_three_calls_on_karate(expect):
    expect(repeated_bfs, karate().A, sources(karate(), 16), 3, on=karate())


@counterexample
def test_small_graphs(expect):
    for graph in atlas():
        for nodes in ([0], range(1, graph.num_nodes)):
            h = sources(graph, *nodes)
            expect("bfs_layer", graph.A, h, on=graph, given={"h": h})

from gnnkit.graphs import cora, cora_piece, from_edges, karate
from gnnkit.testing import for_graphs, points
from hw1_hidden import (
    CORA_SECONDS,
    ISLANDS,
    SHUFFLED_KARATE,
    STAR,
    assert_equivariant,
    assert_local,
)
from hw1_support.probes import LONER_INSIDE, repeated_bfs, sources


@points(4)
@for_graphs(STAR, ISLANDS, LONER_INSIDE, SHUFFLED_KARATE)
def test_one_call(expect, graph):
    for nodes in ([1], [0, 1, 2]):
        h = sources(graph, *nodes)
        expect("bfs_layer", graph.A, h, on=graph, given={"h": h})


@points(0.5, law=True)
def test_a_large_hub(expect):
    hub = from_edges("a hub", 301, [(0, leaf) for leaf in range(1, 301)])
    for reached in (1, 256):
        h, what = sources(hub, *range(1, reached + 1)), f"{reached} of 300 neighbours reached"
        expect("bfs_layer", hub.packed_A, h, on=hub, what=what)


@points(1.5)
@for_graphs(STAR, karate())
def test_two_calls(expect, graph):
    h = sources(graph, 6)
    expect(repeated_bfs, graph.A, h, 2, on=graph, given={"h": h}, what="After two calls")


@points(1, law=True)
def test_equivariance(student):
    assert_equivariant(lambda g, h: student.bfs_layer(g.A, h), sources(karate(), 3, 24))


@points(1, law=True)
def test_locality_and_no_source(student, expect):
    assert_local(lambda g, h: student.bfs_layer(g.A, h), sources(karate(), 29))
    expect("bfs_layer", STAR.A, sources(STAR), on=STAR, given={"h": sources(STAR)})


@points(3, seconds=CORA_SECONDS)
def test_a_piece_of_cora(expect):
    graph = cora_piece()
    expect("bfs_layer", graph.packed_A, sources(graph, *range(3, 500, 12)), on=graph)


@points(1, law=True, seconds=CORA_SECONDS)
def test_all_of_cora(expect):
    expect("bfs_layer", cora().packed_A, sources(cora(), *range(0, 2708, 30)), on=cora())

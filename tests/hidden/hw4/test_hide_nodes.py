from gnnkit.graphs import cora, cora_piece
from gnnkit.testing import for_graphs, points
from hw4_hidden import ISLANDS, SHUFFLED_KARATE, STAR
from hw4_support.probes import coin_flips, mask, remainder

HIDDEN = {
    STAR: mask(STAR, 0, 6),
    ISLANDS: mask(ISLANDS, 3, 7),
    SHUFFLED_KARATE: coin_flips(SHUFFLED_KARATE, 0.4, seed=5),
}


def check(expect, graph, hidden, parts=("edges", "x", "y")):
    for part in parts:
        expect(remainder, part, graph, hidden, on=graph, given={"hidden": hidden}, what=part)


@points(5.5)
@for_graphs(*HIDDEN)
def test_edges(expect, graph):
    check(expect, graph, HIDDEN[graph], ["edges"])


@points(2.25)
@for_graphs(*HIDDEN)
def test_features(expect, graph):
    check(expect, graph, HIDDEN[graph], ["x"])


@points(2.25)
@for_graphs(*HIDDEN)
def test_labels(expect, graph):
    check(expect, graph, HIDDEN[graph], ["y"])


@points(1, law=True)
def test_edges_are_integers(expect):
    expect(remainder, "edge type", SHUFFLED_KARATE, HIDDEN[SHUFFLED_KARATE])


@points(0.5, law=True)
def test_nothing_hidden(expect):
    check(expect, ISLANDS, mask(ISLANDS))


@points(0.5, law=True)
def test_no_edge_left(expect):
    check(expect, STAR, mask(STAR, 3, 5))


@points(0.5, law=True)
def test_one_node_left(expect):
    check(expect, STAR, ~mask(STAR, 4), ["x", "y"])


@points(2.5)
def test_a_piece_of_cora(expect):
    check(expect, cora_piece(), coin_flips(cora_piece(), 0.3))


@points(1)
def test_all_of_cora(expect):
    check(expect, cora(), coin_flips(cora(), 0.3))

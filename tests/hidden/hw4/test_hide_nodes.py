from gnnkit.testing import for_graphs, points
from hw4_hidden import CORA, ISLANDS, PIECE, SHUFFLED_KARATE, STAR
from hw4_support.probes import coin_flips, mask, remainder

HIDDEN = {
    STAR: mask(STAR, 0, 6),
    ISLANDS: mask(ISLANDS, 3, 7),
    SHUFFLED_KARATE: coin_flips(SHUFFLED_KARATE, 0.4, seed=5),
}


def check(expect, graph, hidden, *parts):
    expect(remainder, graph, hidden, *parts, on=graph, given={"hidden": hidden})


@points(7.5, core=True)
@for_graphs(*HIDDEN)
def test_edges(expect, graph):
    check(expect, graph, HIDDEN[graph], "edges")


@points(1.25)
@for_graphs(*HIDDEN)
def test_features(expect, graph):
    check(expect, graph, HIDDEN[graph], "x")


@points(1.25)
@for_graphs(*HIDDEN)
def test_labels(expect, graph):
    check(expect, graph, HIDDEN[graph], "y")


@points(1, law=True)
def test_form(expect):
    check(expect, SHUFFLED_KARATE, HIDDEN[SHUFFLED_KARATE], "form")


@points(0.5, law=True)
def test_nothing_hidden(expect):
    check(expect, ISLANDS, mask(ISLANDS))


@points(0.5, law=True)
def test_no_edge_left(expect):
    check(expect, STAR, mask(STAR, 3, 5))


@points(0.5, law=True)
def test_one_node_left(expect):
    check(expect, STAR, ~mask(STAR, 4), "x", "y")


@points(2.5)
def test_a_piece_of_cora(expect):
    check(expect, PIECE, coin_flips(PIECE, 0.3))


@points(1)
def test_all_of_cora(expect):
    check(expect, CORA, coin_flips(CORA, 0.3))

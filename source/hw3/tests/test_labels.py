import networkx as nx

from gnnkit.testing import points
from hw3_support.cases import LEANINGS, named_path
from hw3_support.probes import labels


@points(1)
def test_five_books(expect):
    books = named_path(["Oak", "Elm", "Yew", "Ash", "Fir"], value="cnlcl")
    expect(labels, books, "value", LEANINGS, what="Oak, Elm, Yew, Ash, Fir with c, n, l, c, l")


@points(0.5)
def test_karate(expect):
    expect(labels, nx.karate_club_graph(), "club", {"Officer": 0, "Mr. Hi": 1})


@points(0.5)
def test_nodes_without_a_class(expect):
    books = named_path(range(4), value=["c", None, "l", "?"])
    expect(labels, books, "value", LEANINGS, what="c, no attribute, l, ?")

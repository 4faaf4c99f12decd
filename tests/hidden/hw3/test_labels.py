import networkx as nx
import pytest

from gnnkit.graphs import cora
from gnnkit.testing import points
from hw3_support.cases import LEANINGS, named_path
from hw3_support.probes import labels

TITLES = ["pear", "fig", "plum", "date", "lime", "kiwi", "apple"]
NAMES = {
    "titles": TITLES,
    "shuffled numbers": [4, 0, 6, 2, 5, 1, 3],
    "gaps": [10, 9, 70, 2, 33, 1, 8],
}


@points(2.75)
@pytest.mark.parametrize("names", NAMES)
def test_node_order(expect, names):
    expect(labels, named_path(NAMES[names], value="ncclnlc"), "value", LEANINGS)


@points(2)
def test_other_attributes_and_codes(expect):
    graph = named_path(range(6), value="lclcnn", team=["Red", "blue", "Red", "red", "blue", "red"])
    expect(labels, graph, "team", {"red": 5, "unused": 1, "Red": 0, "blue": 5})


@points(0.5)
def test_other_numbers_for_the_same_classes(expect):
    expect(labels, named_path(range(5), value="llncn"), "value", {"n": 1, "c": 0, "l": 2})


@points(1)
def test_a_missing_attribute(expect):
    graph = named_path(range(6), value=[None, "n", "l", None, "c", None])
    expect(labels, graph, "value", LEANINGS)


@points(1)
def test_an_unknown_value(expect):
    expect(labels, named_path(range(6), value="cxlnLl"), "value", LEANINGS)


@points(0.25)
def test_a_single_node(expect):
    expect(labels, named_path([0], value="n"), "value", LEANINGS)


@points(0.5)
def test_cora_with_isolated_nodes(expect):
    graph = nx.Graph()
    graph.add_nodes_from((i, {"value": "lcn"[y % 3]}) for i, y in enumerate(cora().y.tolist()))
    graph.add_edges_from(cora().edges[::20])
    expect(labels, graph, "value", LEANINGS, on=cora())

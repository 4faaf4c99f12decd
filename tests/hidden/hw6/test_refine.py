"""Some mistakes, such as adding colours up, depend on the names that a round gives out. So the
small cases, by which mistakes are named, come out the same under any names. Large ones need not.
"""

import networkx as nx
import pytest
import torch

from gnnkit.graphs import batched, cora, cora_piece, from_edges, from_networkx
from gnnkit.testing import points
from hw6_support.cases import (
    EDGELESS,
    KARATE,
    SIX_CYCLE,
    THREE_CLUBS,
    TWO_TRIANGLES,
    integers,
    stars,
)
from hw6_support.molecules import mutag
from hw6_support.probes import colour_classes


def compare(expect, graph, colours, rounds):
    what = f"rounds = {rounds}, with colours renamed in order of appearance"
    expect(colour_classes, graph.edge_index, colours, rounds, on=graph, what=what)


def alike(graph):
    return torch.zeros(graph.num_nodes, dtype=torch.long)


@points(2)
def test_karate_in_three_colours(expect):
    compare(expect, KARATE, 50 + integers(34, 3), 1)


@points(2)
def test_karate_in_one_colour(expect):
    compare(expect, KARATE, 50 + alike(KARATE), 1)


@points(1)
def test_colours_of_several_digits(expect):
    graph, colours = stars("three stars", (50, [51, 52]), (50, [5152]), (50, [10_000]))
    compare(expect, graph, colours, 1)


@points(1)
def test_isolated_nodes(expect):
    graph = from_edges("a path and four isolated nodes", 7, [(0, 1), (1, 2)])
    compare(expect, graph, torch.tensor([50, 50, 50, 0, 1, 2, 0]), 1)


@points(1)
@pytest.mark.parametrize("rounds", [1, 3], ids=["one round", "three rounds"])
def test_a_difference_three_hops_away(expect, rounds):
    graph = from_edges("two paths", 8, [(0, 1), (1, 2), (2, 3), (4, 5), (5, 6), (6, 7)])
    compare(expect, graph.shuffled(), torch.tensor([50, 60, 70, 80, 50, 60, 70, 95]), rounds)


@points(0.5, law=True)
def test_no_rounds(expect):
    compare(expect, KARATE, 50 + integers(34, 4, seed=1), 0)


@points(0.5, law=True)
def test_without_edges(expect):
    compare(expect, EDGELESS, torch.tensor([70, 60, 70]), 2)


@points(0.5, law=True)
def test_two_triangles_and_a_six_cycle(expect):
    both = batched("two triangles and a six-cycle", [TWO_TRIANGLES, SIX_CYCLE])
    compare(expect, both.shuffled(), 50 + alike(both), 1)


@points(1)
def test_twelve_rounds_on_a_long_path(expect):
    path, _ = from_networkx("a path of 101 nodes", nx.path_graph(101)).relabelled()
    compare(expect, path, alike(path), 12)


@points(1)
def test_until_nothing_changes(expect):
    compare(expect, THREE_CLUBS, alike(THREE_CLUBS), 6)


@points(1.5)
def test_a_piece_of_cora(expect):
    compare(expect, cora_piece().shuffled(), cora_piece().y, 2)


@points(3)
@pytest.mark.parametrize("rounds", [1, 3], ids=["one round", "three rounds"])
def test_mutag(expect, rounds):
    compare(expect, mutag(), mutag().element, rounds)


@points(1)
def test_all_of_cora(expect):
    compare(expect, cora().shuffled(), alike(cora()), 2)

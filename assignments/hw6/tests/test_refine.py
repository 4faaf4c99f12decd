import torch

from gnnkit.graphs import atlas, from_edges
from gnnkit.testing import counterexample, points
from hw6_support.cases import THREE_CLUBS, integers, stars
from hw6_support.probes import colour_classes

RENAMED = "with colours renamed 0, 1, 2, ... in order of appearance"


def compare(expect, graph, colours, rounds):
    what = f"rounds = {rounds}, {RENAMED}"
    given = {"colours": colours}
    expect(colour_classes, graph.edge_index, colours, rounds, on=graph, given=given, what=what)


@points(1.5)
def test_one_round_on_small_stars(expect):
    graph, colours = stars(
        "seven stars",
        (50, [51, 54]),
        (50, [54, 51]),
        (50, [52, 53]),
        (50, [51, 51, 54]),
        (50, [51, 54, 54]),
        (51, [50]),
        (52, []),
    )
    compare(expect, graph, colours, 1)


@points(1)
def test_two_rounds_on_two_paths(expect):
    graph = from_edges("two paths", 6, [(0, 1), (1, 2), (3, 4), (4, 5)]).shuffled()
    compare(expect, graph, torch.tensor([50, 60, 70, 50, 60, 80]), 2)


@points(1.5)
def test_three_copies_of_karate(expect):
    compare(expect, THREE_CLUBS, torch.zeros(102, dtype=torch.long), 2)


@counterexample
def test_small_graphs(expect):
    for graph in atlas()[:18]:
        for rounds in (1, 2):
            compare(expect, graph.shuffled(), integers(graph.num_nodes, 2, seed=rounds), rounds)

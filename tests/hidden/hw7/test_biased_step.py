import pytest

from gnnkit.testing import points
from hw7_hidden import CORA, RELABELLED_KARATE
from hw7_support.cases import BROOM, KARATE


def step(expect, graph, *args):
    expect("biased_step", graph.edge_index, graph.num_nodes, *args, on=graph)


@points(4.5)
@pytest.mark.parametrize("move", [(32, 33), (33, 8), (1, 0)], ids=str)
def test_karate(expect, move):
    step(expect, KARATE, *move, 0.3, 1.7)


@points(1)
def test_coming_from_node_zero(expect):
    step(expect, BROOM, 0, 2, 6.0, 0.3)


@points(1)
def test_relabelled_nodes(expect):
    for previous, current in RELABELLED_KARATE.edge_index.T.tolist()[:3]:
        step(expect, RELABELLED_KARATE, previous, current, 1.5, 0.2)


@points(1.5)
def test_the_start_of_a_walk(expect):
    for current in (32, 0):
        step(expect, KARATE, -1, current, 0.3, 1.7)
    step(expect, BROOM, -1, 0, 0.3, 1.7)


@points(1)
def test_whole_and_extreme_p_and_q(expect):
    for p, q in [(2, 3), (1, 1), (100, 0.01), (0.01, 100)]:
        step(expect, KARATE, 3, 2, p, q)


@points(1)
def test_dead_ends(expect):
    step(expect, BROOM, 5, 6, 3.0, 0.4)
    step(expect, BROOM, 6, 5, 3.0, 0.4)


@points(0.5)
def test_default_arguments(expect):
    step(expect, KARATE, 8, 2)


@points(1.5)
def test_cora(expect):
    for previous, current in CORA.edge_index.T.tolist()[:3]:
        step(expect, CORA, previous, current, 0.25, 3.0)

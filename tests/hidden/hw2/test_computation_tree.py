import pytest

from gnnkit.graphs import cora, cora_piece, karate
from gnnkit.testing import points
from hw2_hidden import BROOM, LARGE_SECONDS, ONE_NODE, PIECES, SHUFFLED_KARATE
from hw2_support.probes import expect_tree

CASES = [(BROOM, 2, 1), (BROOM, 6, 5), (PIECES, 4, 4), (SHUFFLED_KARATE, 9, 2), (karate(), 0, 3)]


@points(8.5)
@pytest.mark.parametrize("case", CASES, ids=[f"{g.name}, depth {depth}" for g, _, depth in CASES])
def test_walks(expect, case):
    expect_tree(expect, *case)


@points(0.5, law=True)
def test_a_root_at_depth_zero(expect):
    expect_tree(expect, BROOM, 5, 0)


@points(0.5, law=True)
def test_a_root_without_neighbours(expect):
    expect_tree(expect, PIECES, 2, 3)
    expect_tree(expect, ONE_NODE, 0, 2)


@points(2, seconds=LARGE_SECONDS)
def test_a_piece_of_cora(expect):
    expect_tree(expect, cora_piece(), 321, 2)


@points(0.5, seconds=LARGE_SECONDS)
def test_all_of_cora(expect):
    expect_tree(expect, cora(), 2000, 2)

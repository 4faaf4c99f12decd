import pytest
import torch

from gnnkit.graphs import random_values
from gnnkit.testing import points
from hw7_support.cases import ranking_task
from hw7_support.knowledge import umls
from hw7_support.probes import one_of_two

SCORES, QUERIES, KNOWN = ranking_task(9, 30, seed=4)
UNTIED = SCORES + torch.linspace(0.01, 0.5, 9)[torch.tensor([4, 0, 7, 2, 8, 1, 5, 3, 6])]
RANKS = torch.tensor([10.0, 1.0, 1.5, 10.5, 2.0, 68.0, 1.0, 4.0, 3.0, 9.5, 135.0])


@points(2)
def test_ranks_without_ties(expect):
    expect("filtered_ranks", UNTIED, QUERIES, KNOWN)


@points(1)
def test_positive_scores_without_ties(expect):
    expect("filtered_ranks", UNTIED + 3, QUERIES, KNOWN)


@points(2.5)
def test_ranks_with_ties(expect):
    expect("filtered_ranks", SCORES, QUERIES, KNOWN)


@points(1)
def test_queries_that_are_not_known(expect):
    others = [row for row in KNOWN.tolist() if row not in QUERIES.tolist()]
    expect("filtered_ranks", SCORES, QUERIES, torch.tensor(others))


@points(0.75)
def test_repeats_in_known(expect):
    expect("filtered_ranks", SCORES, QUERIES, KNOWN.repeat(2, 1))


@points(0.75)
def test_nothing_is_known(expect):
    expect("filtered_ranks", SCORES, QUERIES, KNOWN[:0])


@points(1)
@pytest.mark.parametrize("scale", [1e-12, 1e25], ids=["tiny", "huge"])
def test_extreme_scores(expect, scale):
    expect("filtered_ranks", SCORES * scale, QUERIES, KNOWN)


@points(0.5)
def test_scores_that_nearly_tie(expect):
    expect("filtered_ranks", 1 + SCORES * 1e-6, QUERIES, KNOWN)


@points(2)
def test_mrr(expect):
    expect(one_of_two, "mrr_and_hits", 0, RANKS, 10)


@points(1.5)
@pytest.mark.parametrize("k", [1, 10])
def test_hits(expect, k):
    expect(one_of_two, "mrr_and_hits", 1, RANKS, k)


@points(0.75, law=True)
def test_hits_with_k_above_every_rank(expect):
    expect(one_of_two, "mrr_and_hits", 1, RANKS, 200)


@points(0.25)
def test_one_rank(expect):
    expect("mrr_and_hits", torch.tensor([2.5]), 3)


@points(2)
def test_umls(expect):
    data = umls()
    expect("filtered_ranks", random_values(661, 135), data.test, data.known, on=data.graph)

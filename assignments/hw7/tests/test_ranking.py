import torch

from gnnkit.testing import points
from hw7_support.cases import ranking_task


@points(1.5)
def test_ranks(expect):
    expect("filtered_ranks", *ranking_task(7, 15, seed=0))


@points(0.5)
def test_one_query(expect):
    scores = torch.tensor([[0.9, 0.5, 0.5, 0.7, 0.1]])
    known = torch.tensor([[4, 0, 1], [4, 0, 0], [4, 1, 3]])
    what = "The lesson's example, with the entities A to E as 0 to 4"
    expect("filtered_ranks", scores, known[:1], known, what=what)


@points(0.5)
def test_a_constant_score(expect):
    scores, queries, known = ranking_task(7, 15, seed=0)
    expect("filtered_ranks", torch.ones_like(scores), queries, known)


@points(0.25)
def test_known_has_repeats_and_lacks_some_queries(expect):
    scores, queries, known = ranking_task(7, 15, seed=1)
    expect("filtered_ranks", scores, queries, known[::2].repeat(2, 1))


@points(1.25)
def test_mrr_and_hits(expect):
    ranks = [1.0, 3.0, 3.5, 12.0, 2.5, 7.0, 1.5]
    expect("mrr_and_hits", torch.tensor(ranks), 3, what=f"The ranks {ranks}, and k = 3")

import torch


def filtered_ranks(
    scores: torch.Tensor, queries: torch.Tensor, known: torch.Tensor
) -> torch.Tensor:
    """Returns (Q,) floats: the rank of each query's true tail among its rivals.

    queries: (Q, 3) long, Q >= 1, with rows (head, relation, tail). Several may share a head and
    a relation.
    scores: (Q, n) float32: scores[i, e] is the score of entity e as the tail of query i. Higher is
    better. A score is any finite number, however large or small.
    known: (K, 3) long: true triples, in any order. K may be 0, and rows may repeat. A query may be
    among them, or not.

    The rivals of (h, r, t) are all entities e, h included, except t and those for which (h, r, e)
    is in `known`. Scores tie only if they are exactly equal.

        rank = 1 + (rivals that score higher than t) + (rivals that tie with t) / 2

    CPU time per call: 5 s, up to UMLS's size (Q = 661, n = 135, K = 6,529).
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def mrr_and_hits(ranks: torch.Tensor, k: int) -> tuple[float, float]:
    """Returns two numbers: the mean of 1 / rank, and the share of the ranks that are at most k.

    ranks: (Q,) float32, Q >= 1, each at least 1 and not always whole. k is at least 1.
    """
    # YOUR CODE HERE
    raise NotImplementedError()

import math
from collections import Counter


def smallest_lookalike(colours: list[int], how: str) -> list[int]:
    """Returns the smallest multiset that the aggregator `how` cannot tell from `colours`.

    Each colour stands for its one-hot vector. The aggregator takes the "sum", the "mean" or the
    "max" of a multiset's vectors, entry by entry. Of all non-empty multisets that give the same
    vector as `colours` does, return the one with the fewest members. It may be `colours` itself.

    colours: a list of 1 to 3,000 integers from 0 to 100, in any order, with repeats.
    how: "sum", "mean" or "max".
    The result lists each member as often as it occurs, in any order. CPU time per call: 5 s.
    """
    # YOUR CODE HERE
    raise NotImplementedError()

import pytest
import torch

from gnnkit.graphs import cora, karate
from gnnkit.testing import points
from hw6_support.molecules import mutag
from hw6_support.probes import every_lookalike, lookalike

COUNTS = {
    "three counts with a divisor only in pairs": {7: 6, 2: 10, 40: 15},
    "a divisor that is not prime": {0: 12, 100: 24, 9: 36},
    "a divisor below the smallest count": {5: 9, 0: 6, 3: 15},
    "equal counts": {8: 2, 6: 2, 11: 2},
    "large counts that are almost equal": {1: 1001, 0: 1000},
}


def mixed(counts):
    members = torch.tensor(list(counts)).repeat_interleave(torch.tensor(list(counts.values())))
    return torch.cat([members[::2], members[1::2].flip(0)]).tolist()


@points(4)
@pytest.mark.parametrize("name", COUNTS)
def test_the_mean(expect, name):
    # Beside the max, because the mean's answer may be the input itself.
    expect(every_lookalike, mixed(COUNTS[name]))


@points(1)
def test_the_max_of_karates_degrees(expect):
    expect(lookalike, karate().A.sum(1).long().tolist(), "max")


@points(1)
def test_the_max_of_coras_subjects(expect):
    expect(lookalike, cora().y.tolist(), "max")


@points(1)
def test_two_copies_of_a_molecule(expect):
    expect(every_lookalike, 2 * mutag().element[mutag().molecule == 0].tolist())


@points(0.5, law=True)
def test_the_sum(expect):
    expect(lookalike, [2, 0, 2, 0, 2, 2], "sum")


@points(0.5, law=True)
def test_one_member(expect):
    expect(every_lookalike, [0])

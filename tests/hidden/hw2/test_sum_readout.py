import pytest
import torch

from gnnkit.graphs import cora, random_values
from gnnkit.testing import close, points

CASES = {  # ids, number of graphs, width
    "graphs of one size": ([0, 0, 1, 1, 2, 2], 3, 3),
    "one feature": ([0, 1, 1, 1, 1, 2, 2], 3, 1),
    "shuffled": ([3, 1, 0, 3, 2, 1, 3, 0, 3], 4, 5),
    "the first graph is empty": ([1, 1, 2, 3, 3], 4, 2),
    "the last graphs are empty": ([0, 0, 0, 1], 4, 3),
}


def add_up(expect, ids, count, width):
    H = random_values(len(ids), width, seed=41)
    expect("sum_readout", H, torch.tensor(ids), count, what=f"{count} graphs, with the ids {ids}")


@points(5)
@pytest.mark.parametrize("case", CASES)
def test_values(expect, case):
    add_up(expect, *CASES[case])


@points(0.5, law=True)
def test_a_single_graph(expect):
    add_up(expect, [0, 0, 0, 0, 0], 1, 2)


@points(0.5, law=True)
def test_a_single_node(expect):
    add_up(expect, [1], 2, 3)


@points(1, law=True)
def test_invariance(student):
    H, ids = random_values(12, 3, seed=42), torch.arange(12) // 5
    order = torch.arange(12) * 7 % 12
    before, after = student.sum_readout(H, ids, 3), student.sum_readout(H[order], ids[order], 3)
    assert close(after, before), "Renumbering the nodes changes the graphs' rows."


@points(1)
def test_words_per_subject_in_cora(expect):
    # Sums of zeros and ones are exact, in whatever order they are added.
    expect("sum_readout", cora().x[:, 1:9], cora().y, 7, on=cora())

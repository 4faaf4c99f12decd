import pytest
import torch

from gnnkit.graphs import cora, random_values
from gnnkit.testing import points
from hw3_support.cases import keyed_vectors, named_path

STACKS = {
    "titles": (["pear", "fig", "plum", "date", "lime"], ["lime", "pear", "date", "fig", "plum"], 5),
    "shuffled numbers": ([4, 0, 5, 2, 1, 3], [2, 5, 0, 3, 4, 1], 3),
    "numbers with gaps": ([10, 9, 70, 2], [70, 2, 10, 9], 2),
    "spare keys": (range(5), [3, 7, 0, 4, 1, 5, 2], 4),
    "digits as names": (["11", "2", "7"], ["7", "11", "2"], 2),
    "one column": (range(4), range(4), 1),
    "one node": ([0], [0], 3),
}
SELECTIONS = {
    "scattered": ([1, 2, 0, 0, 2, 1, 0], [1, 2, 4, 5], 3),
    "square": ([2, 0, 1, 1], [0, 1, 3], 4),
    "unlabelled outside": ([-1, 2, 0, -1, 1, 0], [1, 5], 2),
    "one node": ([0, 1, 2], [2], 3),
    "one column": ([1, 0, 2, 1], [0, 1, 3], 1),
}


@points(4.5)
@pytest.mark.parametrize("case", STACKS)
def test_stacking(expect, case):
    names, keys, width = STACKS[case]
    expect("stack_embeddings", named_path(names), keyed_vectors(keys, width))


@points(3)
@pytest.mark.parametrize("case", SELECTIONS)
def test_selecting(expect, case):
    y, chosen, width = SELECTIONS[case]
    mask = torch.tensor([node in chosen for node in range(len(y))])
    expect("select_rows", random_values(len(y), width, seed=8), torch.tensor(y), mask)


@points(0.5)
def test_as_many_nodes_as_cora(expect):
    graph = named_path(range(2708))
    graph.remove_edges_from(list(graph.edges(range(50))))
    expect("stack_embeddings", graph, keyed_vectors(range(2707, -1, -1), 4), on=cora())

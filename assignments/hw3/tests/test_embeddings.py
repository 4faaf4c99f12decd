import torch

from gnnkit.graphs import random_values
from gnnkit.testing import points
from hw3_support.cases import keyed_vectors, named_path


@points(0.5)
def test_named_nodes(expect):
    vectors = keyed_vectors(["Yew", "Oak", "Ash", "Elm"], 3)
    expect("stack_embeddings", named_path(["Oak", "Elm", "Yew", "Ash"]), vectors)


@points(0.5)
def test_numbered_nodes(expect):
    expect("stack_embeddings", named_path(range(12)), keyed_vectors(range(11, -1, -1), 2))


@points(1)
def test_select_rows(expect):
    mask = torch.tensor([True, False, False, True, True])
    expect("select_rows", random_values(5, 2), torch.tensor([2, 0, 1, 0, 1]), mask)

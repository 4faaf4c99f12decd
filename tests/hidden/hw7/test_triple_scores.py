import pytest
import torch

from gnnkit.testing import points
from hw7_support.cases import embeddings, random_triples
from hw7_support.knowledge import umls
from hw7_support.probes import gradients

pytestmark = pytest.mark.parametrize("function", ["transe", "distmult"])


@points(5)
def test_values(expect, function):
    expect(function, *embeddings(9, 4, 5), random_triples(9, 4, 20, seed=1), atol=1e-4)


@points(1.5)
def test_all_sizes_equal(expect, function):
    expect(function, *embeddings(3, 3, 3), random_triples(3, 3, 3, seed=2), atol=1e-4)


@points(1)
def test_one_triple_and_one_dimension(expect, function):
    expect(function, *embeddings(4, 2, 3), torch.tensor([[3, 1, 0]]), atol=1e-4)
    expect(function, *embeddings(4, 2, 1), random_triples(4, 2, 5), atol=1e-4)


@points(2.5)
def test_gradients_with_repeated_rows(expect, function):
    triples = random_triples(5, 2, 6, seed=3).repeat(2, 1)
    expect(gradients, function, *embeddings(5, 2, 7), triples, atol=1e-4)


@points(2)
def test_umls(expect, function):
    expect(function, *embeddings(135, 46, 32), umls().known, on=umls().graph, atol=1e-4)

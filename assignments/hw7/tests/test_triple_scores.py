import pytest

from gnnkit.testing import points
from hw7_support.cases import embeddings, random_triples
from hw7_support.probes import gradients

INPUTS = *embeddings(6, 3, 4), random_triples(6, 3, 7)


@points(1.25)
def test_transe(expect):
    expect("transe", *INPUTS, atol=1e-4)


@points(1.25)
def test_distmult(expect):
    expect("distmult", *INPUTS, atol=1e-4)


@points(0.5)
@pytest.mark.parametrize("function", ["transe", "distmult"])
def test_gradients(expect, function):
    expect(gradients, function, *INPUTS, atol=1e-4)

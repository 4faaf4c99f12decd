from gnnkit.testing import points
from hw3_support.cases import FORK
from hw3_support.dropout import dropout_facts
from hw3_support.probes import gradients, output


@points(1)
def test_scores(expect):
    expect(output, "GCN", (5, 3), FORK, on=FORK, what="GCN(5, 3) in evaluation mode")


@points(0.5, law=True)
def test_gradients(expect):
    expect(gradients, "GCN", (5, 3), FORK)


@points(0.5, law=True)
def test_dropout(expect):
    expect(dropout_facts, "GCN")
    expect(dropout_facts, "GCN", 0.3, what="with dropout = 0.3")

from gnnkit.testing import points
from hw3_support.cases import FORK
from hw3_support.dropout import dropout_facts
from hw3_support.layers import model

INPUTS = FORK.features(5), FORK.edge_index
DEFAULT, NO_DROPOUT = model("GCN", 5, 3), model("GCN", 5, 3, 16, 0.0)


@points(0.5)
def test_scores(expect):
    expect(NO_DROPOUT.output, *INPUTS, on=FORK, what=f"{NO_DROPOUT} with fixed weights")


@points(0.5)
def test_evaluation_mode(expect):
    expect(DEFAULT.output, *INPUTS, on=FORK, what=f"{DEFAULT} with fixed weights")


@points(0.25, law=True)
def test_gradients(expect):
    expect(NO_DROPOUT.gradients, *INPUTS)


@points(0.25, law=True)
def test_parameters(expect):
    expect(DEFAULT.parameters, *INPUTS, what=str(DEFAULT))


@points(0.25, law=True)
def test_default_dropout(expect):
    expect(dropout_facts, "GCN")


@points(0.25, law=True)
def test_dropout(expect):
    expect(dropout_facts, "GCN", 0.3, what="With dropout 0.3")

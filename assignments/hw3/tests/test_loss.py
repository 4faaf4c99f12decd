from gnnkit.testing import points
from hw3_support.cases import villages
from hw3_support.probes import loss

TASK = villages(30, 3, seed=1)


@points(1.5)
def test_value(expect):
    expect(loss, "value", TASK, TASK.role == 0, what="on the training nodes")
    expect(loss, "value", TASK, TASK.role == 1, False, what="on others, in evaluation mode")


@points(0.5)
def test_unlabelled_nodes_outside_the_mask(expect):
    task = villages(30, 3, seed=1, unlabelled=True)
    expect(loss, "value", task, task.role == 0)


@points(1, law=True)
def test_gradient(expect):
    expect(loss, "gradient", TASK, TASK.role == 0)

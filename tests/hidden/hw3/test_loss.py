import torch

from gnnkit.plain import Fault
from gnnkit.testing import points
from hw3_hidden import CORA
from hw3_support.cases import Task, villages
from hw3_support.probes import loss

FOUR = villages(50, 4, seed=2)


def under_large_scores(answer):
    """Says nothing of the value itself, so that a second mistake can be named beside this one."""
    values = (loss(answer, "value", FOUR, FOUR.role == 0, True, scale) for scale in (12.0, 24.0))
    large, doubled = (torch.as_tensor(each).double().sum() for each in values)
    if not (large + doubled).isfinite():
        return Fault("The loss is infinite or NaN.")
    if not doubled / large > 1.9:
        return Fault("The loss levels off, where it should double when the scores do.")
    return "a loss that doubles with them"


@points(3.5)
def test_the_training_nodes(expect):
    expect(loss, "value", FOUR, FOUR.role == 0, True, 0.5)


@points(1.5)
def test_any_mask(expect):
    expect(loss, "value", FOUR, torch.arange(50) % 3 == 1)


@points(1)
def test_masks_that_lack_classes(expect):
    expect(loss, "value", FOUR, (FOUR.y == 1) | (FOUR.y == 2) & (FOUR.role == 2))
    expect(loss, "value", FOUR, torch.arange(50) == 17, what="with one node")


@points(1)
def test_evaluation_mode_is_kept(expect):
    expect(loss, "value", FOUR, FOUR.role == 0, False)


@points(1.5)
def test_labels_of_minus_one(expect):
    task = villages(40, 2, seed=3, unlabelled=True)
    expect(loss, "value", task, task.role == 0)


@points(2.5, law=True)
def test_gradients_reach_the_model(expect):
    expect(loss, "gradient", FOUR, FOUR.role == 0)


@points(0.5, law=True)
def test_very_large_scores(expect):
    expect(under_large_scores, what="With scores in the hundreds")


@points(0.5)
def test_all_of_cora(expect):
    task = Task(CORA, CORA.features(8), CORA.y, 3 * ~CORA.train_mask)
    expect(loss, "value", task, CORA.train_mask, on=CORA)

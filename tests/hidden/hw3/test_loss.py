import torch

from gnnkit.graphs import cora
from gnnkit.testing import advisory, points
from hw3_support.cases import Task, villages
from hw3_support.probes import loss

FOUR = villages(50, 4, seed=2)


@points(4)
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


@points(0.5)
def test_all_of_cora(expect):
    task = Task(cora(), cora().features(8), cora().y, 3 * ~cora().train_mask)
    expect(loss, "value", task, cora().train_mask, on=cora())


@advisory
def test_very_large_scores(student):
    value = loss(student, "value", FOUR, FOUR.role == 0, True, 100.0)
    assert abs(value) < float("inf"), "Scores in the hundreds overflow. log_softmax avoids that."

from dataclasses import replace

import pytest
import torch
from hw3_cora_run import MIN_ACCURACY, accuracy, cora_run

from gnnkit.graphs import cora
from gnnkit.plain import Fault
from gnnkit.testing import close, points
from hw3_hidden import DEFAULTS, NEVER_RIGHT, ONE_EPOCH, RUNS
from hw3_support.probes import stand_in, training

each_run = pytest.mark.parametrize("run", RUNS)


def under_scrambled_test_labels(answer):
    task, settings = RUNS["strong decay"]
    scrambled = replace(task, y=torch.where(task.role == 2, (task.y + 1) % 4, task.y))
    parts = "losses val_accuracies weights"
    before, after = (training(answer, each, settings, parts) for each in (task, scrambled))
    changed = Fault("They change when the test labels are scrambled.")
    return {part: "unchanged" if close(after[part], before[part]) else changed for part in before}


def without_a_right_prediction(answer):
    """Compares the answer with itself, so that a second mistake can be named beside this one."""
    task, (epochs, *rates) = NEVER_RIGHT
    first, kept = (training(answer, task, (n, *rates), "weights")["weights"] for n in (1, epochs))
    untrained = torch.nn.utils.parameters_to_vector(stand_in(task).parameters()).detach()
    if close(kept, untrained) or not close(kept, first):
        return Fault("Every epoch scores 0 here, but the first epoch's weights are not kept.")
    return "the first epoch's weights"


@points(4.5)
@each_run
def test_exact_steps(expect, run):
    expect(training, *RUNS[run], "losses", atol=1e-4)


@points(3)
@each_run
def test_the_validation_curve(expect, run):
    expect(training, *RUNS[run], "val_accuracies")


@points(3)
@each_run
def test_the_best_weights_are_kept(expect, run):
    expect(training, *RUNS[run], "weights", atol=1e-4)


@points(3)
@each_run
def test_test_accuracy(expect, run):
    expect(training, *RUNS[run], "test_accuracy")


@points(2)
def test_default_settings(expect):
    expect(training, *DEFAULTS, "losses weights", atol=2e-5)


@points(2)
def test_one_epoch_from_evaluation_mode(expect):
    expect(training, *ONE_EPOCH, "losses weights val_accuracies test_accuracy", False, atol=1e-4)


@points(0.5, law=True)
def test_validation_accuracy_stays_at_zero(expect):
    expect(without_a_right_prediction)


@points(3, law=True)
def test_test_labels_do_not_reach_the_model(expect):
    expect(under_scrambled_test_labels)


@points(3, seconds=30)
def test_200_epochs_on_cora(expect, student):
    # Cora's labels are public, so its accuracy counts only for a loop that is exactly right.
    parts = "losses val_accuracies weights test_accuracy"
    expect(training, *RUNS["strong decay"], parts, atol=1e-4, what="A short run comes first")
    seen = student.run(*cora_run())
    assert len(seen["losses"]) == len(seen["val_accuracies"]) == 200, "There should be 200 epochs."
    on_val, on_test = (accuracy(seen["scores"], m) for m in (cora().val_mask, cora().test_mask))
    assert on_test >= MIN_ACCURACY, f"The model's test accuracy is only {on_test:.3f}."
    best = max(float(each) for each in seen["val_accuracies"])
    assert close(best, on_val, atol=0.0025), "The model is not that of the best epoch."
    assert close(seen["test_accuracy"], on_test, atol=0.0015), "test_accuracy is not the model's."

from gnnkit.testing import points
from hw3_support.cases import RUN
from hw3_support.probes import training


@points(1)
def test_two_epochs(expect):
    task, (_, *rates) = RUN
    expect(training, task, (2, *rates), "losses val_accuracies weights test_accuracy", atol=1e-4)


@points(1.5)
def test_losses(expect):
    expect(training, *RUN, "losses", atol=1e-4)


@points(1.5)
def test_validation_accuracies(expect):
    expect(training, *RUN, "val_accuracies")


@points(2)
def test_the_best_epoch(expect):
    expect(training, *RUN, "weights test_accuracy", atol=1e-4)

from collections.abc import Callable

import torch


def cross_validate(
    fit_predict: Callable[[torch.Tensor, torch.Tensor], torch.Tensor],
    y: torch.Tensor,
    fold: torch.Tensor,
) -> tuple[float, float, float]:
    """Returns (mean, spread, baseline), as shares from 0 to 1, not rounded.

    Each of the k folds is the test set once, with all other graphs as the training set.
      mean      the mean of the k test accuracies. Each fold counts equally, whatever its size.
      spread    their sample standard deviation, which divides by k - 1.
      baseline  the same mean for a model that always predicts the commonest class of its training
                set. Of equally common classes, it predicts the smallest.

    fit_predict(train, test): takes two 1-D long tensors of positions in y, in any order. It trains
        a new model on the graphs `train`, and returns (len(test),) long: its classes for `test`.
    y: (G,) long, each graph's class, from 0 to at most 9. G is at most 3,000.
    fold: (G,) long, each graph's fold, from 0 to k - 1, in any order. k >= 2, and no fold is empty.
    CPU time per call: 5 s.
    """
    # YOUR CODE HERE
    raise NotImplementedError()

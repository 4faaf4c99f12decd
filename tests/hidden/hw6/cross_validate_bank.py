import statistics
from collections import Counter

import numpy as np
import torch

# %% mistake: spread-divides-by-k cost=0.15
# The spread divides by k, as NumPy does by default. The docstring asks for k - 1.
# - .std()
# + .std(correction=0)

# %% mistake: baseline-sees-all-labels cost=0.3
# The baseline takes the commonest class of all graphs, so it has seen the test labels.
# - y[train].bincount()
# + y.bincount()

# %% mistake: baseline-sees-all-labels
# - torch.stack(guesses).mean()
# + y.bincount().max() / len(y)

# %% mistake: baseline-from-the-test-fold cost=0.35
# The baseline takes the commonest class of the test fold, which a model cannot know.
# - y[train].bincount()
# + y[test].bincount()

# %% mistake: trained-on-the-test-fold cost=0.6
# The model is trained on all graphs, the test fold among them.
# - fit_predict(train,
# + fit_predict(torch.arange(len(y)),

# %% mistake: trained-on-the-test-fold
# - torch.where(fold != held_out)[0]
# + torch.arange(len(y))

# %% mistake: folds-weighted-by-size cost=0.2
# The mean is over graphs, so large folds count for more. Each fold should count equally.
# - torch.stack(scores).mean()
# + torch.stack(scores) @ fold.bincount()[: len(scores)].float() / len(y)

# %% mistake: baseline-weighted-by-size cost=0.15
# The baseline is a mean over graphs, so large folds count for more. Each fold should count equally.
# - torch.stack(guesses).mean()
# + torch.stack(guesses) @ fold.bincount()[: len(guesses)].float() / len(y)

# %% mistake: last-fold-skipped cost=0.25
# The last fold is never the test set. Folds count from 0, so there is one more than the largest number.
# - int(fold.max()) + 1
# + int(fold.max())

# %% mistake: train-and-test-swapped cost=0.5
# The model is trained on one fold and tested on the others.
# - predicted = fit_predict
# + train, test = test, train
# + predicted = fit_predict

# %% mistake: tie-to-the-first-seen cost=0.1
# Of equally common classes, the baseline predicts the one that comes first, not the smallest.
# - lucky =
# + commonest = Counter(y[train].tolist()).most_common(1)[0][0]
# + lucky =

# %% mistake: tie-to-the-largest cost=0.1
# Of equally common classes, the baseline predicts the largest, not the smallest.
# - .bincount().argmax()
# + .bincount().argsort(stable=True)[-1]

# %% mistake: variance-for-spread cost=0.2
# The spread is the variance: the square root is missing.
# - baseline =
# + spread = spread**2
# + baseline =

# %% mistake: standard-error-for-spread cost=0.2
# The spread is the standard error of the mean, not the standard deviation of the folds.
# - baseline =
# + spread = spread / num_folds**0.5
# + baseline =

# %% mistake: baseline-scored-on-training-set cost=0.3
# The baseline is scored on the training set. Like any model, it is scored on the test fold.
# - y[test] == commonest
# + y[train] == commonest

# %% mistake: scored-on-training-set cost=0.6
# The model is scored on the graphs that it was trained on.
# - predicted == y[test]
# + fit_predict(train, train) == y[train]

# %% mistake: masks-for-positions cost=0.15
# `fit_predict` is given boolean masks. It takes positions.
# - hits =
# + fit_predict(fold != held_out, fold == held_out)
# + hits =

# %% mistake: per-cent cost=0.15
# The results are in per cent, not shares from 0 to 1.
# - return
# + mean, spread, baseline = 100 * mean, 100 * spread, 100 * baseline
# + return

# %% mistake: position-for-class cost=0.2
# The baseline predicts a position among the classes that occur, not the class at that position.
# - .bincount().argmax()
# + .unique(return_counts=True)[1].argmax()

# %% mistake: two-classes-assumed cost=0.25
# The baseline only ever predicts 0 or 1. There may be more classes.
# - y[train].bincount().argmax()
# + int(y[train].float().mean() > 0.5)

# %% mistake: only-the-last-fold-kept cost=0.5
# The mean is the last fold's accuracy alone.
# - torch.stack(scores).mean()
# + scores[-1]


# %% right: numpy
def cross_validate(fit_predict, y, fold):
    y, fold = y.numpy(), fold.numpy()
    table = []
    for k in np.unique(fold):
        inside, outside = np.flatnonzero(fold == k), np.flatnonzero(fold != k)
        said = fit_predict(torch.tensor(outside), torch.tensor(inside)).numpy()
        classes, counts = np.unique(y[outside], return_counts=True)
        table.append([np.mean(said == y[inside]), np.mean(y[inside] == classes[counts.argmax()])])
    model, guess = np.array(table).T
    return np.array([model.mean(), model.std(ddof=1), guess.mean()])


# %% right: plain-python
def cross_validate(model, labels, folds):
    labels, folds = labels.tolist(), folds.tolist()

    def accuracies(predict):
        for k in set(folds):
            test = [i for i in reversed(range(len(folds))) if folds[i] == k]
            train = [i for i in reversed(range(len(folds))) if folds[i] != k]
            said = predict(torch.tensor(train), torch.tensor(test))
            yield statistics.mean(int(s == labels[i]) for s, i in zip(said, test, strict=True))

    def majority(train, test):
        return [min(statistics.multimode(labels[i] for i in train))] * len(test)

    scores = list(accuracies(model))
    return statistics.mean(scores), statistics.stdev(scores), statistics.mean(accuracies(majority))


# %% right: count-tables
def cross_validate(fit_predict, y, fold):
    sizes = fold.bincount()
    parts = fold.argsort().split(sizes.tolist())
    said = torch.empty_like(y)
    for k, test in enumerate(parts):
        said[test] = fit_predict(torch.cat(parts[:k] + parts[k + 1 :]), test)
    spread, mean = torch.std_mean(fold.bincount((said == y).double()) / sizes)
    table = (fold * 10 + y).bincount(minlength=10 * len(sizes)).view(-1, 10)
    guesses = (table.sum(0) - table).argmax(1, keepdim=True)
    return mean, spread, (table.gather(1, guesses)[:, 0] / sizes).mean()

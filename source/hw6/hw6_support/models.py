"""The lesson's classifiers, each as a `fit_predict` for `cross_validate`."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from hw6_support.molecules import ELEMENTS, mutag

FitPredict = Callable[[Tensor, Tensor], Tensor]


def stratified_folds(y: Tensor, k: int, seed: int) -> Tensor:
    """Deals each class out like cards, so that all folds have about the same mix of classes."""
    shuffled = torch.from_numpy(np.random.RandomState(seed).permutation(len(y)))
    by_class = shuffled[y[shuffled].argsort(stable=True)]
    return by_class.argsort() % k


def linear(features: Any, y: Tensor) -> FitPredict:
    """Ridge regression on one row per graph, for two classes."""
    rows, signs = torch.as_tensor(features).double(), 2.0 * y.double() - 1
    likeness = rows @ rows.T + 1

    def fit_predict(train: Tensor, test: Tensor) -> Tensor:
        penalised = likeness[train][:, train] + torch.eye(len(train))
        weights = torch.linalg.solve(penalised, signs[train])
        return (likeness[test][:, train] @ weights > 0).long()

    return fit_predict


def gin_on_mutag(layer: Callable[..., nn.Module], epochs: int = 60) -> FitPredict:
    """Two layers, a sum over each molecule, and a linear classifier."""
    data, width = mutag(), 16
    x, members = data.x, F.one_hot(data.molecule).T.float().to_sparse()

    def fit_predict(train: Tensor, test: Tensor) -> Tensor:
        torch.manual_seed(0)
        lower, upper = layer(len(ELEMENTS), width, width), layer(width, width, width)
        head = nn.Linear(width, 2)

        def logits() -> Tensor:
            h = lower(x, data.edge_index).float().relu()
            return head(members @ upper(h, data.edge_index).float())

        optimiser = torch.optim.Adam(nn.ModuleList([lower, upper, head]).parameters(), lr=0.01)
        for _ in range(epochs):
            optimiser.zero_grad()
            F.cross_entropy(logits()[train], data.y[train]).backward()
            optimiser.step()
        return logits()[test].argmax(dim=1)

    return fit_predict

import copy
from collections.abc import Callable
from typing import Any

import torch
from torch import nn
from torch_geometric.data import Data


def train(
    model: nn.Module,
    loss_fn: Callable[[nn.Module, Data, torch.Tensor], torch.Tensor],
    data: Data,
    epochs: int = 200,
    lr: float = 0.01,
    weight_decay: float = 5e-4,
) -> dict[str, Any]:
    """Trains `model` in place, from the weights that it has, for exactly `epochs` (1 or more).

    model: `model(data.x, data.edge_index)` gives (n, classes) scores, and predicts the class with
        the highest one. It has dropout, and may arrive in training or in evaluation mode.
    loss_fn: `loss_fn(model, data, mask)` runs the model and returns the loss to minimise, as
        `masked_loss` does. The tests pass other losses too.
    data: has x, edge_index, y, and the boolean train_mask, val_mask and test_mask, which are
        disjoint and not empty. Nodes in none of them may have the label -1.

    An epoch is one step on the loss of the training nodes, in training mode, and then a
    measurement of validation accuracy, in evaluation mode. The optimiser is torch.optim.Adam on
    all parameters, with this `lr` and `weight_decay`, with betas=(0.9, 0.999), and
    otherwise its defaults.
    The best epoch has the highest validation accuracy; among equals it is the earliest.
    Leave `model` with the weights that it had at the end of the best epoch, in either mode.

    Returns a dict. Accuracies are fractions from 0 to 1, and nothing is rounded.
        "losses": one number per epoch, the loss from which that epoch's step was taken
        "val_accuracies": one number per epoch
        "test_accuracy": one number, for the best epoch's weights in evaluation mode
    Test labels must affect nothing but that last number.
    CPU time per call: 5 s on small graphs, 30 s for 200 epochs on Cora.
    """

    # YOUR CODE HERE
    raise NotImplementedError()

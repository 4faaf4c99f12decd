"""The ways in which tests use the answers that are functions."""

from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any
from weakref import WeakKeyDictionary

import networkx as nx
import torch
from torch import Tensor, nn
from torch_geometric.data import Data

from gnnkit.plain import Fault
from gnnkit.result import Failure
from gnnkit.running import Subject
from hw3_support.cases import Task
from hw3_support.standins import StandIn, fit_to_targets

RESULT_KEYS = ("losses", "val_accuracies", "test_accuracy")
# Several tests look at different parts of one run.
_RUNS: WeakKeyDictionary[Subject, dict[tuple, Any]] = WeakKeyDictionary()


def labels(answer: Subject, graph: nx.Graph, attribute: str, codes: dict[str, int]) -> Any:
    y = answer.encode_labels(graph, attribute, codes)
    if isinstance(y, dict):
        return Fault("The result is a dict, not a sequence.")
    items = y if isinstance(y, list) else [y]
    has_floats = any(
        isinstance(e, float) or torch.is_tensor(e) and e.is_floating_point() for e in items
    )
    kind = Fault("They are floats, not integers.") if has_floats else "integers"
    return {"the labels": y, "their type": kind}


def _run_loss(module: ModuleType, model: StandIn, fields: dict[str, Tensor], mask: Tensor) -> Any:
    if (value := module.masked_loss(model, Data(**fields), mask)) is None:
        return None
    if model.table.grad is not None:
        return {"value": value, "gradient": Fault("backward() has been called already.")}
    if torch.is_tensor(value) and value.requires_grad:
        value.sum().backward()
    gradient = model.table.grad
    if gradient is None:
        return {"value": value, "gradient": Fault("No gradient reaches the model's parameters.")}
    return {"value": value, "gradient": gradient}


def stand_in(task: Task, training: bool = True, scale: float = 0.2) -> StandIn:
    return StandIn(task.x.shape[1], int(task.y.max()) + 1, scale).train(training)


def loss(answer: Subject, part: str, task: Task, mask: Tensor, *model_options: Any) -> Any:
    """The "value" or the "gradient" of `masked_loss`."""
    seen = answer.run(_run_loss, stand_in(task, *model_options), task.fields, mask)[part]
    return seen.item() if torch.is_tensor(seen) and seen.numel() == 1 else seen


def run_training(
    module: ModuleType,
    model: nn.Module,
    criterion: Callable[..., Tensor],
    fields: dict[str, Tensor],
    settings: tuple,
) -> Any:
    """What `train` returns, and the weights and scores of the model that it leaves."""
    x, edge_index = fields["x"], fields["edge_index"].clone()
    result = module.train(model, partial(fit_to_targets, criterion), Data(**fields), *settings)
    if result is None:
        return None
    if not isinstance(result, dict) or not set(RESULT_KEYS) <= result.keys():
        raise Failure(f"train must return a dict with the keys {', '.join(RESULT_KEYS)}.")
    weights = torch.cat([each.flatten() for each in model.parameters()])
    scores = model.eval()(x, edge_index)
    return {**{key: result[key] for key in RESULT_KEYS}, "weights": weights, "scores": scores}


def training(answer: Subject, task: Task, settings: tuple, parts: str, mode: bool = True) -> Any:
    """Some `parts` of a run with these `settings`, on a model that arrives in this `mode`."""
    runs, key = _RUNS.setdefault(answer, {}), (task, settings, mode)
    if key not in runs:
        model = stand_in(task, mode)
        runs[key] = answer.run(run_training, model, nn.MSELoss(), task.fields, settings)
    return {part: runs[key][part] for part in parts.split()}

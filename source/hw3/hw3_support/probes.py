"""The ways in which tests use an answer."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import ModuleType
from typing import Any
from weakref import WeakKeyDictionary

import networkx as nx
import numpy as np
import torch
from torch import Tensor, nn
from torch_geometric.data import Data
from torch_geometric.nn import GCNConv

from gnnkit.compare import as_numbers, close
from gnnkit.graphs import Graph, random_values
from gnnkit.result import Failure
from gnnkit.running import Subject
from hw3_support import modules
from hw3_support.cases import Task
from hw3_support.standins import StandIn, fit_to_targets

RESULT_KEYS = ("losses", "val_accuracies", "test_accuracy")
# Several tests look at different parts of one run.
_RUNS: WeakKeyDictionary[Subject, dict[tuple, Any]] = WeakKeyDictionary()

# PyG compiles a template for the first GCNConv. Made here, that is once for all answers.
with suppress(ImportError), torch.random.fork_rng(devices=[]):  # GCNConv may be barred just now
    GCNConv(1, 1)


def labels(answer: Subject, graph: nx.Graph, attribute: str, codes: dict[str, int]) -> Any:
    y = answer.encode_labels(graph, attribute, codes)
    if isinstance(y, dict):
        return "a dict"
    items = y if isinstance(y, list) else [y]
    has_floats = any(
        isinstance(e, float) or torch.is_tensor(e) and e.is_floating_point() for e in items
    )
    return "floats, not integers" if has_floats else y


def _values(*widths: int) -> modules.Values:
    """Fixed parameters for layers of these widths."""
    values = {}
    for layer, (d_in, d_out) in enumerate(zip(widths, widths[1:], strict=False), start=1):
        number = layer if len(widths) > 2 else ""
        values[f"W{number}"] = random_values(d_in, d_out, seed=layer) / 2
        values[f"b{number}"] = random_values(d_out, seed=10 + layer) / 2
    return values


def _values_for(name: str, sizes: tuple) -> modules.Values:
    if name == "SparseGCNLayer":
        return _values(*sizes)
    d_in, classes, hidden, *_ = *sizes, 16
    return _values(d_in, hidden, classes)


def output(answer: Subject, name: str, sizes: tuple, *graphs: Graph, training: bool = False) -> Any:
    """What `name(*sizes)` gives on the last graph, with fixed parameters, after the others."""
    calls = [(graph.features(sizes[0]), graph.edge_index) for graph in graphs]
    is_checked_twice = name != "SparseGCNLayer" and not training and graphs[-1].num_nodes <= 100
    calls += calls[-1:] * is_checked_twice
    values, modes = _values_for(name, sizes), [training] * len(calls)
    seen = answer.run(modules.outputs, name, sizes, values, calls, modes)
    if isinstance(seen, str):
        return seen
    scores = as_numbers(seen[-1]) if name != "SparseGCNLayer" else None
    if scores is not None and not np.isfinite(scores).all():
        return "scores that are infinite or NaN"  # how far they spread depends on the layer's style
    if is_checked_twice and not close(seen[-2], seen[-1]):
        return "random outputs in evaluation mode"
    return seen[-1]


def training_output(answer: Subject, name: str, sizes: tuple, graph: Graph) -> Any:
    return output(answer, name, sizes, graph, training=True)


def gradients(answer: Subject, name: str, sizes: tuple, graph: Graph) -> Any:
    if isinstance(problem := output(answer, name, sizes, graph), str):
        return problem
    call = graph.features(sizes[0]), graph.edge_index
    seen = answer.run(modules.gradients, name, sizes, _values_for(name, sizes), call)
    if name != "SparseGCNLayer":
        del seen["x"]  # a model's contract asks for none
    return seen


def habits(answer: Subject, graph: Graph) -> dict[str, str]:
    call = graph.features(3), graph.edge_index
    propagations, entries = answer.run(modules.habits, (3, 2), _values(3, 2), call)
    return {
        "propagate": "called" if propagations else "never called",
        "a dense (n, n) matrix": "built" if entries >= graph.num_nodes**2 else "not built",
    }


def _run_loss(module: ModuleType, model: StandIn, fields: dict[str, Tensor], mask: Tensor) -> Any:
    if (value := module.masked_loss(model, Data(**fields), mask)) is None:
        return None
    if model.table.grad is not None:
        return {"value": value, "gradient": "backward() called already"}
    if torch.is_tensor(value) and value.requires_grad:
        value.sum().backward()
    gradient = model.table.grad
    return {"value": value, "gradient": "no gradient" if gradient is None else gradient}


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

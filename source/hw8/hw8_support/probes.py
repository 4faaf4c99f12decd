"""Probes and drivers. Those that judge a sampled batch are in batches.py."""

from types import ModuleType
from typing import Any

import numpy as np
import torch
from torch import Tensor

from gnnkit.compare import as_numbers
from gnnkit.graphs import Graph
from gnnkit.plain import Fault
from gnnkit.running import Subject


def bounded(answer: Subject, function: str, *args: Any) -> Any:
    """The result, unless it blew up: where and how far it does depends on the answer's style."""
    result = getattr(answer, function)(*args)
    numbers = as_numbers(result)
    if numbers is not None and not (np.abs(numbers) < 1000).all():
        return Fault("The result holds NaN, infinity or huge numbers.")
    return result


def many_batches(
    module: ModuleType, times: int, edge_index: Tensor, n: int, seeds: list[int], fanouts: list[int]
) -> list[Any]:
    """Each call has inputs of its own, since an answer may change them."""
    return [
        module.sample_neighbours(edge_index.clone(), n, torch.tensor(seeds), list(fanouts))
        for _ in range(times)
    ]


def _differentiate(module: ModuleType, logits: Tensor, *rest: Any) -> Any:
    loss = module.seed_loss(logits.requires_grad_().clone(), *rest)
    if not isinstance(loss, Tensor) or not loss.requires_grad:
        return Fault("No gradient leads from the result back to `logits`.")
    return torch.autograd.grad(loss.sum(), logits, materialize_grads=True)[0]


def loss_gradient(answer: Subject, *args: Any) -> Any:
    return answer.run(_differentiate, *args)


def encoding(answer: Subject, graph: Graph, k: int) -> np.ndarray | Fault:
    result = answer.laplacian_encoding(graph.edge_index, graph.num_nodes, k)
    if isinstance(result, Tensor) and result.is_complex():
        return Fault("The result holds complex numbers.")
    columns = as_numbers(result)
    if columns is None or columns.ndim != 2:
        return Fault("The result is not a matrix.")
    if not np.isfinite(columns).all():
        return Fault("The result holds NaN or infinity.")
    return columns


def up_to_sign(answer: Subject, graph: Graph, k: int) -> Any:
    """For a graph without repeated eigenvalues."""
    columns = encoding(answer, graph, k)
    if isinstance(columns, Fault):
        return columns
    return {
        "the entries, without their signs": torch.from_numpy(np.abs(columns)),
        "the columns' dot products": torch.from_numpy(np.abs(columns.T @ columns)),
    }


def orthonormality(answer: Subject, graph: Graph, k: int) -> str | Fault:
    columns = encoding(answer, graph, k)
    if isinstance(columns, Fault):
        return columns
    if columns.shape != (graph.num_nodes, k):
        return Fault("The result does not have the shape (num_nodes, k).")
    if not np.allclose(columns.T @ columns, np.eye(k), atol=1e-3):
        return Fault("The columns are not orthogonal, or not of length 1.")
    return "orthogonal columns of length 1"

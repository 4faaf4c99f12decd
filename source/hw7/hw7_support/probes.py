"""The ways in which tests use an answer."""

from functools import cache
from types import ModuleType
from typing import Any

import torch
from torch import Tensor

from gnnkit.graphs import Graph, random_values
from gnnkit.layers import Layer
from gnnkit.plain import Fault
from gnnkit.running import Subject


def one_of_two(answer: Subject, function: str, place: int, *args: Any) -> Any:
    """One of a function's two results, so that each earns its own points."""
    results = getattr(answer, function)(*args)
    is_sequence = isinstance(results, list) or isinstance(results, Tensor) and results.dim() > 0
    if not is_sequence or len(results) != 2:
        return Fault(f"`{function}` should return two results.")
    return results[place]


def _gradients(
    module: ModuleType, function: str, entities: Tensor, relations: Tensor, triples: Tensor
) -> Any:
    tables = [entities.requires_grad_(), relations.requires_grad_()]
    # The answer gets copies, which it may change in place.
    scores = getattr(module, function)(entities.clone(), relations.clone(), triples)
    if scores is None:
        return None
    found = [torch.zeros_like(table) for table in tables]
    if isinstance(scores, Tensor) and scores.requires_grad:
        total = (scores.flatten() * random_values(scores.numel(), seed=3)).sum()
        found = list(torch.autograd.grad(total, tables, materialize_grads=True))
    return {"the gradient of entities": found[0], "the gradient of relations": found[1]}


def gradients(answer: Subject, function: str, *args: Tensor) -> Any:
    """Of a fixed weighted sum of the scores. One that never arrives is zero."""
    return answer.run(_gradients, function, *args)


def draw_splits(module: ModuleType, args: tuple[Tensor, int, int], seeds: list[int]) -> Any:
    """Runs next to the answer, which is quicker than a call for each seed."""
    edge_index, *sizes = args
    splits = [module.split_edges(edge_index.clone(), *sizes, seed) for seed in seeds]
    return None if splits[0] is None else splits


@cache
def rgcn(d_in: int, d_out: int, num_relations: int) -> Layer:
    shapes = {"weight": (num_relations, d_in, d_out), "root": (d_in, d_out), "bias": (d_out,)}
    return Layer("RGCNLayer", (d_in, d_out, num_relations), shapes, by_name=True)


def rgcn_inputs(graph: Graph, d_in: int, seed: int = 0) -> tuple[Any, ...]:
    return graph.features(d_in, seed), graph.edge_index, graph.edge_type

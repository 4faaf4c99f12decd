"""The ways in which tests use a layer. `arguments` are those of its constructor."""

from functools import cache
from typing import Any

import torch
from torch import Tensor
from torch_geometric.nn import GATConv, SAGEConv

from gnnkit.graphs import random_values
from gnnkit.running import Subject
from hw5_support import drivers
from hw5_support.cases import KITE
from hw5_support.facts import describe_dropout, describe_start
from hw5_support.layouts import Weights

Arguments = tuple[Any, ...]


def _draw(**shapes: tuple[int, ...]) -> Weights:
    """Small, so that attention is spread. Not round, so that no score sits on LeakyReLU's kink."""
    return {
        name: random_values(*shape, seed=20 + at).sin() * 0.7
        for at, (name, shape) in enumerate(shapes.items())
    }


def _pyg_sage(d_in: int, d_out: int) -> tuple[Weights, SAGEConv]:
    weights = _draw(W_self=(d_in, d_out), W_neigh=(d_in, d_out), b=(d_out,))
    conv = SAGEConv(d_in, d_out)
    conv.lin_r.weight.data, conv.lin_l.weight.data = weights["W_self"].T, weights["W_neigh"].T
    conv.lin_l.bias.data = weights["b"]
    return weights, conv


def _pyg_gat(d_in: int, d_out: int, heads: int = 1) -> tuple[Weights, GATConv]:
    width = heads * d_out
    weights = _draw(W=(d_in, width), a_send=(heads, d_out), a_recv=(heads, d_out), b=(width,))
    conv = GATConv(d_in, d_out, heads)
    conv.lin.weight.data, conv.bias.data = weights["W"].T, weights["b"]
    conv.att_src.data, conv.att_dst.data = weights["a_send"][None], weights["a_recv"][None]
    return weights, conv


@cache
def setup(name: str, arguments: Arguments) -> drivers.Setup:
    """The fixed weights for "SAGELayer" or "GATLayer", and PyG's output with them."""
    weights, conv = {"SAGELayer": _pyg_sage, "GATLayer": _pyg_gat}[name](*arguments[:3])
    sample = KITE.features(arguments[0], seed=7)
    with torch.no_grad():
        return drivers.Setup(name, arguments, weights, sample, conv(sample, KITE.edge_index))


def _observe(answer: Subject, look: Any, name: str, arguments: Arguments, *args: Any) -> Any:
    return answer.run(drivers.observe, look, setup(name, arguments), *args)


def output(
    answer: Subject,
    name: str,
    arguments: Arguments,
    x: Tensor,
    edge_index: Tensor,
    training: bool = False,
) -> Any:
    return _observe(answer, drivers.output, name, arguments, x, edge_index, training)


def gradients(answer: Subject, name: str, arguments: Arguments, x: Tensor, edges: Tensor) -> Any:
    return _observe(answer, drivers.gradients, name, arguments, x, edges)


def start(answer: Subject, name: str, arguments: Arguments) -> str:
    seen = _observe(answer, drivers.first_values, name, arguments)
    return seen if isinstance(seen, str) else describe_start(seen, arguments[0])


def dropout(answer: Subject, arguments: Arguments) -> str:
    seen = _observe(answer, drivers.training_draws, "GATLayer", arguments, 100, 10)
    return seen if isinstance(seen, str) else describe_dropout(*seen, *arguments[2:])

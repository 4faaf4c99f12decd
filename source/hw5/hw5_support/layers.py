"""The two layers as their docstrings describe them. PyG's own tell their parameters apart."""

from functools import cache, partial

import torch
from torch import Tensor
from torch_geometric.nn import GATConv, SAGEConv

from gnnkit.graphs import batched, from_edges
from gnnkit.layers import Layer
from hw5_support import parameters
from hw5_support.cases import KITE, LONER_LAST

Weights = dict[str, Tensor]


def _sample(d_in: int) -> tuple[Tensor, Tensor]:
    """The first two nodes have no features, so they show the bias whatever else is wrong."""
    graph = batched("a pair and a kite", [from_edges("a pair", 2, [(0, 1)]), KITE])
    x = torch.cat([torch.zeros(2, d_in), KITE.features(d_in, seed=77)])
    return x, graph.edge_index


def _pyg_sage(weights: Weights, x: Tensor, edge_index: Tensor) -> Tensor:
    conv = SAGEConv(*weights["W_self"].shape)
    conv.lin_r.weight.data, conv.lin_l.weight.data = weights["W_self"].T, weights["W_neigh"].T
    conv.lin_l.bias.data = weights["b"]
    return conv(x, edge_index)


def _pyg_gat(heads: int, weights: Weights, x: Tensor, edge_index: Tensor) -> Tensor:
    d_in, width = weights["W"].shape
    conv = GATConv(d_in, width // heads, heads, negative_slope=parameters.slope)
    conv.lin.weight.data, conv.bias.data = weights["W"].T, weights["b"]
    conv.att_src.data = weights["a_send"].view(1, heads, -1)
    conv.att_dst.data = weights["a_recv"].view(1, heads, -1)
    return conv(x, edge_index)


@cache
def sage(d_in: int, d_out: int) -> Layer:
    return Layer(
        "SAGELayer",
        (d_in, d_out),
        {"W_self": (d_in, d_out), "W_neigh": (d_in, d_out), "b": (d_out,)},
        joined=[("W_self", "W_neigh")],
        like=_pyg_sage,
        sample=_sample(d_in),
        # Of two biases, the one that travels with the messages is the spare one.
        tie_breaker=(LONER_LAST.features(d_in, seed=77), LONER_LAST.edge_index),
    )


@cache
def gat(d_in: int, d_out: int, *options: float) -> Layer:
    """`options` are heads and dropout, so that a test can leave them at their defaults."""
    heads = int(options[0]) if options else 1
    by_head = (heads, d_out)
    return Layer(
        "GATLayer",
        (d_in, d_out, *options),
        {"W": (d_in, by_head), "a_send": (by_head,), "a_recv": (by_head,), "b": (by_head,)},
        joined=[("a_send", "a_recv")],
        like=partial(_pyg_gat, heads),
        sample=_sample(d_in),
    )

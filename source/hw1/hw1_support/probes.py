"""The small graphs of the tests, and the ways in which tests use an answer."""

from types import ModuleType
from typing import Any

import torch
from torch import Tensor

from gnnkit.graphs import Graph, from_edges, random_values
from gnnkit.plain import Packed
from gnnkit.running import Subject

FOUR_NODES = from_edges("the four-node graph", 4, [(0, 1), (0, 2), (1, 2), (2, 3)])
KITE = from_edges("a kite", 6, [(0, 1), (0, 2), (1, 2), (1, 3), (2, 3), (3, 4), (4, 5), (1, 4)])
LONER_LAST = from_edges("a graph whose last node is isolated", 5, [(0, 1), (1, 2), (2, 3)])
LONER_INSIDE = from_edges("a graph whose node 2 is isolated", 6, [(0, 1), (1, 3), (3, 4), (4, 5)])


def sources(graph: Graph, *nodes: int) -> Tensor:
    h = torch.zeros(graph.num_nodes, 1)
    h[list(nodes)] = 1
    return h


def repeated_bfs(answer: Subject, A: Tensor, h: Tensor, calls: int) -> Tensor:
    for _ in range(calls):
        h = torch.as_tensor(answer.bfs_layer(A, h)).float()
    return h


def made_up_A_hat(graph: Graph) -> Packed:
    """Symmetric, and non-zero where Â is. The layer is to use whatever matrix it is given."""
    strength = graph.features(1, seed=9).abs().flatten() / 2
    return graph.weighted(strength[graph.edge_index].sum(dim=0) / 2, diagonal=strength)


def _run_layer(module: ModuleType, x: Tensor, A_hat: Tensor, W: Tensor, b: Tensor) -> Any:
    """Runs next to the answer. Returns its output and gradients, or what keeps it from that."""
    d_in, d_out = W.shape
    layer = module.GCNLayer(d_in, d_out)
    unregistered = [v for v in [*vars(layer).values(), *layer.buffers()] if torch.is_tensor(v)]
    layer(torch.ones(3, d_in), torch.eye(3))  # a lazy layer makes its parameters now
    found = {}
    shapes = {"weight": [(d_in, d_out), (d_out, d_in)], "bias": [(d_out,), (1, d_out)]}
    for role, allowed in shapes.items():
        matches = [p for p in layer.parameters() if p.shape in allowed and p.requires_grad]
        if len(matches) > 1:
            return f"a layer with more than one {role}"
        if not matches:
            is_there = any(t.shape in allowed for t in [*unregistered, *layer.parameters()])
            return f"a {role} that is not learnable" if is_there else f"no {role} of that shape"
        found[role] = matches[0]
    if sum(p.requires_grad for p in layer.parameters()) > 2:
        return "a layer with more than two parameters"
    weight, bias = found["weight"], found["bias"]
    is_flipped = weight.shape != W.shape
    with torch.no_grad():
        weight.copy_(W.T if is_flipped else W)
        bias.copy_(b)
    out = layer(x.requires_grad_().clone(), A_hat)
    if not (torch.is_tensor(out) and out.requires_grad):
        return {"output": out, "gradients": dict.fromkeys(["x", "weight", "bias"], "no gradient")}
    dense = out.to_dense()
    (dense * random_values(*dense.shape, seed=3)).mean().backward()
    gradients = {"x": x.grad, "weight": weight.grad, "bias": bias.grad}
    shown = {"x": x.shape, "weight": W.shape, "bias": b.shape}
    for name, gradient in gradients.items():
        if gradient is None:
            gradients[name] = "no gradient"
        else:
            gradient = gradient.T if name == "weight" and is_flipped else gradient
            gradients[name] = gradient.reshape(shown[name]) * dense.numel() / len(x)
    return {"output": out, "gradients": gradients}


def layer(answer: Subject, part: str, x: Tensor, A_hat: Any, d_out: int) -> Any:
    """The "output" or the "gradients" of a GCNLayer whose parameters are set to fixed values."""
    W, b = random_values(x.shape[1], d_out, seed=1), random_values(d_out, seed=2)
    seen = answer.run(_run_layer, x, A_hat, W, b)
    return seen if isinstance(seen, str) else seen[part]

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
        if h.shape != (len(A), 1) or not ((h == 0) | (h == 1)).all():
            break  # the answer need not cope with such an input
    return h


def masks_by_seed(module: ModuleType, n: int, fraction: float, seeds: list[int]) -> Any:
    """Runs next to the answer, which is quicker than a call for each seed."""
    draws = [module.build_masks(n, fraction, seed) for seed in seeds]
    return None if draws[0] is None else draws


def made_up_A_hat(graph: Graph) -> Packed:
    """Symmetric, and non-zero where Â is. The layer is to use whatever matrix it is given."""
    strength = graph.features(1, seed=9).abs().flatten() / 2
    return graph.weighted(strength[graph.edge_index].sum(dim=0) / 2, diagonal=strength)


def _parameters(layer: Any, d_in: int, d_out: int) -> list[Tensor] | str:
    """The weight and the bias, found by their shapes, or what keeps them from being found."""
    learnable = [p for p in layer.parameters() if p.requires_grad]
    tensors = [*vars(layer).values(), *layer.buffers(), *layer.parameters()]
    shapes = {"weight": [(d_in, d_out), (d_out, d_in)], "bias": [(d_out,), (1, d_out)]}
    found = []
    for role, allowed in shapes.items():
        matches = [p for p in learnable if p.shape in allowed]
        if len(matches) > 1:
            return f"a layer with more than one {role}"
        if not matches:
            is_there = any(torch.is_tensor(t) and t.shape in allowed for t in tensors)
            return f"a {role} that is not learnable" if is_there else f"no {role} of that shape"
        found += matches
    return found if len(learnable) == 2 else "a layer with more than two parameters"


def _input_type(layer: Any, d_in: int) -> torch.dtype:
    """A float64 layer gets float64 inputs, unless it converts them itself."""
    if any(each.dtype == torch.float64 for each in layer.parameters()):
        try:
            layer(torch.ones(20, d_in).float(), torch.eye(20).float())
        except RuntimeError:
            return torch.float64
    return torch.float32


def _run_layer(
    module: ModuleType, x: Tensor, A_hat: Tensor, W: Tensor, b: Tensor, upstream: Tensor | None
) -> Any:
    """Runs next to the answer. Returns the output or, given its gradient, the other gradients."""
    layer = module.GCNLayer(*W.shape)
    dtype = _input_type(layer, len(W))
    x, A_hat = x.to(dtype), A_hat.to(dtype)

    def try_out() -> Any:
        return layer(x.new_ones(20, len(W)), torch.eye(20, dtype=dtype))

    try_out()  # a lazy layer makes its parameters now
    if isinstance(found := _parameters(layer, *W.shape), str):
        return found
    weight, bias = found
    is_flipped = weight.shape != W.shape
    with torch.no_grad():
        weight.copy_(W.T if is_flipped else W)
        bias.copy_(b)
    one, other = try_out(), try_out()
    if not any(weight is each for each in layer.parameters()):
        return "a new weight on every call"
    if torch.is_tensor(one) and ((one - other).to_dense().abs() > 1e-3).any():
        return "another output on every call"
    if upstream is None:
        return layer(x, A_hat)
    out = layer(x.requires_grad_().clone(), A_hat)
    if torch.is_tensor(out) and out.requires_grad:
        (out.to_dense() * upstream).sum().backward()
    return {
        "x": "no gradient" if x.grad is None else x.grad,
        "weight": "no gradient" if (g := weight.grad) is None else g.T if is_flipped else g,
        "bias": "no gradient" if bias.grad is None else bias.grad.flatten(),
    }


def habits(module: ModuleType) -> str:
    """Runs next to the answer. What a layer does that no single call shows."""
    one, other = module.GCNLayer(3, 2), module.GCNLayer(3, 2)
    dtype = _input_type(one, 3)

    def output(layer: Any, seed: int) -> Tensor:
        half = random_values(6, 6, seed=seed).abs()
        return layer(random_values(6, 3).to(dtype), (half + half.T).to(dtype)).to_dense()

    output(one, 1), output(other, 2)
    if set(map(id, one.parameters())) & set(map(id, other.parameters())):
        return "parameters that two layers share"
    for parameter in [*one.parameters(), *other.parameters()]:
        parameter.data.fill_(-0.5)
    wanted = output(other, 2)
    if not output(one, 2).allclose(wanted, atol=1e-4):
        return "an output that depends on earlier calls"
    is_steady = output(other.eval(), 2).allclose(wanted, atol=1e-4)
    return "one function of x and Â" if is_steady else "another output in evaluation mode"


def layer(answer: Subject, part: str, x: Tensor, A_hat: Any, d_out: int) -> Any:
    """The "output" or the "gradients" of a GCNLayer whose parameters are set to fixed values."""
    W, b = random_values(x.shape[1], d_out, seed=1), random_values(d_out, seed=2)
    upstream = random_values(len(x), d_out, seed=3) / len(x) if part == "gradients" else None
    return answer.run(_run_layer, x, A_hat, W, b, upstream)

"""The small graphs of the tests, and the ways in which tests use an answer."""

from types import ModuleType
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from gnnkit.compare import close
from gnnkit.graphs import Graph, from_edges, random_values
from gnnkit.result import Failure
from gnnkit.running import Subject

KITE = from_edges("a kite", 6, [(0, 1), (0, 2), (1, 2), (1, 3), (2, 3), (3, 4), (4, 5), (1, 4)])
COMET = from_edges(
    "a comet and a loner",
    8,
    [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (4, 5), (5, 6), (3, 6), (2, 6)],
)


def mask(graph: Graph, *nodes: int) -> Tensor:
    return torch.tensor([node in nodes for node in range(graph.num_nodes)])


def coin_flips(graph: Graph, chance: float, seed: int = 0) -> Tensor:
    return torch.from_numpy(np.random.RandomState(seed).rand(graph.num_nodes) < chance)


def random_pairs(graph: Graph, count: int, seed: int = 0) -> Tensor:
    """Any pairs at all: the loss is to use whichever it is given."""
    stream = np.random.RandomState(seed)
    return torch.from_numpy(stream.randint(graph.num_nodes, size=(2, count))).long()


def remainder(answer: Subject, part: str, graph: Graph, hidden: Tensor) -> Any:
    """The "x", "y", "edges" or "edge type" that hide_nodes returns. Edges are sorted."""
    y = (torch.arange(graph.num_nodes) * 3 + 1) % 7 - 1
    parts = answer.hide_nodes(graph.features(3), graph.edge_index, y, hidden)
    if not isinstance(parts, list) or len(parts) != 3:
        raise Failure("Return three things: x, edge_index and y.")
    if part in ("x", "y"):
        return torch.as_tensor(parts[0 if part == "x" else 2])
    edges = np.asarray(parts[1])
    if part == "edge type":
        return "integers" if edges.dtype.kind in "iu" or not edges.size else "not integers"
    if not edges.size:
        return "no edges" if edges.shape == (2, 0) else "no edges, but not in the shape (2, 0)"
    if edges.ndim != 2 or len(edges) != 2:
        return "one edge per row" if edges.shape[1:] == (2,) else "no edge_index in second place"
    pairs = sorted(edges.astype(np.int64).T.tolist())
    return " ".join(f"{u}-{v}" for u, v in pairs) if graph.num_nodes <= 8 else torch.tensor(pairs)


class StandIn(nn.Module):
    """Its scores depend on two hops, on its mode and on its submodule's. It is never random."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(random_values(width, 5, seed=1) * 0.731)
        self.dropout = nn.Dropout()

    def forward(self, x: Tensor, edge_index: Tensor) -> Tensor:
        sender, receiver = edge_index
        waves = x.to(self.weight.dtype) @ self.weight
        for _ in range(2):
            waves = torch.sin(waves).index_add(0, receiver, torch.cos(waves[sender]) / 2)
        return 2 * torch.sin(2 * waves + 0.375 * self.training + 0.625 * self.dropout.training)


def _classify(module: ModuleType, x: Tensor, edges: Tensor, new: Tensor, training: bool) -> Any:
    model = StandIn(x.shape[1]).train(training)
    classes = module.classify_new(model, x, edges, new)
    return None if classes is None else {"classes": classes, "weights": model.weight}


def classified(answer: Subject, part: str, graph: Graph, new: Tensor, training: bool) -> Any:
    """The "classes" from classify_new, or the model's "weights" afterwards."""
    return answer.run(_classify, graph.features(3), graph.edge_index, new, training)[part]


def _run_loss(module: ModuleType, z: Tensor, edges: Tensor, non_edges: Tensor) -> Any:
    loss = module.LinkLoss()(z.requires_grad_().clone(), edges, non_edges)
    if loss is None:
        return None
    if torch.is_tensor(loss) and loss.requires_grad:
        loss.sum().backward()
    return {"loss": loss, "gradient": "no gradient" if z.grad is None else z.grad}


def link_loss(answer: Subject, part: str, z: Tensor, edges: Tensor, non_edges: Tensor) -> Any:
    """The "loss", its "gradient", or the "finiteness" of both."""
    seen = answer.run(_run_loss, z, edges, non_edges)
    if part == "finiteness":
        numbers = [torch.as_tensor(each) for each in seen.values() if not isinstance(each, str)]
        return "finite" if all(each.isfinite().all() for each in numbers) else "infinite or NaN"
    value = seen[part]
    return value.item() if isinstance(value, Tensor) and value.numel() == 1 else value


def _reuse_loss(module: ModuleType, first: list[Tensor], second: list[Tensor]) -> Any:
    def call(loss: nn.Module, inputs: list[Tensor]) -> Any:
        return loss(*(each.clone() for each in inputs))

    fresh, used = call(module.LinkLoss(), second), module.LinkLoss()
    call(used, first)
    try:
        return None if fresh is None else [fresh, call(used, second)]
    except (RuntimeError, IndexError, ValueError):
        return [fresh, "an error"]


def second_call(answer: Subject, first: list[Tensor], second: list[Tensor]) -> str:
    """Whether a LinkLoss that has seen the inputs `first` treats `second` as a new one does."""
    fresh, used = answer.run(_reuse_loss, first, second)
    return "the same loss as a new module" if close(used, fresh) else "another loss, or an error"

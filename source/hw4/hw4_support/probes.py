"""The small graphs of the tests, and the ways in which tests use an answer."""

from types import ModuleType
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from gnnkit.graphs import Graph, from_edges, karate, random_values
from gnnkit.layers import Layer, Loaded
from gnnkit.plain import Fault
from gnnkit.result import Failure
from gnnkit.running import Subject

# Edges are shuffled in every test, so that no answer works by their order.
KITE = from_edges(
    "a kite", 6, [(0, 1), (0, 2), (1, 2), (1, 3), (2, 3), (3, 4), (4, 5), (1, 4)]
).shuffled(1)
COMET = from_edges(
    "a comet and a loner",
    8,
    [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (4, 5), (5, 6), (3, 6), (2, 6)],
).shuffled(2)
KARATE = karate().shuffled(3)
LOSS = Layer("LinkLoss", (), {}, inputs=("z",))


def mask(graph: Graph, *nodes: int) -> Tensor:
    return torch.tensor([node in nodes for node in range(graph.num_nodes)])


def coin_flips(graph: Graph, chance: float, seed: int = 0) -> Tensor:
    return torch.from_numpy(np.random.RandomState(seed).rand(graph.num_nodes) < chance)


def random_pairs(graph: Graph, count: int, seed: int = 0) -> Tensor:
    """Any pairs at all: the loss is to use whichever it is given."""
    stream = np.random.RandomState(seed)
    return torch.from_numpy(stream.randint(graph.num_nodes, size=(2, count))).long()


def remainder(answer: Subject, graph: Graph, hidden: Tensor, *parts: str) -> dict[str, Any]:
    """These parts of what hide_nodes returns, or all. A slip of form leaves the others to count."""
    labels = (torch.arange(graph.num_nodes) * 3 + 1) % 7 - 1
    returned = answer.hide_nodes(graph.features(3), graph.edge_index, labels, hidden)
    if not isinstance(returned, list) or len(returned) != 3:
        raise Failure("Return three things: x, edge_index and y.")
    x, edges, y = map(np.asarray, returned)
    slips = []
    if edges.ndim == 1 and edges.size and (y.ndim == 2 or not y.size):
        slips.append("y comes before edge_index.")
        edges, y = y, edges
    if not edges.size and edges.shape != (2, 0):
        slips.append("With no edge left, edge_index should have the shape (2, 0).")
    if edges.size and edges.dtype.kind not in "iu":
        slips.append("edge_index does not hold integers.")
    if edges.size and edges.ndim == 2 and len(edges) != 2 and edges.shape[1] == 2:
        slips.append("edge_index has one edge per row, not per column.")
        edges = edges.T
    found = {
        "edges": _in_order(edges, as_text=graph.num_nodes <= 8),
        "x": torch.as_tensor(x),
        "y": torch.as_tensor(y),
        "form": Fault(" ".join(slips)) if slips else "as the docstring has it",
    }
    return {part: found[part] for part in parts or found}


def _in_order(edges: np.ndarray, as_text: bool) -> Any:
    if not edges.size:
        return "no edges"
    if edges.ndim != 2 or len(edges) != 2:
        return Fault("The second result is not an edge_index of the shape (2, E').")
    pairs = sorted(edges.astype(np.int64).T.tolist())
    return " ".join(f"{u}-{v}" for u, v in pairs) if as_text else torch.tensor(pairs).T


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
    return module.classify_new(StandIn(x.shape[1]).train(training), x, edges, new)


def classified(answer: Subject, graph: Graph, new: Tensor, training: bool) -> Any:
    """What classify_new gives for a model that arrives in this mode."""
    return answer.run(_classify, graph.features(3), graph.edge_index, new, training)


def _keeps_weights(module: ModuleType, x: Tensor, edges: Tensor, new: Tensor) -> Any:
    model = StandIn(x.shape[1])
    before = model.weight.detach().clone()
    if module.classify_new(model, x, edges, new) is None:
        return None
    return "unchanged" if model.weight.float().equal(before) else Fault("The weights change.")


def weights_afterwards(answer: Subject, graph: Graph, new: Tensor) -> Any:
    return answer.run(_keeps_weights, graph.features(3), graph.edge_index, new)


def _is_finite(loss: Loaded, z: Tensor, edges: Tensor, non_edges: Tensor) -> Any:
    value = loss(z.requires_grad_(), edges, non_edges)
    if value.requires_grad:
        value.sum().backward()
    if value.isfinite().all() and (z.grad is None or z.grad.isfinite().all()):
        return "finite"
    return Fault("For large scores, the loss or its gradient is infinite or NaN.")


def finiteness(answer: Subject, z: Tensor, edges: Tensor, non_edges: Tensor) -> Any:
    return LOSS.run(answer, _is_finite, z, edges, non_edges)

"""What several of hw1's hidden suites share."""

from collections.abc import Callable

import torch

from gnnkit.graphs import Graph, from_edges, karate
from gnnkit.testing import close

CORA_SECONDS = 15
STAR = from_edges("a star with a tail", 7, [(3, 0), (3, 1), (3, 2), (3, 4), (4, 5), (5, 6)])
ISLANDS = from_edges("two islands", 7, [(0, 4), (4, 6), (6, 0), (6, 2), (1, 3), (3, 5)])
SHUFFLED_KARATE = karate().relabelled(seed=4)[0]

Layer = Callable[[Graph, torch.Tensor], torch.Tensor]


def assert_equivariant(layer: Layer, H: torch.Tensor) -> None:
    shuffled, order = karate().relabelled(seed=11)
    before, after = torch.as_tensor(layer(karate(), H)), layer(shuffled, H[order])
    assert close(after, before[order]), "Renumbering the nodes changes more than the rows' order."


def assert_local(layer: Layer, H: torch.Tensor) -> None:
    changed = H.clone()
    changed[16] = 1 - changed[16]
    far = [node for node in range(34) if node not in (5, 6, 16)]
    before, after = (torch.as_tensor(layer(karate(), each))[far] for each in (H, changed))
    assert close(after, before), "A change at one node reaches nodes that are not its neighbours."

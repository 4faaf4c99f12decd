"""What several of hw3's hidden suites share."""

from dataclasses import replace

from gnnkit.graphs import cora, cora_piece, from_edges, karate
from hw3_support.cases import villages
from hw3_support.probes import stand_in

LARGE_SECONDS = 15
STAR = from_edges("a star with a tail", 7, [(3, 0), (3, 1), (3, 2), (3, 4), (4, 5), (5, 6)])
STAR = STAR.shuffled()
ISLANDS = from_edges("islands and loners", 8, [(1, 4), (4, 6), (6, 1), (6, 2), (3, 5)]).shuffled()
OTHER_SEVEN = from_edges(
    "seven nodes, another way", 7, [(0, 1), (1, 2), (0, 2), (2, 6), (6, 5), (3, 4)]
).shuffled()
NO_EDGES = from_edges("three loners", 3, [])
ONE_NODE = from_edges("a single node", 1, [])
SHUFFLED_KARATE, _ = karate().relabelled(seed=3)
CORA_PIECE, CORA = cora_piece().shuffled(), cora().shuffled()


def inputs(graph, width, seed=0):
    return graph.features(width, seed), graph.edge_index


# A run is a task and its (epochs, lr, weight_decay).
# Under every beta1, validation peaks before the end and more than once in at least one of them.
# No prediction is near a tie, so rounding changes no accuracy: tests/kit/test_hw3.py checks this.
RUNS = {
    "strong decay": (villages(80, 4, seed=65), (10, 0.08, 0.05)),
    "no decay": (villages(70, 3, seed=93, unlabelled=True), (12, 0.15, 0.0)),
}
DEFAULTS = villages(60, 3, seed=154), (4,)
ONE_EPOCH = villages(60, 3, seed=154), (1, 0.1, 0.01)


def _never_right(task):
    """Each validation node gets the class that the untrained model scores lowest."""
    lowest = stand_in(task, False)(task.x, task.graph.edge_index).argmin(1)
    return replace(task, y=lowest.where(task.role == 1, task.y))


NEVER_RIGHT = _never_right(villages(60, 3, seed=154)), (3, 0.002, 0.01)

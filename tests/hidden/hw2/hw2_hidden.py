"""What several of hw2's hidden suites share."""

from gnnkit.graphs import from_edges, karate

LARGE_SECONDS = 15
BROOM = from_edges("a broom", 7, [(2, 0), (2, 1), (2, 3), (2, 5), (5, 4), (4, 6), (0, 3)])
PIECES = from_edges(
    "two pieces and two isolated nodes", 8, [(0, 4), (4, 6), (6, 0), (6, 3), (1, 5)]
)
ONE_NODE = from_edges("a single node", 1, [])
SHUFFLED_KARATE = karate().relabelled(seed=6)[0]

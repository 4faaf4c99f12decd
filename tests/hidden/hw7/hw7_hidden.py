"""The graphs that hw7's hidden suites share."""

from gnnkit.graphs import cora, from_edges, karate

CORA = cora().shuffled()
RELABELLED_KARATE, _ = karate().relabelled(3)
_ISLANDS = [(0, 1), (1, 3), (0, 3), (3, 4), (4, 0), (5, 6), (6, 7)]
ISLANDS = from_edges("three components", 8, _ISLANDS).shuffled()

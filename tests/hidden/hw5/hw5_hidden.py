"""What the hidden suites of both layers share."""

from gnnkit.graphs import cora, cora_piece, from_edges, karate
from hw5_support.cases import one_way

_GAP_EDGES = [(0, 1), (1, 3), (3, 4), (4, 5), (1, 4)]
GAP = from_edges("a graph whose node 2 is isolated", 6, _GAP_EDGES).shuffled()
EDGELESS = from_edges("three nodes without edges", 3, [])
LONER = from_edges("a single node", 1, [])
LAST_ONLY_SENDS = one_way(5, [(4, 0), (1, 2), (4, 2), (0, 1), (3, 2), (2, 3)])
SHUFFLED_KARATE, _ = karate().relabelled()
CORA_PIECE, CORA = cora_piece().shuffled(), cora().shuffled()

# As many nodes and edges, and a sender and a receiver in every node.
_FIRST = one_way(4, [(2, 3), (0, 1), (3, 0), (1, 2), (0, 2), (1, 3)])
_SECOND = one_way(4, [(3, 1), (1, 0), (2, 0), (0, 3), (3, 0), (1, 2)])


def two_calls(d_in):
    return [(g.features(d_in, seed), g.edge_index) for seed, g in enumerate([_FIRST, _SECOND])]

"""The small graphs of the tests."""

from gnnkit.graphs import Graph, from_edges, karate


def one_way(num_nodes: int, edges: list[tuple[int, int]]) -> Graph:
    arrows = ", ".join(f"{sender}->{receiver}" for sender, receiver in edges)
    return from_edges(f"the edges {arrows}", num_nodes, edges, directed=True)


_KITE_EDGES = [(0, 1), (0, 2), (1, 2), (1, 3), (2, 3), (3, 4), (4, 5), (1, 4)]
KITE = from_edges("a kite", 6, _KITE_EDGES).shuffled()
LONER_LAST = from_edges("a graph whose last node is isolated", 5, [(0, 1), (1, 2), (2, 3)])
LONER_LAST = LONER_LAST.shuffled()
ONE_WAY = one_way(4, [(2, 3), (0, 1), (3, 0), (0, 2), (1, 2), (1, 3), (0, 3)])
KARATE = karate().shuffled()

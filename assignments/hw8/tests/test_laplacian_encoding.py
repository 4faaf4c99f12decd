import networkx as nx

from gnnkit.graphs import from_networkx
from gnnkit.testing import for_graphs, points
from hw8_support.cases import KARATE, LONER_LAST, LOPSIDED
from hw8_support.probes import orthonormality, up_to_sign

PETERSEN = from_networkx("Petersen's graph, with repeated eigenvalues", nx.petersen_graph())


@points(2)
@for_graphs(LOPSIDED, KARATE)
def test_three_columns(expect, graph):
    expect(up_to_sign, graph, 3, on=graph, atol=1e-3)


@points(0.5)
def test_more_columns_than_eigenvectors(expect):
    expect(up_to_sign, LOPSIDED, 9, on=LOPSIDED, atol=1e-3, what="k = 9")


@points(0.5, law=True)
@for_graphs(PETERSEN, LONER_LAST)
def test_columns_are_orthonormal(expect, graph):
    expect(orthonormality, graph, 6, on=graph)

import networkx as nx
import numpy as np

from gnnkit.graphs import batched, cora_piece, from_edges, from_networkx
from gnnkit.plain import Fault
from gnnkit.testing import points
from hw8_support.cases import KARATE, LONER_LAST, LOPSIDED, TRIANGLE, path
from hw8_support.probes import encoding, up_to_sign

RELABELLED = LOPSIDED.relabelled(3)[0]
RING = from_networkx("a ring", nx.cycle_graph(8)).shuffled()
WHEEL = from_networkx("a wheel", nx.wheel_graph(9)).shuffled()
PIECES = batched("three pieces", [LOPSIDED, TRIANGLE, path(4)]).relabelled()[0]


def flaw(columns, graph, k):
    """Holds the columns against the definition, which any sign and any basis meet."""
    n, A = graph.num_nodes, graph.A.double().numpy()
    if columns.shape != (n, k):
        return f"the shape is {columns.shape}, not {(n, k)}"
    root = np.sqrt(A.sum(axis=1).clip(min=1))
    L = np.eye(n) - A / np.outer(root, root)
    values = np.linalg.eigvalsh(L)[1 : k + 1]
    vectors, rest = columns[:, : len(values)], columns[:, len(values) :]
    if not np.allclose(rest, 0, atol=1e-5):
        return "the columns that are left over are not zero"
    if not np.allclose(vectors.T @ vectors, np.eye(len(values)), atol=1e-3):
        return "the columns are not orthogonal, or not of length 1"
    if (np.linalg.norm(L @ vectors - vectors * values, axis=0) > 1e-3).any():
        return "a column is no eigenvector for its eigenvalue"
    return None


def any_basis(answer, *cases):
    """A wrong answer's flaw may depend on its basis, so it is shown and not compared."""
    for graph, k in cases:
        result = encoding(answer, graph, k)
        if isinstance(result, Fault):
            return result
        if found := flaw(result, graph, k):
            return Fault("The encoding is wrong.", f"On {graph.name}, with k = {k}, {found}.")
    return "the right eigenvectors"


@points(3)
def test_distinct_eigenvalues(expect):
    expect(up_to_sign, KARATE, 4, on=KARATE, atol=1e-3)
    expect(up_to_sign, RELABELLED, 1, on=RELABELLED, atol=1e-3)


@points(2)
def test_repeated_eigenvalues(expect):
    expect(any_basis, (RING, 3), (WHEEL, 6), (KARATE, 20))


@points(2)
def test_a_graph_of_several_pieces(expect):
    expect(any_basis, (PIECES, 4))


@points(2)
def test_isolated_nodes(expect):
    expect(any_basis, (LONER_LAST, 5))


@points(1)
def test_as_many_columns_as_nodes(expect):
    expect(up_to_sign, RELABELLED, 7, on=RELABELLED, atol=1e-3)


@points(0.5, law=True)
def test_without_edges(expect):
    expect(any_basis, (from_edges("three isolated nodes", 3, []), 2), (path(1), 2))


@points(1.5)
def test_a_piece_of_cora(expect):
    expect(any_basis, (cora_piece().shuffled(), 8), on=cora_piece())

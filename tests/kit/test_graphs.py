"""Graphs that are directed, weighted, typed or batched, and results up to relabelling."""

import networkx as nx
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from torch_geometric.data import Batch, Data
from torch_geometric.utils import to_dense_adj

from gnnkit import plain
from gnnkit.compare import close
from gnnkit.graphs import batched, cora, from_edges
from gnnkit.relabelling import by_first_appearance, in_edge_order, up_to_isomorphism

EDGES = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=8)


def as_plain(value):
    return plain.decode(plain.encode(value))


def as_data(graph):
    fields = {"edge_weight": graph.edge_weight, "edge_type": graph.edge_type}
    return Data(edge_index=graph.edge_index, num_nodes=graph.num_nodes, **fields)


def rich(edges, directed=True, nodes=6):
    numbers = range(1, len(edges) + 1)
    return from_edges("g", nodes, edges, directed=directed, weights=numbers, types=numbers)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(EDGES, st.booleans(), st.integers(0, 9))
def test_weights_and_types_stay_with_their_edges(edges, directed, seed):
    graph = rich(edges, directed)
    assert close(graph.A, to_dense_adj(graph.edge_index, None, graph.edge_weight, 6)[0])
    assert directed or close(graph.A, graph.A.T)
    moved, order = graph.relabelled(seed)
    assert close(moved.A, graph.A[order][:, order])
    assert close(moved.edge_type, moved.edge_weight)
    one, other = (in_edge_order(g.edge_index, g.edge_type) for g in (graph, graph.shuffled(seed)))
    assert close(one, other)
    one, other = (as_plain(up_to_isomorphism(as_plain(as_data(g)))) for g in (graph, moved))
    assert close(one, other)


def test_a_batch_is_pygs():
    graphs = [rich([(0, 1), (2, 1)], nodes=3), rich([], nodes=0), rich([(1, 0)], nodes=4)]
    ours, theirs = batched("b", graphs), as_plain(Batch.from_data_list(list(map(as_data, graphs))))
    for field in ("edge_index", "edge_weight", "edge_type", "batch", "num_nodes"):
        assert close(getattr(ours, field), theirs[field])
    with pytest.raises(ValueError, match="alike"):
        batched("b", [graphs[0], from_edges("plain", 1, [])])


def test_shuffling_keeps_a_data_set():
    shuffled = cora().shuffled()
    assert shuffled.edges == cora().edges and shuffled.y is cora().y
    assert not torch.equal(shuffled.edge_index, cora().edge_index)


def test_relabelling_hides_names_and_nothing_else():
    assert close(by_first_appearance(["b", "a", "b", [1]]), by_first_appearance([7, 2, 7, 0]))
    assert not close(by_first_appearance([7, 2, 2]), by_first_appearance(torch.tensor([7, 2, 7])))
    edges = torch.tensor([[1, 0], [0, 1]])
    assert not close(in_edge_order(edges, [1, 2]), in_edge_order(edges.flip(1), [1, 2]))
    ring = as_plain(up_to_isomorphism(nx.cycle_graph(6)))
    assert close(up_to_isomorphism(nx.cycle_graph("fedcba")), ring)
    assert not close(up_to_isomorphism(nx.disjoint_union(*[nx.cycle_graph(3)] * 2)), ring)
    assert [up_to_isomorphism(3), in_edge_order("no"), by_first_appearance(1)] == [3, "no", 1]

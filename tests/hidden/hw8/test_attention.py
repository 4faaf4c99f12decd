import networkx as nx
import torch

from gnnkit.graphs import batched, cora_piece, from_networkx
from gnnkit.testing import for_graphs, points
from hw8_support.cases import BROKEN_PATH, KARATE, LOPSIDED, TRIANGLE, attention_inputs, path
from hw8_support.probes import bounded

SMALL = batched("three small graphs", [TRIANGLE, path(1), path(3)])
MIXED = batched("interleaved graphs", [LOPSIDED, path(0), BROKEN_PATH, path(2)]).relabelled()[0]
PAPERS = from_networkx("70 papers", nx.Graph(cora_piece().to_networkx().subgraph(range(70))))
LARGE = batched("Karate and 70 papers of Cora", [KARATE, PAPERS])
INPUTS = {graph: attention_inputs(graph, 3, 4, 2) for graph in (path(14), BROKEN_PATH, MIXED)}
LARGE_INPUTS = attention_inputs(LARGE, 2, 8, 8)


@points(10)
@for_graphs(*INPUTS)
def test_three_heads(expect, graph):
    expect("attention", *INPUTS[graph], on=graph)


@points(3)
def test_other_graphs_get_no_weight(expect):
    expect("attention", *attention_inputs(SMALL, 4, 5, 5), on=SMALL)


@points(1, law=True)
def test_sizes_of_one(expect):
    expect("attention", *attention_inputs(path(1), 1, 1, 1), on=path(1))


@points(1.5)
def test_scores_in_the_hundreds(expect):
    q, k, *rest = attention_inputs(path(4), 2, 4, 3)
    expect(bounded, "attention", 20 * q, 20 * k, *rest, atol=1e-3)


@points(1.5)
def test_another_graph_with_far_higher_scores(expect):
    q, k, v, bias, distance, batch = attention_inputs(SMALL, 2, 4, 3)
    q[:, :, 0] = 20
    k[:, :, 0] = torch.where(batch == 0, -30.0, 2.0)[:, None]
    expect(bounded, "attention", q, k, v, bias, distance, batch, atol=1e-3)


@points(3)
def test_a_large_batch(expect):
    expect("attention", *LARGE_INPUTS, on=LARGE)

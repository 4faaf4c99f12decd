import torch

from gnnkit.testing import for_graphs, points
from hw4_hidden import CORA, ISLANDS, PIECE, SHUFFLED_KARATE, STAR
from hw4_support.probes import LOSS, finiteness, random_pairs

SIZES = {STAR: (2, 12), ISLANDS: (1, 31), SHUFFLED_KARATE: (4, 40)}  # width, and non-edges


def inputs(graph, size=0.5):
    width, count = SIZES[graph]
    return graph.features(width, seed=3) * size, graph.edge_index, random_pairs(graph, count, 3)


@points(5.5)
@for_graphs(*SIZES)
def test_value(expect, graph):
    expect(LOSS.output, *inputs(graph))


@points(1.5)
def test_edges_in_one_direction(expect):
    z, edges, non_edges = inputs(SHUFFLED_KARATE)
    expect(LOSS.output, z, edges[:, :25], non_edges)


@points(0.5, law=True)
def test_one_pair_of_each_kind(expect):
    z, edges, non_edges = inputs(STAR)
    expect(LOSS.output, z, edges[:, :1], non_edges[:, :1])


@points(3, law=True)
def test_gradient(expect):
    expect(LOSS.gradients, *inputs(SHUFFLED_KARATE))


@points(2, law=True)
def test_large_scores(expect):
    z, *both_kinds = inputs(SHUFFLED_KARATE, size=3.5)
    z = torch.cat([z, torch.tensor([[7.0], [7.0], [-7.0]]).expand(3, 4)])
    extremes = torch.tensor([[34, 34], [35, 36]])  # scores of 196 and -196
    expect(finiteness, z, *(torch.cat([each, extremes], 1) for each in both_kinds))


@points(0.5, law=True)
def test_one_module_called_twice(expect):
    def batch(count, seed):
        pairs = [random_pairs(STAR, count, seed + kind) for kind in (0, 10)]
        return (STAR.features(2, seed) / 2, *pairs)

    expect(LOSS.reuse, batch(6, 1), batch(6, 2), what="After other inputs of the same size")
    expect(LOSS.reuse, batch(6, 1), batch(9, 2), what="After fewer pairs")


@points(2)
def test_a_piece_of_cora(expect):
    graph = PIECE
    z = graph.features(16) / 3
    expect(LOSS.output, z, graph.edge_index, random_pairs(graph, 900), on=graph)


@points(1)
def test_all_of_cora(expect):
    z = CORA.features(64) / 6
    expect(LOSS.output, z, CORA.edge_index, random_pairs(CORA, 5000), on=CORA)

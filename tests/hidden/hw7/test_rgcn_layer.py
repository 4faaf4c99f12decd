from gnnkit.testing import for_graphs, points
from hw7_hidden import CORA, ISLANDS, RELABELLED_KARATE
from hw7_support.cases import KARATE, typed, with_types
from hw7_support.knowledge import umls
from hw7_support.probes import rgcn, rgcn_inputs

LAYER = rgcn(3, 5, 4)
TYPED_KARATE = with_types(RELABELLED_KARATE, 4)
PARALLEL = typed(
    "loops and parallel edges",
    3,
    [(0, 3, 2), (2, 0, 2), (0, 1, 2), (1, 3, 2), (0, 0, 2), (1, 2, 1), (2, 2, 0)],
)
GAPS = typed("the first and last relations unused", 5, [(4, 2, 0), (1, 1, 0), (3, 2, 0), (0, 1, 3)])


@points(7)
@for_graphs(TYPED_KARATE, with_types(ISLANDS, 4), PARALLEL, GAPS)
def test_values(expect, graph):
    expect(LAYER.output, *rgcn_inputs(graph, 3, seed=1), on=graph)


@points(1.5)
def test_square_weights_and_one_relation(expect):
    graph = with_types(KARATE, 1)
    expect(rgcn(3, 3, 1).output, *rgcn_inputs(graph, 3), on=graph)


@points(1, law=True)
@for_graphs(typed("no edges", 3, []), typed("one node", 1, []))
def test_without_edges(expect, graph):
    expect(LAYER.output, *rgcn_inputs(graph, 3), on=graph)


@points(0.5)
def test_training_mode(expect):
    expect(LAYER.training_output, *rgcn_inputs(PARALLEL, 3, seed=2), on=PARALLEL)


@points(2.5)
def test_gradients_with_an_isolated_node(expect):
    expect(LAYER.gradients, *rgcn_inputs(GAPS, 3, seed=3), atol=1e-4)


@points(1, law=True)
def test_one_layer_on_two_graphs(expect):
    expect(LAYER.reuse, rgcn_inputs(with_types(KARATE, 4), 3), rgcn_inputs(TYPED_KARATE, 3, seed=4))


@points(1.5)
def test_umls(expect):
    graph = umls().graph
    expect(rgcn(8, 6, 46).output, *rgcn_inputs(graph, 8), on=graph, atol=1e-4)


@points(1)
def test_cora(expect):
    expect(rgcn(4, 2, 3).output, *rgcn_inputs(with_types(CORA, 3), 4), on=CORA, atol=1e-4)

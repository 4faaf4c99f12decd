from gnnkit.graphs import atlas
from gnnkit.testing import counterexample, for_graphs, points
from hw7_support.cases import KARATE, typed, with_types
from hw7_support.probes import rgcn, rgcn_inputs

LAYER = rgcn(4, 2, 3)
WHAT = f"{LAYER} with fixed weights"
MIXED = typed(
    "five nodes with three relations",
    5,
    [
        (0, 0, 4),
        (2, 1, 1),
        (1, 0, 4),
        (3, 2, 4),
        (0, 1, 1),
        (4, 1, 4),
        (0, 2, 1),
        (1, 0, 2),
        (3, 1, 1),
        (2, 2, 0),
    ],
)
SPARSE = typed("an unused relation and an isolated last node", 4, [(2, 2, 1), (0, 2, 1), (1, 0, 0)])
# No mean is empty here, so an answer that divides 0 by 0 elsewhere still shows its other work.
FULL = typed(
    "every relation reaches every node",
    3,
    [((node + r) % 3, r, node) for node in range(3) for r in range(3)]
    + [(1, 0, 0), (0, 2, 2), (2, 2, 2)],
)


@points(3)
@for_graphs(MIXED, SPARSE, FULL, with_types(KARATE, 3))
def test_output(expect, graph):
    expect(LAYER.output, *rgcn_inputs(graph, 4), on=graph, what=WHAT)


@points(0.75)
def test_gradients(expect):
    expect(LAYER.gradients, *rgcn_inputs(MIXED, 4), atol=1e-4)


@points(0.25, law=True)
def test_parameters(expect):
    expect(LAYER.parameters, *rgcn_inputs(MIXED, 4), what=str(LAYER))


@counterexample
def test_small_graphs(expect):
    for graph in (with_types(each, 3) for each in atlas()[:18]):
        what = (
            f"{WHAT}, and edges {graph.edge_index.T.tolist()} of types {graph.edge_type.tolist()}"
        )
        expect(LAYER.output, *rgcn_inputs(graph, 4), on=graph, what=what)

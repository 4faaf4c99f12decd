from gnnkit.testing import for_graphs, points
from hw8_support.cases import KARATE, TRIANGLE, TWO_GRAPHS, attention_inputs

# Made once, since distances take time.
INPUTS = {graph: attention_inputs(graph, 2, 3, 4) for graph in (TWO_GRAPHS, KARATE)}


@points(4)
@for_graphs(*INPUTS)
def test_two_heads(expect, graph):
    expect("attention", *INPUTS[graph], on=graph)


@points(1)
def test_one_head_on_one_small_graph(expect):
    expect("attention", *attention_inputs(TRIANGLE, 1, 2, 2), on=TRIANGLE)

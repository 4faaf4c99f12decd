import pytest
import torch

from gnnkit.graphs import cora, cora_piece, karate
from gnnkit.testing import close, points
from hw2_hidden import BROOM, LARGE_SECONDS, ONE_NODE, PIECES, SHUFFLED_KARATE
from hw2_support.inputs import GNN_ATOL, random_layers

CASES = {
    "one square layer": (BROOM, (7, 7)),
    "four layers": (BROOM, (3, 3, 3, 3, 3)),
    "isolated nodes, one layer": (PIECES, (2, 6)),
    "isolated nodes, square layers": (PIECES, (8, 8, 8)),
    "Karate, relabelled": (SHUFFLED_KARATE, (1, 6, 4, 3)),
    "one output column": (BROOM, (4, 1)),
}
TWO_LAYERS = random_layers(3, 6, 4, seed=30)


@points(9.5)
@pytest.mark.parametrize("case", CASES)
def test_values(expect, case):
    graph, widths = CASES[case]
    H, layers = graph.features(widths[0], seed=31), random_layers(*widths, seed=32)
    what = f"Widths {widths}"
    expect("mean_gnn", graph.A, H, layers, on=graph, given={"H": H}, what=what, atol=GNN_ATOL)


@points(0.5, law=True)
def test_a_single_node(expect):
    expect("mean_gnn", ONE_NODE.A, ONE_NODE.features(3, seed=31), TWO_LAYERS, on=ONE_NODE)


@points(1, law=True)
def test_equivariance(student):
    (shuffled, order), H = karate().relabelled(seed=33), karate().features(3)
    before = torch.as_tensor(student.mean_gnn(karate().A, H, TWO_LAYERS))
    after = student.mean_gnn(shuffled.A, H[order], TWO_LAYERS)
    assert close(after, before[order]), "Renumbering the nodes changes more than the rows' order."


@points(1, law=True)
def test_two_layers_see_two_hops(student):
    H = karate().features(3)
    changed = H + 3 * (torch.arange(34) == 16)[:, None]
    before, after = (student.mean_gnn(karate().A, each, TWO_LAYERS) for each in (H, changed))
    moved = {node for node in range(34) if not close(after[node], before[node])}
    assert moved <= {16, 5, 6, 0, 4, 10}, "With two layers, a change travels more than two hops."
    assert moved & {0, 4, 10}, "With two layers, a change does not travel two hops."


@points(3, seconds=LARGE_SECONDS)
def test_a_piece_of_cora(expect):
    graph = cora_piece()
    H = graph.features(3, seed=34) / 4
    expect("mean_gnn", graph.packed_A, H, TWO_LAYERS, on=graph, atol=GNN_ATOL)


@points(1, seconds=LARGE_SECONDS)
def test_all_of_cora(expect):
    H = cora().features(3, seed=35) / 4
    expect("mean_gnn", cora().packed_A, H, TWO_LAYERS, on=cora(), atol=GNN_ATOL)

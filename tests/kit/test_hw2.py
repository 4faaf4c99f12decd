"""hw2's solutions against independent implementations, and the figures that its lesson quotes."""

import importlib
import re
import subprocess
import sys
import tomllib

import networkx as nx
import numpy as np
import pytest
import torch
from helpers import ROOT, solution
from scipy import ndimage
from torch.testing import assert_close
from torch_geometric.nn import SAGEConv, global_add_pool
from torch_geometric.nn.conv.gcn_conv import gcn_norm

from gnnkit.checking.barring import barring
from gnnkit.graphs import atlas, karate, random_values


def function(name):
    return getattr(solution("hw2", name), name)


def with_value(name, parameter, value):
    """The solution of a course that has drawn this value."""
    text, names = (ROOT / f"solutions/hw2/{name}.py").read_text("utf-8"), {}
    text, count = re.subn(rf"{parameter} = \S+  # {{{{.*", f"{parameter} = {value}", text)
    assert count == 1
    exec(text, names)
    return names[name]


SETTINGS = tomllib.loads((ROOT / "source/hw2/assignment.toml").read_text("utf-8"))
PARAMETERS = SETTINGS["parameters"]
computation_tree = function("computation_tree")
mean_gnn = function("mean_gnn")
sum_readout = function("sum_readout")
equivariance_error = function("equivariance_error")
invariance_error = function("invariance_error")
grid_graph = function("grid_graph")
grid_conv = function("grid_conv")
blur = function("blur")
data, inputs, models = (
    importlib.import_module(f"hw2_support.{name}") for name in ("data", "inputs", "models")
)
SIZES = [(1, 1), (1, 4), (5, 1), (2, 2), (3, 5), (6, 4), (8, 8)]


def test_a_tree_has_as_many_walks_to_each_node_as_the_powers_of_a_count():
    for graph in atlas():
        walks = computation_tree(graph.A, 0, 4)
        assert len(set(walks)) == len(walks)
        assert all(graph.A[u, v] for walk in walks for u, v in zip(walk, walk[1:], strict=False))
        for steps in range(5):
            ends = [walk[-1] for walk in walks if len(walk) == steps + 1]
            counts = [ends.count(node) for node in range(graph.num_nodes)]
            assert counts == graph.A.matrix_power(steps)[0].tolist()


@pytest.mark.parametrize(
    ("root", "depth", "size", "distinct"),
    [(11, 1, 2, 2), (11, 2, 18, 17), (11, 3, 87, 26), (0, 3, 688, 34)],
)
def test_karates_trees(root, depth, size, distinct):
    walks = computation_tree(karate().A, root, depth)
    seen = {walk[-1] for walk in walks}
    assert (len(walks), len(seen)) == (size, distinct)
    assert seen == set(nx.ego_graph(karate().to_networkx(), root, depth))


@pytest.mark.parametrize("graph", [karate(), inputs.LONER_LAST], ids=lambda graph: graph.name)
def test_the_gnn_equals_a_stack_of_sage_layers(graph):
    layers = inputs.random_layers(3, 5, 4, 2)
    expected = graph.features(3)
    for W, B in layers:
        sage = SAGEConv(*W.shape, bias=False)
        sage.load_state_dict({"lin_l.weight": W.T, "lin_r.weight": B.T})
        expected = sage(expected, graph.edge_index).relu()
    assert expected.any()
    assert_close(mean_gnn(graph.A, graph.features(3), layers), expected)


def test_the_readout_equals_pygs():
    H, ids = random_values(6, 3), torch.tensor([3, 0, 3, 1, 0, 3])
    assert_close(sum_readout(H, ids, 5), global_add_pool(H, ids, 5))


def test_the_testers_on_a_case_worked_by_hand():
    A, H, orders = torch.zeros(3, 3), torch.tensor([[1.0], [2.0], [7.0]]), [torch.tensor([1, 2, 0])]
    # Running totals are (1, 3, 10) by old node before, and (10, 2, 9) after.
    assert equivariance_error(lambda A, H: H.cumsum(0), A, H, orders) == 9
    assert invariance_error(lambda A, H: H[-1], A, H, orders) == 6


def test_the_gnn_and_its_readout_ignore_node_numbers_and_an_mlp_on_rows_does_not():
    def gnn(A, H):
        return mean_gnn(A, H, inputs.random_layers(4, 16, 16))

    def pooled(A, H):
        return sum_readout(gnn(A, H), torch.zeros(34, dtype=torch.long), 1)[0]

    case = karate().A, karate().features(4), inputs.random_orders(34, 10)
    assert equivariance_error(gnn, *case) < 1e-6  # a few float32 roundings of values near 1
    assert invariance_error(pooled, *case) < 1e-6 * pooled(*case[:2]).max()
    assert equivariance_error(models.mlp_on_rows, *case) > 1
    assert invariance_error(lambda A, H: gnn(A, H)[0], *case) > 1


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_grid_is_the_strong_product_of_two_paths(size):
    assert_close(grid_graph(*size), inputs.pixel_graph(*size).A)


def test_the_support_packages_grid_is_no_answer():
    (barred,) = (each["barred"] for each in SETTINGS["exercise"] if each["id"] == "grid_graph")
    with barring(barred), pytest.raises(ImportError, match="barred"):
        inputs.pixel_graph(2, 3)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_convolution_equals_torchs(size):
    image, kernel = random_values(*size), random_values(3, 3, seed=1)
    expected = torch.conv2d(image[None], kernel[None, None], padding=1)[0]
    assert_close(grid_conv(grid_graph(*size), image, kernel), expected)


def test_cutting_a_grid_in_two_convolves_each_half_alone():
    image, kernel = random_values(4, 5), random_values(3, 3, seed=1)
    A = torch.block_diag(grid_graph(2, 5), grid_graph(2, 5))
    halves = torch.conv2d(image.reshape(2, 1, 2, 5), kernel[None, None], padding=1)
    assert_close(grid_conv(A, image, kernel), halves.reshape(4, 5))


def test_the_blur_equals_a_mean_filter():
    image = expected = random_values(5, 7)
    for _ in range(3):
        expected = ndimage.generic_filter(expected, np.nanmean, 3, mode="constant", cval=np.nan)
    blurred = blur(grid_graph(5, 7), image.reshape(35, 1), 3)
    assert_close(blurred.reshape(5, 7), torch.from_numpy(expected))


@pytest.mark.parametrize("own_weight", PARAMETERS["own_weight"])
def test_the_digit_blurs(own_weight):
    varied = with_value("blur", "own_weight", own_weight)
    digit, A = data.first_digit().reshape(64, 1), grid_graph(8, 8)
    assert round(float(digit.std()), 2) == 5.22
    assert varied(A, digit, 64).std() < digit.std() / 100
    middle = varied(A, digit, 8).reshape(8, 8)[3:5]
    assert middle[:, 3:5].mean() > middle[:, [2, 5]].mean() - 0.1  # the hole is as dark as the ring


@pytest.mark.parametrize("slope", PARAMETERS["slope"])
def test_a_nudge_reaches_the_nodes_of_the_tree_and_equal_means_hide_the_shape(slope):
    def gnn(A, H, depth=2):
        return with_value("mean_gnn", "slope", slope)(A, H, inputs.random_layers(4, *[16] * depth))

    A, X = karate().A, karate().features(4)
    nudged = X + 10 * (torch.arange(34) == 11)[:, None]
    moved = [(gnn(A, nudged, k) - gnn(A, X, k)).norm(dim=1) > 1e-4 for k in (1, 2, 3)]
    assert [int(each.sum()) for each in moved] == [2, 17, 26]
    assert equivariance_error(gnn, A, X, inputs.random_orders(34, 10)) < 1e-6
    rows = gnn(A, torch.ones(34, 4))
    assert_close(rows, rows[0].expand_as(rows))


def test_sums_explode_and_the_gcns_matrix_holds_the_scale():
    A, ones = karate().A, torch.ones(34, 1)
    assert (A.matrix_power(5) @ ones)[[0, 11], 0].tolist() == [25_499, 3_390]
    leaves = [sum(len(walk) == 6 for walk in computation_tree(A, root, 5)) for root in (0, 11)]
    assert leaves == [25_499, 3_390]

    A_hat = data.gcn_matrix(karate())
    edges, weights = gcn_norm(karate().edge_index)
    assert_close(A_hat, torch.zeros(34, 34).index_put(tuple(edges), weights))
    normalised = (A_hat.matrix_power(5) @ ones)[[0, 11], 0]
    assert normalised.tolist() == pytest.approx([1.686, 0.585], abs=5e-4)


@pytest.mark.slow
def test_grading_imports_none_of_the_heavy_packages():
    folders = [ROOT / "source/hw2/tests", ROOT / "tests/hidden/hw2", ROOT / "solutions/hw2"]
    files = [str(f) for folder in folders for f in folder.glob("*.py") if "_bank" not in f.name]
    script = f"""
import runpy, sys
sys.path += {[str(ROOT / "source/hw2"), str(folders[1])]}
for file in {files}:
    runpy.run_path(file)
print(sorted({{"torch_geometric", "sklearn", "ipywidgets", "matplotlib"}} & set(sys.modules)))
"""
    imported = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert files and imported.strip() == "[]"

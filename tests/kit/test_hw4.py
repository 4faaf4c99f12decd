"""hw4: solutions against independent code, the course's figures, and the study's inputs."""

import json
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from importlib import import_module

import networkx as nx
import numpy as np
import pytest
import torch
from helpers import SHARED_DATA, solution
from scipy import sparse
from scipy.io import savemat
from sklearn.linear_model import LogisticRegression
from torch_geometric.nn import GAE, GCN
from torch_geometric.utils import homophily, subgraph, to_torch_csr_tensor

from gnnkit.graphs import cora, karate

edge_homophily = solution("hw4", "edge_homophily").edge_homophily
adjusted_homophily = solution("hw4", "adjusted_homophily").adjusted_homophily
hide_nodes = solution("hw4", "hide_nodes").hide_nodes
classify_new = solution("hw4", "classify_new").classify_new
sample_non_edges = solution("hw4", "non_edges").sample_non_edges
LinkLoss = solution("hw4", "link_loss").LinkLoss
downloads, fitting, network, own_data, planted, quick, study = (
    import_module(f"hw4_support.{name}")
    for name in ("downloads", "fitting", "network", "own_data", "planted", "quick", "study")
)

needs_data = pytest.mark.skipif(not SHARED_DATA.exists(), reason="needs the public data")


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("HW4_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def figures(graph):
    h = edge_homophily(graph.edge_index, graph.y)
    adjusted = adjusted_homophily(graph.edge_index, graph.y, h)
    return len(graph.y), graph.edge_index.shape[1] // 2, round(h, 3), round(adjusted, 3)


def test_homophily_agrees_with_pyg_and_networkx():
    edges, y = cora().edge_index, cora().y.where(torch.arange(2708) % 4 > 0, -1)
    labelled = subgraph(y >= 0, edges)[0]
    graph = nx.Graph(labelled.T.tolist())
    nx.set_node_attributes(graph, dict(enumerate(y.tolist())), "y")
    h = edge_homophily(edges, y)
    assert h == pytest.approx(homophily(labelled, y))
    expected = nx.attribute_assortativity_coefficient(graph, "y")
    assert adjusted_homophily(edges, y, h) == pytest.approx(expected, abs=1e-6)


def test_hide_nodes_agrees_with_pyg():
    papers, hidden = cora(), torch.arange(2708) % 3 == 1
    x, edges, y = hide_nodes(papers.x, papers.edge_index, papers.y, hidden)
    assert edges.equal(subgraph(~hidden, papers.edge_index, relabel_nodes=True)[0])
    assert x.equal(papers.x[~hidden]) and y.equal(papers.y[~hidden])


def test_the_samples_cover_the_non_edges_of_networkx():
    pairs = sample_non_edges(karate().edge_index, 34, 10_000, 0).T.tolist()
    assert set(map(frozenset, pairs)) == set(map(frozenset, nx.non_edges(karate().to_networkx())))


def test_link_loss_agrees_with_pyg():
    z, edges = karate().features(4) / 2, karate().edge_index
    non_edges = sample_non_edges(edges, 34, 50, 0)
    expected = GAE(torch.nn.Identity()).recon_loss(z, edges, non_edges)
    assert LinkLoss()(z, edges, non_edges).item() == pytest.approx(expected.item(), rel=1e-5)


def inductive_accuracy(seed):
    torch.manual_seed(seed)
    papers, new = cora(), torch.randperm(2708) < 0.3 * 2708
    (x, edges, taught), (_, _, checked) = (
        hide_nodes(papers.x, papers.edge_index, papers.y.where(mask, -1), new)
        for mask in (papers.train_mask, papers.val_mask)
    )
    model = fitting.fit(GCN(1433, 16, 2, 7, dropout=0.5), (x, edges), taught, checked)
    guesses = classify_new(model, papers.x, papers.edge_index, new)
    return (guesses == papers.y[new]).float().mean().item()


def probe_accuracy(seed):
    torch.manual_seed(seed)
    papers, encoder = cora(), GCN(1433, 128, 2, 64)
    x, edges, y = papers.x.to_sparse(), papers.edge_index, papers.y
    samples = [sample_non_edges(edges, 2708, 4000, 10 * seed + at) for at in range(10)]

    def objective(epoch):
        return LinkLoss()(encoder(x, edges), edges, samples[epoch % 10])

    list(fitting.descend(encoder, objective, 100))
    z = encoder(x, edges).detach()
    probe = LogisticRegression(max_iter=1000).fit(z[papers.train_mask], y[papers.train_mask])
    return probe.score(z[papers.test_mask], y[papers.test_mask])


@pytest.mark.slow
def test_newcomers_are_classified_without_retraining():
    assert inductive_accuracy(0) == pytest.approx(0.75, abs=0.08)


@pytest.mark.slow
def test_embeddings_from_edges_alone():
    assert probe_accuracy(0) == pytest.approx(0.67, abs=0.08)


@pytest.mark.slow
def test_low_homophily_need_not_mean_useless_neighbours():
    papers = network.cora()
    rewired = [planted.rewired(papers, 0, kind) for kind in ("any other class", "the next class")]
    real, anywhere, next_class = study.run([papers, *rewired], seeds=1, epochs=50, progress=False)
    assert [figures(each)[2] for each in rewired] == [0, 0]
    assert real.gain > 0.1 and anywhere.gain < -0.2 and next_class.gain > 0
    assert real.majority == pytest.approx(818 / 2708, abs=0.04)


@pytest.mark.filterwarnings("ignore:Sparse")
def test_the_quick_gcn_trains_like_pyg():
    x, y = karate().features(5), torch.arange(34) % 3
    adjacency = to_torch_csr_tensor(karate().edge_index, size=34)

    def trained(is_quick):
        torch.manual_seed(0)
        model, inputs = GCN(5, 7, 2, 3, dropout=0.5), (x, adjacency)
        if is_quick:
            model, inputs = quick.QuickGCN(model, 34, 5), quick.prepared(*inputs)
        return list(fitting.descend(model, lambda _: model(*inputs)[range(34), y].var(), 5))

    assert trained(True) == pytest.approx(trained(False), rel=1e-4)


def test_cora_homophily():
    assert figures(cora()) == (2708, 5278, 0.810, 0.771)


def write_archive(folder, name, parts):
    source = downloads.SOURCES[name]
    folder.mkdir(exist_ok=True)
    with zipfile.ZipFile(folder / source.url.rpartition("/")[2], "w") as archive:
        for part, content in zip(downloads.PARTS, parts, strict=True):
            archive.writestr(source.stem + part, content)


@needs_data
@pytest.mark.parametrize(
    ("name", "stem", "expected"),
    [
        ("LastFM Asia", "lasftm_asia/lastfm_asia_", (7624, 27806, 0.874, 0.856)),
        ("Facebook pages", "facebook_large/facebook_", (22470, 170823, 0.885, 0.821)),
        ("Twitch EN", "twitch/ENGB/ENGB_", (7126, 35324, 0.556, 0.085)),
        ("Deezer Europe", "deezer_europe/deezer_europe_", (28281, 92752, 0.525, 0.030)),
    ],
)
def test_snap_archives(cache, name, stem, expected):
    files = [SHARED_DATA / "social" / (stem + part) for part in downloads.PARTS]
    stand_in = b'{"0": [3, 5], "1": []}'  # two of the graphs come without their features
    write_archive(cache, name, [f.read_bytes() if f.exists() else stand_in for f in files])
    graph = downloads.load(name, cache, download=False)
    assert figures(graph) == expected
    assert ("179 loops" in str(graph)) == (name == "Facebook pages")


@needs_data
def test_a_real_file_in_the_format_of_penn94():
    graph = downloads.read_facebook100("Reed98", SHARED_DATA / "facebook100" / "Reed98.mat")
    assert figures(graph)[:2] == (962, 18812)
    assert (graph.y + 1).bincount().tolist() == [97, 504, 361]


def test_penn94_keeps_its_label_out_of_the_features(cache):
    cache.mkdir()
    profile = np.array([[1, gender, 7, 7, 7, 7, 7] for gender in (2, 0, 1)], np.uint16)
    savemat(cache / "Penn94.mat", {"A": sparse.csc_matrix(1 - np.eye(3)), "local_info": profile})
    graph = downloads.load("Penn94", cache, download=False)
    assert graph.y.tolist() == [1, -1, 0]
    assert graph.features.toarray().tolist() == [[1] * 6] * 3


TINY = ("id_1,id_2\n0,1\n1,2\n", "id,page_type\n2,b\n0,a\n1,a\n", '{"2": [9], "0": [4, 4]}')


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A folder on a local server, which is the only source of the only graph."""
    folder = tmp_path / "served"
    folder.mkdir()
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    home = f"http://127.0.0.1:{server.server_port}"
    loose = tuple(f"{home}/{part}" for part in downloads.PARTS)
    source = replace(downloads.SOURCES["Facebook pages"], url=f"{home}/f.zip", loose_files=loose)
    monkeypatch.setattr(downloads, "SOURCES", {"Facebook pages": source})
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield folder
    server.shutdown()
    server.server_close()


@pytest.mark.slow
def test_an_archive_is_downloaded_once(served, cache):
    write_archive(served, "Facebook pages", TINY)
    assert downloads.load("Facebook pages", cache).y.tolist() == [0, 0, 1]
    (served / "f.zip").unlink()
    features = downloads.load("Facebook pages", cache).features
    assert features.toarray().tolist() == [[1, 0], [0, 0], [0, 1]]


@pytest.mark.slow
def test_loose_files_stand_in_for_a_missing_archive(served, cache):
    for part, content in zip(downloads.PARTS, TINY, strict=True):
        (served / part).write_text(content)
    assert downloads.load("Facebook pages", cache).y.tolist() == [0, 0, 1]


@pytest.mark.slow
def test_the_study_goes_on_after_a_failed_download(served, capsys):
    outcomes = study.run(["Facebook pages", planted.village((9, 9), 1)], seeds=1, epochs=2)
    assert len(outcomes) == 1
    shown = capsys.readouterr()
    assert "Facebook pages was skipped: the download failed" in shown.out
    assert "2/2" in shown.err


@pytest.mark.slow
def test_a_damaged_archive_is_named(served, cache):
    (served / "f.zip").write_text("<html>Moved</html>")
    with pytest.raises(network.DataError, match="f.zip cannot be read.*Delete it"):
        downloads.load("Facebook pages", cache)


def test_the_cache_follows_the_data(cache, monkeypatch):
    village = planted.village((20, 20), 1)
    run = partial(study.run, seeds=1, epochs=20, progress=False)
    (first,) = run(village)
    assert first.gcn > 0.7 and first.mlp == first.majority
    monkeypatch.setattr(study, "_accuracy", lambda *_: -1.0)
    assert run(village)[0].gcn == first.gcn
    assert run(replace(village, y=village.y.roll(1)))[0].gcn == -1
    assert run(village, epochs=21)[0].gcn == -1
    for file in (cache / "scores").iterdir():
        file.write_text('{"accu')
    assert run(village)[0].gcn == -1


def test_labels_are_dealt_50_25_25():
    y = torch.tensor([0, 1, -1] * 20)
    hands = torch.stack(study.deal(y, 0)) >= 0
    assert hands.sum(dim=1).tolist() == [20, 10, 10]
    assert hands.sum(dim=0).equal((y >= 0).long())


EDGES, LABELS = "1,2\n2,3\n3,4\n", "1,a\n2,a\n3,b\n"


def read(folder, edges=EDGES, labels=LABELS, **options):
    for name, content in {"e.csv": edges, "l.csv": labels}.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return own_data.read(folder / "e.csv", folder / "l.csv", **options)


@pytest.mark.parametrize(
    "given",
    [
        {},
        {"edges": "\ufeffa;b\r\n1;2\r\n;\r\n2;3\r\n3;4", "labels": "who\twhat\n3\tb\n1\ta\n2\ta\n"},
        {"edges": "# from, to\n1  2\n2 1\n2 2\n 2 3 \n4 3\n"},
        {"edges": ",Source,Target\n0,1,2\n1,2,3\n2,3,4.0\n"},
        {"edges": "1.000e+00 2.000e+00\n2.000e+00 3.000e+00\n3.000e+00 4.000e+00\n"},
        {"edges": "1,2,9\n2,3,9\n3,4,9\n", "edge_columns": (0, 1)},
        {"labels": "label,id\na,1\na,2\nb,3\n,4\n"},
        {"labels": LABELS + "4,\N{MINUS SIGN}1\n"},
        {"labels": LABELS + "4,NA\n", "no_label": ["NA"]},
        {"labels": LABELS.encode("utf-16"), "edges": EDGES.encode("utf-16"), "encoding": "utf-16"},
    ],
)
def test_own_files_in_many_forms(tmp_path, given):
    graph = read(tmp_path, **given)
    assert graph.edge_index.tolist() == [[0, 1, 2, 1, 2, 3], [1, 2, 3, 0, 1, 2]]
    assert graph.y.tolist() == [0, 0, 1, -1]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"edges": ""}, "needs two columns"),
        ({"edges": "Follows\n" + EDGES}, "no title above them.*line 2"),
        ({"edges": "Follows,\nfrom,to\n" + EDGES}, "line 1: is 'Follows' a title"),
        ({"edges": "# a remark\n\n" + EDGES + "4,Lee, Ann\n"}, "quotation marks.*line 6"),
        ({"edges": '1,"2\n2,3"\n'}, "not closed on its line"),
        ({"edges": EDGES + "5,\n"}, "line 4: an edge needs two nodes"),
        ({"edges": EDGES + "NaN,1\n"}, "line 4: is 'NaN' a node"),
        ({"edges": EDGES + "01,3\n"}, "line 4: are '01' and '1' two nodes"),
        ({"edges": EDGES + "1.23457E+17,3\n"}, "line 4.*lost its last digits"),
        ({"edges": "1,2,9\n2,3,9\n"}, "edge_columns="),
        ({"edges": "x,y\ny,z\n"}, "No edge"),
        ({"labels": LABELS + "4,NA\n"}, "line 4: is 'NA' a class"),
        ({"labels": LABELS + "4,A\n"}, "line 4: are 'A' and 'a' two classes"),
        ({"labels": LABELS + "1,b\n"}, "line 4: node '1' has two labels"),
        ({"labels": "1,é\n".encode("cp1252")}, "pass its encoding"),
        ({"label_columns": ("id", "kind")}, "no column 'id'"),
    ],
)
def test_doubtful_files_are_refused(tmp_path, given, message):
    with pytest.raises(network.DataError, match=message):
        read(tmp_path, **given)


def test_own_features_and_the_summary(tmp_path):
    (tmp_path / "f.json").write_text(json.dumps({"3": ["x"], "1": ["y", "x"]}))
    graph = read(tmp_path, features=tmp_path / "f.json")
    assert graph.features.sum(axis=1).A1.tolist() == [2, 0, 1, 0]
    assert "kept without a label: 1, such as '4'" in str(graph)

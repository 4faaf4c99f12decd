"""What is barred fails however it is reached, and works again afterwards."""

import importlib
import sys

import networkx as nx
import pytest
import torch
from torch_geometric.nn import GCNConv, MessagePassing, SGConv
from torch_geometric.nn.conv.appnp import gcn_norm
from torch_geometric.utils import degree

from gnnkit import graphs, plain
from gnnkit.checking.barring import barring

GCN_NORM = "torch_geometric.nn.conv.gcn_conv.gcn_norm"
X, EDGES = torch.ones(2, 1), torch.tensor([[0, 1], [1, 0]])
BUILT_BEFORE = GCNConv(1, 1)
PATH = nx.path_graph(3)
convolve = torch.conv1d


class Smoother(SGConv):
    pass


class Renamed(GCNConv):
    pass


class Own(MessagePassing):
    def forward(self, x, edge_index):
        return self.propagate(edge_index, x=x)


USES = {
    "a re-export": (GCN_NORM, lambda: gcn_norm(EDGES)),
    "another layer's subclass": (GCN_NORM, lambda: Smoother(1, 1)(X, EDGES)),
    "a subclass": ("torch_geometric.nn.GCNConv", lambda: Renamed(1, 1)),
    "an instance": ("torch_geometric.nn.GCNConv", lambda: BUILT_BEFORE(X, EDGES)),
    "a subclass with its own constructor": ("networkx.Graph", nx.DiGraph),
    "a function that builds one": ("networkx.Graph", lambda: nx.grid_2d_graph(2, 2)),
    "an import": ("torch_geometric", lambda: importlib.import_module("torch_geometric.utils")),
    "a function imported before": ("torch_geometric", lambda: degree(EDGES[0])),
    "a class imported before": ("torch_geometric", lambda: Renamed(1, 1)),
    "a module": ("torch_geometric.utils", lambda: degree(EDGES[0])),
    "a decorated function": ("networkx", lambda: nx.triangles(PATH, nodes=0)),
    "a generator": ("networkx", lambda: list(nx.bfs_edges(PATH, 0))),
    "the kit's own import": ("networkx", lambda: graphs.from_edges("", 2, []).to_networkx()),
    "compiled code": ("torch.nn.functional.conv1d", lambda: convolve(X.T, X.T[None])),
}


@pytest.mark.parametrize(("name", "use"), USES.values(), ids=USES)
def test_a_use_fails_while_barred_and_only_then(name, use):
    with barring([name]), pytest.raises(ImportError, match=f"{name} is barred"):
        use()
    use()


def test_what_is_not_barred_keeps_working():
    with barring(["networkx", GCN_NORM, "torch_geometric.nn.GCNConv"]):
        sent = plain.encode({"degrees": degree(EDGES[0])})
        assert plain.decode(sent)["degrees"].tolist() == [1, 1]
        assert Own()(X, EDGES).tolist() == [[1], [1]]
        assert graphs.from_edges("", 2, [(0, 1)]).A.sum() == 2


def test_overlapping_bars_are_undone_after_an_interrupt():
    before = dict(sys.modules), list(sys.meta_path)
    names = ["torch_geometric", GCN_NORM, "networkx", "networkx.Graph"]
    with pytest.raises(KeyboardInterrupt), barring(names):
        raise KeyboardInterrupt
    assert (sys.modules, sys.meta_path) == before
    assert gcn_norm(EDGES)[1].tolist() == pytest.approx([0.5] * 4)
    assert len(nx.path_graph(2)) == 2

import pytest

from gnnkit.graphs import cora, from_edges
from gnnkit.testing import points
from hw6_support.cases import (
    ARROWS,
    EDGELESS,
    KARATE,
    LONER_LAST,
    NO_NODES,
    SIX_CYCLE,
    TWO_TRIANGLES,
    with_features,
)
from hw6_support.molecules import mutag
from hw6_support.probes import collated

LONER_FIRST = from_edges("an isolated node and a pair", 3, [(1, 2)])
SINGLE = from_edges("a single node", 1, [])
BATCHES = {
    "three sizes": (SIX_CYCLE.shuffled(), KARATE, ARROWS),
    "equal sizes": (SIX_CYCLE, TWO_TRIANGLES, SIX_CYCLE.shuffled()),
    "isolated nodes": (LONER_FIRST, LONER_LAST, LONER_FIRST, SIX_CYCLE),
    "no edges in between": (SIX_CYCLE, SINGLE, EDGELESS, TWO_TRIANGLES),
    "no nodes at either end": (NO_NODES, SIX_CYCLE, TWO_TRIANGLES, NO_NODES),
}


@points(7.5)
@pytest.mark.parametrize("name", BATCHES)
def test_values(expect, name):
    expect(collated, with_features(4, *BATCHES[name]))


@points(1)
def test_one_feature(expect):
    expect(collated, with_features(1, ARROWS, SIX_CYCLE))


@points(0.5, law=True)
def test_one_graph(expect):
    expect(collated, with_features(2, KARATE))


@points(0.5, law=True)
def test_no_edges_at_all(expect):
    expect(collated, with_features(2, EDGELESS, SINGLE))


@points(1.5)
def test_mutag(expect):
    expect(collated, mutag().apart(), on=mutag())


@points(1)
def test_cora_and_karate(expect):
    expect(collated, with_features(2, cora().shuffled(), KARATE), on=cora())

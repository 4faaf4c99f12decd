"""Facts about sampled non-edges that hold whichever generator drew them."""

from functools import cache
from itertools import combinations

import numpy as np

from gnnkit.graphs import Graph, from_edges
from gnnkit.plain import Fault
from gnnkit.result import Failure
from gnnkit.running import Subject

SECONDS = 15
CROWD = from_edges(  # 21 of its 66 pairs are not linked
    "a dense graph", 12, [(u, v) for u, v in combinations(range(12), 2) if (u + v) % 3]
).shuffled()
Fact = str | Fault

_KINDS = {
    "edges": "Some of the pairs are edges.",
    "loops": "Some of the pairs are a node with itself.",
    "unknown nodes": "Some of the pairs name a node that the graph does not have.",
}


@cache
def _hubs_and_loners() -> Graph:
    """Every third node is a hub. Node 80 and the last three are isolated."""
    stream, nodes = np.random.RandomState(0), [node for node in range(157) if node != 80]
    chance = [0.05, 0.7, 0.9]  # by the number of hubs in the pair
    pairs = combinations(nodes, 2)
    edges = [(u, v) for u, v in pairs if stream.rand() < chance[(u % 3 == 1) + (v % 3 == 1)]]
    return from_edges("hubs and loners", 160, edges).shuffled()


def _returned(answer: Subject, graph: Graph, count: int, seed: int) -> np.ndarray:
    pairs = np.asarray(answer.sample_non_edges(graph.edge_index, graph.num_nodes, count, seed))
    if pairs.size and (pairs.ndim != 2 or 2 not in pairs.shape):
        raise Failure("Return one pair of nodes per column, in the shape (2, num_samples).")
    return pairs


def _as_columns(returned: np.ndarray) -> np.ndarray:
    pairs = returned.astype(np.int64)
    return pairs.reshape(2, -1) if len(pairs) == 2 or not pairs.size else pairs.T


def draw(answer: Subject, graph: Graph, count: int, seed: int) -> np.ndarray:
    """As (2, k) integers, whatever form they came in: the form has a test of its own."""
    return _as_columns(_returned(answer, graph, count, seed))


def _kinds(graph: Graph, pairs: np.ndarray) -> dict[str, np.ndarray]:
    """For each kind of pair, which columns are of it."""
    (u, v), n = pairs, graph.num_nodes
    senders, receivers = graph.edge_index.numpy()
    is_known = ((pairs >= 0) & (pairs < n)).all(axis=0)
    is_edge = is_known & np.isin(u * n + v, senders * n + receivers)
    return {
        "unknown nodes": ~is_known,
        "loops": is_known & (u == v),
        "edges": is_edge,
        "non-edges": is_known & (u != v) & ~is_edge,
    }


def _presence(kind: str, graph: Graph, pairs: np.ndarray) -> Fact:
    kinds = _kinds(graph, pairs)
    if not kinds["non-edges"].any():
        raise Failure("Not one of the pairs is a non-edge.")
    return Fault(_KINDS[kind]) if kinds[kind].any() else "none"


def presence(answer: Subject, kind: str, graph: Graph, count: int, rounds: int = 10) -> Fact:
    """Whether "edges", "loops" or "unknown nodes" turn up."""
    draws = [draw(answer, graph, count, seed) for seed in range(1, rounds + 1)]
    return _presence(kind, graph, np.hstack(draws))


def validity(answer: Subject, graph: Graph, count: int) -> dict[str, Fact]:
    """The form of one draw, and the kinds of pair in it."""
    returned = _returned(answer, graph, count, 1)
    is_integer = returned.dtype.kind in "iu"
    return {kind: _presence(kind, graph, _as_columns(returned)) for kind in _KINDS} | {
        "shape": "columns" if len(returned) == 2 else Fault("The pairs are rows, not columns."),
        "type": "integers" if is_integer else Fault("The node numbers are not integers."),
    }


def single(answer: Subject, graph: Graph) -> Fact:
    pairs = np.asarray(answer.sample_non_edges(graph.edge_index, graph.num_nodes, 1, 1))
    return Fault("One pair has the shape (2,), not (2, 1).") if pairs.shape == (2,) else "two axes"


def number(answer: Subject, requests: list[tuple[Graph, int]]) -> Fact:
    sizes = [
        (draw(answer, graph, count, seed).shape[1], count)
        for graph, count in requests
        for seed in range(1, 5)
    ]
    if all(size == count for size, count in sizes):
        return "as many as asked for"
    if all(size <= count for size, count in sizes):
        return Fault("Fewer pairs come back than were asked for.")
    return Fault("More pairs come back than were asked for.")


def two_draws(answer: Subject, graph: Graph, *seeds: int) -> str:
    one, other = (draw(answer, graph, 40, seed) for seed in seeds)
    return "the same pairs" if np.array_equal(one, other) else "different pairs"


def scatter(answer: Subject, seed: int) -> Fact:
    """Whether a small draw looks random at all."""
    pairs = draw(answer, _hubs_and_loners(), 60, seed)
    if pairs.size and np.unique(pairs, axis=1).shape[1] <= pairs.shape[1] // 4:
        return Fault("The same few pairs come up again and again.")
    if pairs.size and np.unique(pairs, return_counts=True)[1].max() < 20:
        return "pairs from all over the graph"
    return Fault("One node is in a large share of the pairs, which is no random draw.")


def evenness(answer: Subject) -> dict[str, Fact] | Fault:
    """Each bound is more than eight standard deviations from what a uniform draw gives."""
    if isinstance(fault := scatter(answer, 5), Fault):
        return fault  # anything else about such a draw would be a matter of style
    graph = _hubs_and_loners()
    pairs = draw(answer, graph, 4000, 5)
    kinds = _kinds(graph, pairs)
    _presence("edges", graph, pairs)
    edges: Fact = "none"
    if kinds["edges"].mean() > 0.35:  # they are 0.41 of all pairs
        edges = Fault("Edges are drawn as often as if no pair were checked.")
    elif kinds["edges"].any():
        edges = Fault(_KINDS["edges"])
    pairs = np.sort(pairs[:, kinds["non-edges"]], axis=0)
    uses = np.bincount(pairs.flatten(), minlength=graph.num_nodes)
    return {"edges": edges, "nodes": _coverage(uses), "balance": _balance(graph, pairs, uses)}


def _coverage(uses: np.ndarray) -> Fact:
    if not uses[157:].any():
        which = "The isolated nodes at the end are" if uses[80] else "An isolated node is"
        return Fault(f"{which} never drawn.")
    return "all" if uses[0] and uses[-1] else Fault("The first or the last node is never drawn.")


def _balance(graph: Graph, pairs: np.ndarray, uses: np.ndarray) -> Fact:
    """Among the nodes that are drawn at all."""
    is_drawn = uses > 0
    due = is_drawn * (is_drawn.sum() - 1 - graph.A.numpy() @ is_drawn)
    due = due * uses.sum() / due.sum()

    def excess(nodes: slice) -> float:
        return float(uses[nodes].sum() / max(due[nodes].sum(), 1))

    by_number = Fault("Some stretches of the numbering are drawn more often than others.")
    is_cut_short = pairs[0].max() < 142  # as a sorted list would be; some 50 such pairs are due
    if is_cut_short or not 0.8 < excess(slice(40)) < 1.2:
        return by_number
    if not 0.75 < excess(slice(1, 157, 3)) < 1.25:
        return Fault("Nodes of high degree are drawn too often, or too seldom.")
    if not 45 < np.diff(pairs, axis=0).mean() < 65:
        return by_number
    # About 1 for independent draws, and 2 if each pair comes twice.
    if np.mean((uses - due)[is_drawn] ** 2 / due[is_drawn]) > 4:
        return Fault("Some nodes are drawn far more often than others of their degree.")
    return "even"

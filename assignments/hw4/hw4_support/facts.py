"""Facts about sampled non-edges that hold whichever generator drew them."""

from functools import cache
from itertools import combinations

import numpy as np

from gnnkit.graphs import Graph, from_edges
from gnnkit.result import Failure
from gnnkit.running import Subject

SECONDS = 15
CROWD = from_edges(  # 21 of its 66 pairs are not linked
    "a dense graph", 12, [(u, v) for u, v in combinations(range(12), 2) if (u + v) % 3]
)


def _returned(answer: Subject, graph: Graph, count: int, seed: int) -> np.ndarray:
    pairs = np.asarray(answer.sample_non_edges(graph.edge_index, graph.num_nodes, count, seed))
    if pairs.size and (pairs.ndim != 2 or 2 not in pairs.shape):
        raise Failure("Return one pair of nodes per column, in the shape (2, num_samples).")
    return pairs


def draw(answer: Subject, graph: Graph, count: int, seed: int) -> np.ndarray:
    """As (2, k) integers, whatever form they came in: the form has a test of its own."""
    pairs = _returned(answer, graph, count, seed).astype(np.int64)
    return pairs.reshape(2, -1) if len(pairs) == 2 or not pairs.size else pairs.T


def _kinds(graph: Graph, pairs: np.ndarray) -> np.ndarray:
    edges = set(graph.edges)

    def kind(low: int, high: int) -> str:
        if low < 0 or high >= graph.num_nodes:
            return "unknown nodes"
        return "loops" if low == high else "edges" if (low, high) in edges else "non-edges"

    return np.array([kind(*sorted(pair)) for pair in pairs.T.tolist()], dtype=str)


def _rounds(answer: Subject, graph: Graph, count: int, rounds: int) -> list[np.ndarray]:
    kinds = [_kinds(graph, draw(answer, graph, count, seed)) for seed in range(1, rounds + 1)]
    if "non-edges" not in np.concatenate(kinds):
        raise Failure("Not one of the pairs is a non-edge.")
    return kinds


def form(answer: Subject, graph: Graph) -> str:
    pairs = _returned(answer, graph, 30, 1)
    if len(pairs) != 2:
        return "one pair per row"
    return "integers, one pair per column" if pairs.dtype.kind in "iu" else "not integers"


def single(answer: Subject, graph: Graph) -> str:
    pairs = np.asarray(answer.sample_non_edges(graph.edge_index, graph.num_nodes, 1, 1))
    return "one axis, of shape (2,)" if pairs.shape == (2,) else "two axes"


def number(answer: Subject, requests: list[tuple[Graph, int]]) -> str:
    sizes = [(len(k), count) for graph, count in requests for k in _rounds(answer, graph, count, 4)]
    if all(size == count for size, count in sizes):
        return "as many as asked for"
    if all(size <= count for size, count in sizes):
        return "too few"
    return "twice too many" if all(size == 2 * count for size, count in sizes) else "too many"


def presence(answer: Subject, kind: str, graph: Graph, count: int, rounds: int = 10) -> str:
    """Whether "edges", "loops" or "unknown nodes" turn up."""
    found = kind in np.concatenate(_rounds(answer, graph, count, rounds))
    return f"some {kind}" if found else f"no {kind}"


def two_draws(answer: Subject, graph: Graph, *seeds: int) -> str:
    one, other = (draw(answer, graph, 40, seed) for seed in seeds)
    return "the same pairs" if np.array_equal(one, other) else "different pairs"


@cache
def _hubs_and_loners() -> Graph:
    """Every third node is a hub. Node 80 and the last three are isolated."""
    stream, nodes = np.random.RandomState(0), [node for node in range(157) if node != 80]
    chance = [0.05, 0.7, 0.9]  # by the number of hubs in the pair
    pairs = combinations(nodes, 2)
    edges = [(u, v) for u, v in pairs if stream.rand() < chance[(u % 3 == 1) + (v % 3 == 1)]]
    return from_edges("hubs and loners", 160, edges)


def evenness(answer: Subject) -> str:
    """Each bound on a share is more than eight standard deviations from a uniform draw's."""
    graph = _hubs_and_loners()
    pairs = draw(answer, graph, 4000, 5)
    pairs = np.sort(pairs[:, _kinds(graph, pairs) == "non-edges"], axis=0)
    if np.unique(pairs, axis=1).shape[1] < 600:
        return "few different pairs"
    uses = np.bincount(pairs.flatten(), minlength=160)
    due = 159 - graph.A.sum(dim=1).numpy()

    def excess(nodes: slice) -> float:
        return float(uses[nodes].sum() / uses.sum() / (due[nodes].sum() / due.sum()))

    is_cut_short = pairs[0].max() < 142  # as a sorted list would be; some 50 such pairs are due
    if is_cut_short or not 0.8 < excess(slice(40)) < 1.2:
        return "some stretches of the numbering more than others"
    if not uses[157:].any():
        return "never the isolated nodes at the end" if uses[80] else "never an isolated node"
    if not uses[0] or not uses[-1]:
        return "never the first node, or never the last"
    if not 0.75 < excess(slice(1, 157, 3)) < 1.25:
        return "hubs too often, or too seldom"
    if not 45 < np.diff(pairs, axis=0).mean() < 65:
        return "some stretches of the numbering more than others"
    return "a uniform draw"

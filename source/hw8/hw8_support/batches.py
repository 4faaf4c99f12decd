"""Facts about sampled batches that hold whichever generator drew them.

A fault counts if any of many draws shows it, so that answers with one fault give one outcome.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from gnnkit.compare import as_numbers
from gnnkit.graphs import Graph
from gnnkit.plain import Fault
from gnnkit.result import Failure
from gnnkit.running import Subject
from hw8_support.cases import from_senders
from hw8_support.probes import many_batches

Edges = list[tuple[int, int]]


@dataclass
class Batch:
    nodes: list[int]
    edges: Edges


def _as_batch(result: Any, faults: set[str]) -> Batch:
    if result is None:
        raise Failure("`sample_neighbours` returns None. Is a `return` missing?", "unanswered")
    if not isinstance(result, list) or len(result) != 2:
        raise Failure("Return two tensors: nodes and edges.")
    nodes, edges = map(as_numbers, result)
    if nodes is None or edges is None or nodes.ndim != 1:
        raise Failure("Return nodes, of shape (m,), and then edges, of shape (2, e).")
    if any(array.dtype.kind == "f" and array.size for array in map(np.asarray, result)):
        faults.add("Node numbers are floats, which cannot index a tensor.")
    if edges.ndim != 2 or len(edges) != 2:
        if edges.size and edges.shape[1:] != (2,):
            raise Failure("`edges` must have the shape (2, e).")
        faults.add("`edges` does not have the shape (2, e).")
        edges = edges.reshape(-1, 2).T
    senders, receivers = edges.astype(int).tolist()
    return Batch(nodes.astype(int).tolist(), list(zip(senders, receivers, strict=True)))


def _in_graph(batches: list[Batch], graph: Graph, faults: set[str]) -> list[Edges] | None:
    """Each batch's edges as the graph numbers them. Reads past a slip, to find further faults."""
    real = set(map(tuple, graph.edge_index.T.tolist()))
    if any(u == v for batch in batches for u, v in batch.edges):
        faults.add("There are self-loops, which the graph does not have.")
    given = [[(u, v) for u, v in batch.edges if u != v] for batch in batches]
    names = [dict(enumerate(batch.nodes)) for batch in batches]
    looked_up = [
        [(name.get(u, -1), name.get(v, -1)) for u, v in edges]
        for name, edges in zip(names, given, strict=True)
    ]
    unnumbered = "`edges` has the graph's node numbers, not positions in `nodes`."
    for draws, slips in (looked_up, []), (given, [unnumbered]):
        strays = {edge for edges in draws for edge in edges} - real
        if not strays:
            faults.update(slips)
            return draws
        if {(v, u) for edges in draws for u, v in edges} <= real:
            faults.update([*slips, "Every edge points the wrong way."])
            return [[(v, u) for u, v in edges] for edges in draws]
        if {(v, u) for u, v in strays} <= real:
            faults.update([*slips, "Edges are there in both directions."])
            return [[edge for edge in edges if edge in real] for edges in draws]
    faults.add("nodes[edges] has columns that are not edges of the graph.")
    return None


def _check_nodes(nodes: list[int], seeds: list[int], faults: set[str]) -> None:
    if not set(seeds) <= set(nodes):
        faults.add("A seed is missing from `nodes`.")
    elif set(nodes[: len(seeds)]) != set(seeds):
        faults.add("`nodes` does not begin with the seeds.")
    elif nodes[: len(seeds)] != seeds:
        faults.add("The seeds are not in their given order.")
    if len(set(nodes)) < len(nodes):
        faults.add("A node is listed twice.")


def _check_hops(
    edges: Edges, seeds: list[int], fanouts: list[int], degree: list[int], faults: set[str]
) -> None:
    if len(set(edges)) < len(edges):
        faults.add("An edge is listed twice.")
    heard = defaultdict(set)
    for sender, receiver in edges:
        heard[receiver].add(sender)
    layer = set(seeds)
    earlier: set[int] = set()
    has_spare_edge = False
    for hop, fanout in enumerate(fanouts, start=1):
        surpluses = [len(heard[node]) - min(fanout, degree[node]) for node in layer]
        # Behind a spare edge, a node may seem to have joined a hop earlier than it did.
        if min(surpluses, default=0) < 0 and not has_spare_edge:
            faults.add(f"A node that draws in hop {hop} has too few incoming edges.")
        if max(surpluses, default=0) > 0:
            faults.add(f"A node that draws in hop {hop} has too many incoming edges.")
            has_spare_edge = True
        earlier |= layer
        layer = set().union(*(heard[node] for node in layer)) - earlier
    if any(heard[node] for node in layer):
        faults.add("A node that joins in the last hop has incoming edges.")
    if heard.keys() - earlier - layer:
        faults.add("An edge leads to a node that no hop reaches.")


def _draw(
    answer: Subject, graph: Graph, seeds: list[int], fanouts: list[int], times: int
) -> tuple[list[Edges], list[str]]:
    """The edges of each draw, and a sentence for each fault."""
    faults: set[str] = set()
    results = answer.run(many_batches, times, graph.edge_index, graph.num_nodes, seeds, fanouts)
    batches = [_as_batch(result, faults) for result in results]
    for batch in batches:
        _check_nodes(batch.nodes, seeds, faults)
    draws = _in_graph(batches, graph, faults) or []
    degree = graph.edge_index[1].bincount(minlength=graph.num_nodes).tolist()
    for batch, edges in zip(batches, draws, strict=False):
        _check_hops(edges, seeds, fanouts, degree, faults)
        ends = {node for edge in edges for node in edge}
        if set(batch.nodes) - ends - set(seeds):
            faults.add("`nodes` holds a node that is no seed and is on no drawn edge.")
        if ends - set(batch.nodes) - set(seeds):
            faults.add("A drawn sender is missing from `nodes`.")
    return draws, sorted(faults)


def rules(answer: Subject, graph: Graph, seeds: list[int], fanouts: list[int], times: int) -> Any:
    """Every fault. For a graph on which a fault shows in most draws, or in none."""
    _, faults = _draw(answer, graph, seeds, fanouts, times)
    return {"the batches": Fault(" ".join(faults)) if faults else "right"}


def verdict(answer: Subject, graph: Graph, seeds: list[int], fanouts: list[int], times: int) -> Any:
    """For any graph. Which faults show is then a matter of chance, so they are not compared."""
    _, faults = _draw(answer, graph, seeds, fanouts, times)
    return Fault("A batch breaks the rules.", " ".join(faults)) if faults else "right"


def size(answer: Subject, graph: Graph, seeds: list[int], fanouts: list[int]) -> dict[str, int]:
    """For a case in which every draw has one size."""
    [result] = answer.run(many_batches, 1, graph.edge_index, graph.num_nodes, seeds, fanouts)
    batch = _as_batch(result, set())
    return {"nodes": len(batch.nodes), "edges": len(batch.edges)}


# Nodes 0, 1 and 3 hear the same six senders, of which node 4 has by far the most edges.
_SIX = list(range(4, 10))
_BUSY = {node: [4] for node in range(10, 15)}
HUBS = from_senders("three hubs", 15, {0: _SIX, 1: _SIX, 2: [3], 3: _SIX} | _BUSY)


def evenness(answer: Subject) -> str | Fault:
    """Hubs 0 and 1 draw in hop 1, and hub 3 in hop 2. The limits are six standard deviations."""
    draws, faults = _draw(answer, HUBS, [0, 1, 2], [2, 2], 150)
    hubs = [[frozenset(u for u, v in edges if v == hub) for edges in draws] for hub in (0, 1, 3)]
    if not any(hubs[0]):
        return Fault("No edge into a seed is drawn.", " ".join(faults))
    if any(len(set(hub)) == 1 for hub in hubs if any(hub)):
        return Fault("A node draws the same edges on every call.")
    picks = [pick for hub in hubs for pick in hub]
    if 0 < len({pair for pick in picks for pair in combinations(sorted(pick), 2)}) < 10:
        return Fault("Some pairs of a node's edges are never drawn together.")
    counts = Counter(sender for pick in picks for sender in pick)
    mean = counts.total() / len(_SIX)
    if any(abs(counts[sender] - mean) > 60 for sender in _SIX):
        return Fault("Some of a node's edges are drawn far more often than others.")
    if sum(one == other for one, other in zip(hubs[0], hubs[1], strict=True)) > 0.8 * len(draws):
        return Fault("Two nodes with the same senders draw the same ones.")
    return "uniform and independent draws"

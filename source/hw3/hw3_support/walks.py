"""A small, quick relative of node2vec, so that the lesson has embeddings without a download."""

import random
from collections import Counter

import networkx as nx
import numpy as np

WALKS_PER_NODE, WALK_LENGTH, WINDOW = 10, 20, 4


def walk_vectors(graph: nx.Graph, width: int = 4) -> dict[str, np.ndarray]:
    """Nodes that meet on random walks get similar vectors. For up to a few thousand nodes.

    As in node2vec, the keys are the nodes' names as text, the most visited node first.
    """
    choose, row = random.Random(0).choice, {node: i for i, node in enumerate(graph)}
    meetings = np.zeros((len(graph), len(graph)))
    visits: Counter[object] = Counter()
    for start in list(graph) * WALKS_PER_NODE:
        walk = [start]
        while len(walk) < WALK_LENGTH:
            walk.append(choose(list(graph[walk[-1]]) or walk[-1:]))
        visits.update(walk)
        rows = [row[node] for node in walk]
        for gap in range(1, WINDOW + 1):
            np.add.at(meetings, (rows[:-gap], rows[gap:]), 1)
    meetings += meetings.T
    by_chance = np.outer(meetings.sum(0), meetings.sum(0)) / meetings.sum()
    directions, strengths, _ = np.linalg.svd(np.log(np.maximum(meetings / by_chance, 1)))
    vectors = (directions[:, :width] * np.sqrt(strengths[:width])).astype(np.float32)
    return {str(node): vectors[row[node]] for node, _ in visits.most_common()}

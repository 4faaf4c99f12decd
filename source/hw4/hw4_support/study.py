"""What a GCN gains over an MLP, graph by graph."""

import hashlib
import json
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from scipy import sparse
from sklearn.decomposition import TruncatedSVD
from sklearn.dummy import DummyClassifier
from sklearn.preprocessing import scale
from torch import Tensor
from torch_geometric.nn import GCN, MLP
from torch_geometric.utils import to_scipy_sparse_matrix, to_torch_csr_tensor
from tqdm.auto import tqdm

from hw4_support import downloads
from hw4_support.fitting import fit
from hw4_support.network import DataError, Network, cora
from hw4_support.quick import QuickGCN, prepared

SIX_GRAPHS = ("Cora", *downloads.SOURCES)
HIDDEN = 64
DROPOUT = 0.5
MAX_FEATURES = 128  # dense and unreduced, the widest of these graphs would take gigabytes
MIN_LABELS = 8


@dataclass(frozen=True, eq=False)
class Outcome:
    network: Network
    majority: np.ndarray  # test accuracy, one per seed
    mlp: np.ndarray
    gcn: np.ndarray

    @property
    def gain(self) -> np.ndarray:
        return self.gcn - self.mlp


def run(
    graphs: Iterable[str | Network] = SIX_GRAPHS,
    *,
    seeds: int = 3,
    epochs: int = 100,
    download: bool = True,
    cache: bool = True,
    progress: bool = True,
) -> list[Outcome]:
    """Compares the models on each graph: a name from SIX_GRAPHS, or a Network.

    A graph that cannot be had is reported and skipped. Each fit is cached as it ends, under a
    digest of its data and settings, so a study that was interrupted goes on where it stopped.
    """
    if seeds < 1 or epochs < 1:
        raise ValueError("seeds and epochs must be at least 1.")
    chosen = [graphs] if isinstance(graphs, str | Network) else list(graphs)
    if unknown := [each for each in chosen if isinstance(each, str) and each not in SIX_GRAPHS]:
        raise ValueError(f"No graph is called {unknown[0]!r}. There are: {', '.join(SIX_GRAPHS)}.")
    folder, outcomes = downloads.cache_folder(), []
    scores = _Scores(folder / "scores" if cache else None)
    with tqdm(total=len(chosen) * seeds, unit="seed", disable=not progress) as bar:
        for done, graph in enumerate(chosen, start=1):
            name = graph if isinstance(graph, str) else graph.name
            bar.set_description(name)
            try:
                if isinstance(graph, str):
                    graph = cora() if name == "Cora" else downloads.load(name, folder, download)
                outcomes.append(_compare(graph, seeds, epochs, scores, bar.update))
            except DataError as cause:
                bar.write(f"{name} was skipped: {cause}")
                bar.update(done * seeds - bar.n)
    return outcomes


class _Scores:
    """Remembers results for one run and, given a folder, between runs."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._known: dict[str, float] = {}
        self._inputs: dict[str, Tensor] = {}

    def inputs(self, features: sparse.csr_matrix) -> Tensor:
        key = _digest(features)
        if key not in self._inputs:
            self._inputs = {key: standardised(features)}
        return self._inputs[key]

    def get(self, key: str, measure: Callable[[], float]) -> float:
        if key not in self._known:
            self._known[key] = self._stored(key, measure)
        return self._known[key]

    def _stored(self, key: str, measure: Callable[[], float]) -> float:
        if self._folder is None:
            return measure()
        file = self._folder / f"{key}.json"
        try:
            return float(json.loads(file.read_bytes())["accuracy"])
        except (OSError, ValueError, LookupError, TypeError):
            pass  # not measured yet, or cut off in writing
        accuracy = measure()
        self._folder.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps({"accuracy": accuracy}))
        return accuracy


def _digest(*parts: Any) -> str:
    digest = hashlib.sha256()
    for part in parts:
        if sparse.issparse(part):
            part = _digest(part.shape, part.indptr, part.indices, part.data)
        is_array = isinstance(part, Tensor | np.ndarray)
        digest.update(np.asarray(part).tobytes() if is_array else repr(part).encode())
    return digest.hexdigest()[:32]


def standardised(features: sparse.csr_matrix) -> Tensor:
    """At most MAX_FEATURES columns, each of mean 0 and variance 1."""
    if features.shape[1] > MAX_FEATURES:
        reduced = TruncatedSVD(MAX_FEATURES, random_state=0).fit_transform(features)
        # Beyond the matrix's rank there is only rounding noise, which scaling would blow up.
        size = np.abs(reduced).max(axis=0)
        reduced = reduced[:, size > 1e-4 * size.max()]
    else:
        reduced = features.toarray()
    return torch.from_numpy(scale(reduced.astype(np.float64))).float()


def deal(y: Tensor, seed: int) -> list[Tensor]:
    """Deals the labels like cards, 50/25/25: three copies of y, with -1 for the others' nodes."""
    labelled = np.flatnonzero(y.numpy() != -1)
    hand = np.full(len(y), -1)
    hand[labelled] = np.random.RandomState(seed).permutation(np.resize([0, 1, 0, 2], len(labelled)))
    return [y.where(torch.from_numpy(hand == player), -1) for player in range(3)]


def _compare(
    network: Network, seeds: int, epochs: int, scores: _Scores, advance: Callable[[], object]
) -> Outcome:
    labels = network.y[network.y != -1]
    if len(labels) < MIN_LABELS or len(labels.unique()) < 2:
        raise DataError(f"it needs at least {MIN_LABELS} labelled nodes, in two classes or more.")
    features = network.features
    if features is None:  # all that is known of a node is who its neighbours are
        features = to_scipy_sparse_matrix(network.edge_index, num_nodes=len(network.y)).tocsr()

    def accuracy(edges: Tensor | None, seed: int) -> float:
        key = _digest(features, edges, network.y, seed, epochs, HIDDEN, DROPOUT, MAX_FEATURES)
        return scores.get(
            key, lambda: _accuracy(scores.inputs(features), edges, network.y, seed, epochs)
        )

    rows = []
    for seed in range(seeds):
        majority = _majority(network.y, seed)
        # Without features and without the graph, there is no better guess than the majority.
        mlp = majority if network.features is None else accuracy(None, seed)
        rows.append((majority, mlp, accuracy(network.edge_index, seed)))
        advance()
    return Outcome(network, *np.array(rows).T)


def _majority(y: Tensor, seed: int) -> float:
    taught, _, tested = (part[part != -1].numpy() for part in deal(y, seed))
    return float(DummyClassifier().fit(taught, taught).score(tested, tested))


def _accuracy(x: Tensor, edge_index: Tensor | None, y: Tensor, seed: int, epochs: int) -> float:
    taught, checked, tested = deal(y, seed)
    width, classes = x.shape[1], int(y.max()) + 1
    inputs: tuple[Tensor, ...]
    with torch.random.fork_rng(devices=[]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sparse (CSR|invariant)")
        torch.manual_seed(seed)
        if edge_index is None:
            model, inputs = MLP([width, HIDDEN, classes], dropout=DROPOUT, norm=None), (x,)
        else:
            # As a sparse matrix, a graph of a million edges needs no row of messages per edge.
            adjacency = to_torch_csr_tensor(edge_index, size=len(y))
            gcn = GCN(width, HIDDEN, 2, classes, dropout=DROPOUT)
            model, inputs = QuickGCN(gcn, len(y), epochs), prepared(x, adjacency)
        guesses = fit(model, inputs, taught, checked, epochs)(*inputs).argmax(dim=1)
    return float(guesses.eq(tested).sum() / tested.ne(-1).sum())


def table(outcomes: Sequence[Outcome], homophily: Sequence[float]) -> str:
    """Means over seeds. `homophily` has one adjusted homophily per outcome."""
    width = max((len(each.network.name) for each in outcomes), default=5)
    lines = [f"{'graph':<{width}}  adjusted  majority    MLP    GCN    gain (sd)"]
    for each, adjusted in zip(outcomes, homophily, strict=True):
        remark = "  no features" if each.network.features is None else ""
        lines.append(
            f"{each.network.name:<{width}}  {adjusted:8.3f}  {each.majority.mean():8.3f}  "
            f"{each.mlp.mean():.3f}  {each.gcn.mean():.3f}  {each.gain.mean():+.3f} "
            f"({each.gain.std():.3f}){remark}"
        )
    return "\n".join(lines)

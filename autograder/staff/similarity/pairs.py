"""Scores pairs of students by what they share that the class does not."""

import statistics
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from autograder.staff.similarity.code import Entry

COMMON_SHARE = 1 / 3  # of the class: a shape that more have is no evidence
RARE_SHARE = 1 / 20  # nor is a mistake that more make
MOST_HOLDERS = 200  # of either, in any class; this keeps the products' cost linear
SMALL_CLASS = 30  # a smaller one says too little about what is rare, and is weighed as this
MISTAKE_WEIGHT = 3
LEAST_SCORE = 10
TIMES_USUAL = (
    1.5  # a listed pair scores this many times what a student's closest match usually does
)
MOST_PARTNERS = 10  # that are kept for each student
_ROWS_AT_ONCE = 256


@dataclass
class Match:
    """What a pair shares in one exercise."""

    exercise: str
    score: float
    likeness: float  # the share of their uncommon code that both have
    mistakes: list[str]


@dataclass
class Pair:
    first: Entry
    second: Entry
    score: float
    matches: list[Match]  # the strongest first


class ExerciseTable:
    """Who has which uncommon shape, and which rare mistake, in one exercise."""

    def __init__(self, id: str, entries: list[Entry]) -> None:
        self.id, self._code = id, [each.code[id] for each in entries]
        size = len(entries)
        # In the smallest classes, a few who copy are most of the class.
        most_holders = min(max(size * COMMON_SHARE, min(size - 1, 4), 2), MOST_HOLDERS)
        self._shapes, self._has, weights = _holders(
            [each.shapes for each in self._code], size, most_holders
        )
        self._weighted = self._has.multiply(weights).tocsr()
        self._totals = self._has @ weights
        self._holders = self._has.T.tocsr()

        most_makers = min(max(size * RARE_SHARE, 2), MOST_HOLDERS)
        mistakes = [np.array(list(each.mistakes), str) for each in self._code]
        rare, self._made, weights = _holders(mistakes, size, most_makers)
        self._rare_mistakes = set(rare)
        self._makers = self._made.multiply(MISTAKE_WEIGHT * weights).T.tocsr()

    def uncommon(self, shapes: np.ndarray) -> np.ndarray:
        return np.intersect1d(shapes, self._shapes)

    def scores(self, rows: slice) -> sparse.csr_array:
        """Of these students, against everyone."""
        shared = (self._weighted[rows] @ self._holders).tocoo()
        likeness = self._likeness(shared.data, shared.row + rows.start, shared.col)
        shared.data = _score(shared.data, likeness)
        return shared.tocsr() + self._made[rows] @ self._makers

    def matches(self, firsts: np.ndarray, seconds: np.ndarray) -> list[Match]:
        shared = self._weighted[firsts].multiply(self._has[seconds]).sum(axis=1)
        likeness = self._likeness(shared, firsts, seconds)
        by_mistakes = self._made[firsts].multiply(self._makers.T.tocsr()[seconds]).sum(axis=1)
        scores = _score(shared, likeness) + by_mistakes
        return [
            Match(self.id, float(score), float(alike), self._shared_mistakes(first, second))
            for first, second, score, alike in zip(firsts, seconds, scores, likeness, strict=True)
        ]

    def _likeness(self, shared: np.ndarray, firsts: np.ndarray, seconds: np.ndarray) -> np.ndarray:
        return shared / np.sqrt(self._totals[firsts] * self._totals[seconds]).clip(min=1e-9)

    def _shared_mistakes(self, first: int, second: int) -> list[str]:
        ours, theirs = self._code[first].mistakes, self._code[second].mistakes
        return [name for id, name in ours.items() if id in theirs and id in self._rare_mistakes]


def _score(shared: np.ndarray, likeness: np.ndarray) -> np.ndarray:
    """The root, since one idiom makes many shapes. The cube, since honest work is half alike."""
    return np.sqrt(shared) * likeness**3


def _holders(
    held: list[np.ndarray], class_size: int, most_holders: float
) -> tuple[np.ndarray, sparse.csr_array, np.ndarray]:
    """The things that few hold, a row of them for each student, and each thing's rarity."""
    things, columns, counts = np.unique(
        np.concatenate(held), return_inverse=True, return_counts=True
    )
    starts = np.cumsum([0, *map(len, held)])
    has = sparse.csr_array((np.ones(len(columns)), columns, starts), (len(held), len(things)))
    few = np.flatnonzero(counts <= most_holders)
    half = max(class_size, SMALL_CLASS) / 2  # what half of the class has would weigh nothing
    return things[few], has[:, few], np.log(half / counts[few])


def find_pairs(entries: list[Entry], tables: list[ExerciseTable]) -> list[Pair]:
    """Those that stand out, most alike first."""
    scores: dict[tuple[int, int], float] = {}
    closest = []
    for start in range(0, len(entries), _ROWS_AT_ONCE):
        rows = slice(start, min(start + _ROWS_AT_ONCE, len(entries)))
        block = sum((each.scores(rows) for each in tables[1:]), tables[0].scores(rows))
        for row in range(rows.start, rows.stop):
            span = slice(*block.indptr[row - start : row - start + 2])
            partners = _closest(entries, row, block.indices[span], block.data[span])
            scores |= {(min(row, other), max(row, other)): s for other, s in partners.items()}
            closest += list(partners.values())[:1]
    usual = statistics.median(closest) if len(closest) >= SMALL_CLASS else 0
    least = max(LEAST_SCORE, TIMES_USUAL * usual)
    listed = sorted((p for p in scores if scores[p] >= least), key=lambda p: (-scores[p], p))
    if not listed:
        return []
    firsts, seconds = np.array(listed).T
    matches = zip(*(each.matches(firsts, seconds) for each in tables), strict=True)
    return [
        Pair(entries[first], entries[second], scores[first, second], _telling(found))
        for (first, second), found in zip(listed, matches, strict=True)
    ]


def _closest(
    entries: list[Entry], row: int, others: np.ndarray, scores: np.ndarray
) -> dict[int, float]:
    group, partners = entries[row].group, {}
    for place in np.lexsort((others, -scores.round(2))):
        other = int(others[place])
        is_teammate = bool(group) and entries[other].group == group
        if other != row and not is_teammate:
            partners[other] = round(float(scores[place]), 2)
        if len(partners) == MOST_PARTNERS:
            break
    return partners


def _telling(matches: tuple[Match, ...]) -> list[Match]:
    return sorted((each for each in matches if each.score >= 1), key=lambda each: -each.score)

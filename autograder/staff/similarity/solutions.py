"""Finds work that is alike with a solution: a public one, or the course's own.

Here the class is no yardstick, since a solution that half of the class pasted is still pasted.
"""

from dataclasses import dataclass

import numpy as np

from autograder.course.bundled import bundled_course
from autograder.course.parameters import read_source
from autograder.course.settings import Assignment
from autograder.staff.similarity.code import Code, CodeReader, Entry
from gnnkit.answers.files import Files

MARK = "BEGIN SOLUTION"  # which no handout has
LEAST_LIKENESS = 0.85  # the share of a solution's shapes that an answer has
LEAST_SHAPES = 75  # in all such answers together: one short answer can match by chance


@dataclass
class SolutionMatch:
    exercise: str
    source: str  # which solution it is
    solution: Code
    likeness: float
    has_mark: bool


@dataclass
class LikeSolutions:
    entry: Entry
    matches: list[SolutionMatch]

    @property
    def has_mark(self) -> bool:
        return any(each.has_mark for each in self.matches)

    @property
    def shapes(self) -> float:
        return sum(each.likeness * len(each.solution.shapes) for each in self.matches)


def find_like_solutions(
    assignment: Assignment, reader: CodeReader, entries: list[Entry]
) -> list[LikeSolutions]:
    """The plainest cases first."""
    solutions = _read_solutions(assignment, reader)
    found = []
    for entry in entries:
        best = [_best_match(id, code, solutions) for id, code in entry.code.items()]
        matches = [each for each in best if each.has_mark or each.likeness >= LEAST_LIKENESS]
        work = LikeSolutions(entry, matches)
        if work.has_mark or work.shapes >= LEAST_SHAPES:
            found.append(work)
    return sorted(found, key=lambda each: (not each.has_mark, -each.shapes))


def _read_solutions(assignment: Assignment, reader: CodeReader) -> dict[str, dict[str, Code]]:
    names = [f"{each.id}.py" for each in assignment.exercises]
    bundled = bundled_course() / "solutions" / assignment.name
    # As it lies on disk, a solution shows the public values.
    public = {name: (bundled / name).read_bytes() for name in names if (bundled / name).exists()}
    own = {name: read_source(assignment, assignment.solutions / name).encode() for name in names}
    return {
        "the public solution": reader.read(Files(public)),
        "the course's solution": reader.read(Files(own)),
    }


def _best_match(id: str, code: Code, solutions: dict[str, dict[str, Code]]) -> SolutionMatch:
    # The first test spares most submissions the second, which parses.
    has_mark = any(MARK in step.text for step in code.steps) and MARK in code.as_written
    matches = [
        SolutionMatch(id, source, each[id], _share_of(each[id], code), has_mark)
        for source, each in solutions.items()
    ]
    return max(matches, key=lambda each: (each.likeness, bool(each.solution.steps)))


def _share_of(solution: Code, code: Code) -> float:
    shared = np.intersect1d(solution.shapes, code.shapes, assume_unique=True)
    return len(shared) / max(len(solution.shapes), 1)

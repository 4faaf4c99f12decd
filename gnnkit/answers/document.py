"""Picks out of a notebook or a script the statements that one answer needs."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass, replace

from gnnkit.answers.cells import Block, Cell, Statement, read_block

_MAIN_GUARD = re.compile(r"""__name__ *== *["']__main__["']""")


@dataclass(frozen=True)
class Step:
    """One statement to run."""

    origin: str  # the file or cell, as messages name it
    text: str  # all of that file or cell
    index: int | None
    binds: frozenset[str]
    optional: bool  # if it fails, that matters only once a name that it binds is missed

    @property
    def meaning(self) -> str:
        if self.index is None:
            return self.text
        return read_block(self.text).statements[self.index].meaning or self.text


class Document:
    def __init__(
        self, name: str, blocks: Iterable[tuple[str, Block]], answer_names: Set[str] = frozenset()
    ) -> None:
        self.name = name
        self.statements: list[Statement] = []
        self._homes: list[tuple[str, Block, range]] = []
        self._writers: dict[str, list[int]] = defaultdict(list)
        self._answer_names = answer_names
        imported: set[str] = set()
        effects: dict[str, frozenset[str]] = {}  # of calling each of the student's helpers
        for origin, block in blocks:
            span = range(len(self.statements), len(self.statements) + len(block.statements))
            for position, statement in zip(span, block.statements, strict=True):
                calls = statement.uses & effects.keys()
                caused = frozenset[str]().union(*(effects[each] for each in calls))
                if statement.is_definition:
                    helpers = statement.binds - answer_names
                    effects |= dict.fromkeys(helpers, statement.effects | caused)
                if caused and (not statement.is_definition or statement.meaning.startswith("@")):
                    statement = replace(statement, changes=statement.changes | caused)
                self.statements.append(statement)
                self._homes.append((origin, block, span))
                imported |= statement.binds if statement.is_import else set()
                # `plt.show()` does not change `plt`.
                for written in statement.binds | (statement.changes - imported):
                    self._writers[written].append(position)

    @classmethod
    def from_cells(cls, name: str, cells: list[Cell], answer_names: set[str]) -> "Document":
        blocks: list[tuple[str, Block]] = []
        for number, cell in enumerate(cells, start=1):
            if cell.kind != "code":
                continue
            block = read_block(_MAIN_GUARD.sub("__name__", cell.text))  # it is true in a cell
            if blocks and (whole := _rejoined(blocks[-1][1], cell.text, answer_names)):
                blocks[-1] = blocks[-1][0], whole
            elif block.statements:
                blocks.append((f"{name}, cell {number}", block))
        return cls(name, blocks, answer_names)

    def definition(self, name: str) -> int | None:
        """Where `name` is last answered. One that parses beats one that does not, as in Jupyter."""
        answered = [
            position
            for position in self._writers.get(name, [])
            if name in (statement := self.statements[position]).binds
            and not (statement.is_blank or statement.is_discarding)
        ]

        def rank(position: int) -> tuple[bool, bool, int]:
            statement = self.statements[position]
            return not statement.is_import, statement.index is not None, position

        return max(answered, key=rank, default=None)

    def whole(self, names: list[str]) -> list[Step]:
        """The steps of a module: all but the imports that nothing uses."""
        used = {"*", "annotations", *names}.union(*(each.uses for each in self.statements))
        return [
            self._step(position, optional=each.is_import and each.binds.isdisjoint(names))
            for position, each in enumerate(self.statements)
            if not each.is_import or each.binds & used
        ]

    def extract(self, exercise: str, names: list[str], to_the_end: bool) -> list[Step]:
        """The steps that define `names`, after those that they depend on.

        Helpers are taken as they stand at the exercise's check, or `to_the_end` of the document.
        """
        own = [position for name in names if (position := self.definition(name)) is not None]
        end = len(self.statements)
        checks = self._starting_with(f"check({exercise!r})")
        horizon = min((p for p in checks if p > max(own)), default=self._homes[max(own)][2].stop)
        pending = [*own, *self._writers.get("*", []), *self._writers.get("annotations", [])]
        if to_the_end:
            horizon, pending = end, pending + self._starting_with("torch.set_default_dtype(")
        for name in names:  # such as a method that a later cell attaches to the class
            pending += [p for p in self._writers.get(name, []) if self._amends(p, name, min(own))]
        needed: set[int] = set()
        while pending:
            position = pending.pop()
            if position in needed:
                continue
            needed.add(position)
            statement = self.statements[position]
            for name in statement.uses | statement.changes:
                is_elsewhere = name in self._answer_names and name not in statement.binds
                if is_elsewhere and (answer := self.definition(name)) is not None:
                    pending.append(answer)
                else:
                    # A definition uses names when it is called, but its bases and defaults at once.
                    is_needed_now = name in statement.uses_at_once | statement.changes
                    earlier = self._providers(name, position) if is_needed_now else []
                    if statement.is_definition:
                        earlier += self._providers(name, max(horizon, position))
                    is_deferred = statement.is_definition or "lambda" in statement.meaning
                    pending += earlier or (self._providers(name, end) if is_deferred else [])
        # What precedes a definition in its own cell ran before it in the student's kernel too.
        lead_in = {p for position in own for p in range(self._homes[position][2].start, position)}
        needed |= {p for p in lead_in if not self._is_inert(p)}
        return [self._step(position, optional=position not in own) for position in sorted(needed)]

    def _starting_with(self, code: str) -> list[int]:
        return [p for p, each in enumerate(self.statements) if each.meaning.startswith(code)]

    def _is_inert(self, position: int) -> bool:
        statement = self.statements[position]
        return statement.is_import or statement.is_definition or statement.is_blank

    def _amends(self, position: int, name: str, defined_at: int) -> bool:
        return position > defined_at and name not in self.statements[position].binds

    def _providers(self, name: str, before: int) -> list[int]:
        """The statement that last set or changed `name`, with any that may not have run."""
        writers = self._writers.get(name, [])
        found = []
        for place in reversed(range(bisect_left(writers, before))):
            found.append(writers[place])
            statement = self.statements[writers[place]]
            if statement.index is not None and not statement.is_import:
                break  # if it only changes the name, it asks for its own provider in turn
            if statement.is_import and name not in statement.changes:
                break
        return found

    def _step(self, position: int, optional: bool) -> Step:
        origin, block, _ = self._homes[position]
        statement = self.statements[position]
        return Step(origin, block.text, statement.index, statement.binds, optional)


def _rejoined(first: Block, rest: str, answer_names: set[str]) -> Block | None:
    """One block again, if a cell was split in the middle of a definition."""
    if not rest.lstrip("\n").startswith((" ", "\t")) or len(first.text) > 20_000:
        return None
    if not first.is_broken and not first.statements[-1].is_definition:
        return None
    if any(each.binds & answer_names for each in read_block(rest).statements):
        return None
    whole = read_block(f"{first.text}\n{rest}")
    return None if whole.is_broken else whole

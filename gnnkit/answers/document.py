"""A notebook or a script as statements, and the two ways to run it for an exercise.

The slice is the answer's definition with what it depends on. It is quick, and may miss something.
The whole is all that the student wrote, in order.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Set
from functools import cached_property

from gnnkit.answers.answer import Role, Step
from gnnkit.answers.cells import Cell
from gnnkit.answers.given import Given
from gnnkit.answers.statements import Block, Statement, read_block

# Without their imports, statements that call `check`, `ready` or `sliders` fail and are skipped.
_LESSON_TOOLS = re.compile(r"\bgnnkit\b.*\b(notebook|sliders)\b")


class Document:
    """`answer_names` are those of all exercises. A position is an index into `statements`."""

    def __init__(
        self, name: str, blocks: Iterable[tuple[str, Block]], answer_names: Set[str], given: Given
    ) -> None:
        self.name, self._answer_names, self._given = name, answer_names, given
        self.statements: list[Statement] = []
        self._homes: list[tuple[str, Block, range]] = []
        self._writers: dict[str, list[int]] = defaultdict(list)
        imported: set[str] = set()
        for origin, block in blocks:
            marked = map(given.with_stub_marked, block.statements)
            kept = [each for each in marked if not _imports_a_lesson_tool(each)]
            span = range(len(self.statements), len(self.statements) + len(kept))
            for position, statement in zip(span, kept, strict=True):
                self.statements.append(statement)
                self._homes.append((origin, block, span))
                if statement.is_import:
                    imported |= statement.binds
                # `plt.show()` does not change `plt`.
                for written in statement.binds | (statement.changes - imported):
                    self._writers[written].append(position)

    def binds(self, name: str) -> bool:
        return name in self._writers

    def definition(self, name: str, before: int | None = None) -> int | None:
        """Where `name` is last answered. One that parses beats one that does not, as in Jupyter."""
        answered = [
            position
            for position in self._writers.get(name, [])
            if name in (statement := self.statements[position]).binds
            and not (statement.is_blank or statement.is_discarding)
            and (before is None or position < before)
        ]

        def rank(position: int) -> tuple[bool, bool, int]:
            statement = self.statements[position]
            return not statement.is_import, statement.index is not None, position

        return max(answered, key=rank, default=None)

    def slice(self, exercise: str, names: list[str], with_lead_in: bool) -> list[Step]:
        """The answer as its check cell saw it. Empty if none of `names` is answered."""
        own, horizon = self._own(exercise, names)
        if not own:
            return []
        wanted = [*own, *self._writers.get("*", [])]
        for name in names:  # such as a method that a later cell attaches to the class
            later = [position for position in self._writers.get(name, []) if position > min(own)]
            wanted += [each for each in later if name not in self.statements[each].binds]
        if with_lead_in:
            wanted += self._lead_in(own)
        needed = self._with_dependencies(wanted, horizon)
        return [self._step(p, "answer" if p in own else "support") for p in sorted(needed)]

    def whole(self, exercise: str, names: list[str], with_lead_in: bool) -> list[Step]:
        own, _ = self._own(exercise, names)
        # An answer that hangs or exits in its own cell or module is not excused for it.
        lead_in = self._lead_in(own) if with_lead_in else set()
        positions = sorted(self._all_written | lead_in)
        return [self._step(p, "support" if p in lead_in else "extra") for p in positions]

    @cached_property
    def written(self) -> list[Statement]:
        return [each for each in self.statements if self._given.is_own(each)]

    @cached_property
    def _all_written(self) -> set[int]:
        """The student's statements, with those of the lesson that they depend on."""
        written = set(self.written)
        wanted = [
            position
            for position, each in enumerate(self.statements)
            if each in written or (each.is_blank and not each.binds & self._answer_names)
        ]
        return self._with_dependencies(wanted, len(self.statements))

    def _own(self, exercise: str, names: list[str]) -> tuple[list[int], int]:
        """The definitions of `names`, and the position at which they were checked."""
        call = f"check({exercise!r}"
        checks = [p for p, each in enumerate(self.statements) if each.meaning.startswith(call)]
        last = [p for name in names if (p := self.definition(name)) is not None]
        if checks:
            checked = [p for name in names if (p := self.definition(name, checks[-1])) is not None]
            if len(checked) == len(last):
                return checked, checks[-1]
        return last, self._homes[max(last)][2].stop if last else 0

    def _lead_in(self, own: list[int]) -> set[int]:
        """What precedes a definition in its own cell ran before it for the student too."""
        before = {p for position in own for p in range(self._homes[position][2].start, position)}
        return {p for p in before if not _is_inert(self.statements[p])}

    def _with_dependencies(self, wanted: list[int], horizon: int) -> set[int]:
        """What a function uses when it is called is taken as it stands at `horizon`."""
        needed: set[int] = set()
        pending = list(wanted)
        while pending:
            position = pending.pop()
            if position not in needed:
                needed.add(position)
                statement = self.statements[position]
                for name in statement.uses | statement.changes:
                    pending += self._sources(name, position, horizon)
        return needed

    def _sources(self, name: str, position: int, horizon: int) -> list[int]:
        """Where the statement at `position` gets `name` from."""
        statement = self.statements[position]
        if name in self._answer_names and name not in statement.binds:  # another exercise's
            for answer in (self.definition(name, max(horizon, position)), self.definition(name)):
                if answer is not None:
                    return [answer]
        # A definition uses names when it is called, but its bases and defaults at once.
        is_needed_now = name in statement.uses_at_once or name in statement.changes
        sources = self._providers(name, position) if is_needed_now else []
        if statement.is_definition:
            sources += self._providers(name, max(horizon, position))
        is_deferred = statement.is_definition or "lambda" in statement.meaning
        if is_deferred and not sources:
            return self._providers(name, len(self.statements))
        return sources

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

    def _step(self, position: int, role: Role) -> Step:
        origin, block, _ = self._homes[position]
        return Step(origin, block.text, self.statements[position], role)


def _imports_a_lesson_tool(statement: Statement) -> bool:
    return statement.is_import and _LESSON_TOOLS.search(statement.meaning) is not None


def _is_inert(statement: Statement) -> bool:
    return statement.is_import or statement.is_definition or statement.is_blank


def blocks_of(name: str, cells: list[Cell], answer_names: Set[str]) -> list[tuple[str, Block]]:
    """A notebook's code, each cell with the name that messages give it."""
    blocks: list[tuple[str, Block]] = []
    for cell in cells:
        if cell.kind != "code":
            continue
        if blocks and (whole := _rejoined(blocks[-1][1], cell.text, answer_names)):
            blocks[-1] = blocks[-1][0], whole
        elif (block := read_block(cell.text)).statements:
            blocks.append((f"{name}, cell {cell.number}", block))
    return blocks


def _rejoined(first: Block, rest: str, answer_names: Set[str]) -> Block | None:
    """One block again, if a cell was split in the middle of a definition."""
    if not rest.lstrip("\n").startswith((" ", "\t")) or len(first.text) > 20_000:
        return None
    if not first.is_broken and not first.statements[-1].is_definition:
        return None
    if read_block(rest).binds & answer_names:
        return None
    whole = read_block(f"{first.text}\n{rest}")
    return None if whole.is_broken else whole

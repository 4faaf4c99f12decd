"""What the course itself wrote, in any version of a handout, as opposed to what a student did."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from gnnkit.answers import jupyter, marimo
from gnnkit.answers.cells import Cell, checksum, read_text
from gnnkit.answers.statements import Statement, read_block

FILE = "tests/given.txt"  # one checksum to a line; every build adds to it


@dataclass(frozen=True)
class Given:
    checksums: frozenset[int] = frozenset()

    def has_line(self, line: str) -> bool:
        """Whatever its punctuation, which exports change."""
        return not _letters(line) or checksum(_letters(line)) in self.checksums

    def has_text(self, text: str) -> bool:
        return all(map(self.has_line, text.split("\n")))

    def is_own(self, statement: Statement) -> bool:
        """Whether the student wrote it."""
        return not statement.is_blank and _code_checksum(statement.meaning) not in self.checksums

    def with_stub_marked(self, statement: Statement) -> Statement:
        """An untouched stub is blank even if it comes with code, such as a finished `__init__`."""
        is_unfinished = statement.is_definition and "raise NotImplementedError" in statement.meaning
        if is_unfinished and not self.is_own(statement):
            return replace(statement, is_blank=True)
        return statement

    def including_whole(self, texts: Iterable[str]) -> "Given":
        """With each of these as if it were one line."""
        return Given(self.checksums | {checksum(_letters(text)) for text in texts})

    def including(self, files: Iterable[tuple[str, bytes]]) -> "Given":
        """With the lines and the statements of a handout's top files."""
        checksums = set(self.checksums)
        for cell in (cell for name, content in files for cell in _cells(name, content)):
            checksums |= {checksum(_letters(line)) for line in cell.text.split("\n")}
            if cell.kind == "code":
                checksums |= {_code_checksum(s.meaning) for s in read_block(cell.text).statements}
        return Given(frozenset(checksums))

    def encode(self) -> bytes:
        return "".join(f"{each:08x}\n" for each in sorted(self.checksums)).encode()


def read_given(handout: Path) -> Given:
    if (handout / FILE).exists():
        return Given(frozenset(int(each, 16) for each in (handout / FILE).read_bytes().split()))
    # A handout of manifest format 1 has no such file.
    tops = [file for file in sorted(handout.glob("[!.]*.*")) if file.is_file()]
    return Given().including((file.name, file.read_bytes()) for file in tops)


def _cells(name: str, content: bytes) -> list[Cell]:
    text = read_text(content)
    if name.endswith(".ipynb"):
        return jupyter.read_cells(content)
    if marimo.is_notebook(text):
        return marimo.read_cells(text)
    return [Cell("code" if name.endswith(".py") else "raw", text)]


def _letters(line: str) -> str:
    return re.sub(r"[\W_]", "", line)


def _code_checksum(statement: str) -> int:
    """Without what `ast.unparse` writes differently in different versions of Python."""
    return checksum("code:" + re.sub(r"['\"()\\]", "", statement))

"""What students do in notebooks, turned into plain cells and files."""

import ast
import posixpath
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from gnnkit.answers.cells import Cell, read_block, read_cells, read_text

MAX_PIECES = 200

_RUN = re.compile(r"^%run +(?:-i +)?[\"']?([^\"'\n]+?)[\"']? *$", re.MULTILINE)
_WRITEFILE = re.compile(r"\s*%%(?:writefile|file) +(\w+\.py) *\n")
_PIECE = re.compile(r"^(?:@.*\n){0,9}(?:def |class |# %%|# In\[)", re.MULTILINE)
_QUOTED_CELL = re.compile(r"(?m)^get_ipython\(\).run_cell_magic\(.(?:time|capture)., *..,(.*)\)$")
_COMMENTED_CELL = re.compile(r"(?m)^# Commented out IPython.*\n# %%(?:time|capture).*\n(?:#.*\n?)*")


def is_from_a_notebook(script: str) -> bool:
    return any(sign in script for sign in ("get_ipython()", "google.colab", "gnnkit.notebook"))


def with_timed_cells(script: str) -> str:
    """nbconvert exports a `%%time` cell as a string, and Colab as a comment."""

    def unquoted(call: re.Match[str]) -> str:
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return str(ast.literal_eval(call[1].strip()))
        return call[0]

    def uncommented(cell: re.Match[str]) -> str:
        return "\n\n" + re.sub(r"(?m)^# ?", "", cell[0].split("\n", 2)[2])

    return _COMMENTED_CELL.sub(uncommented, _QUOTED_CELL.sub(unquoted, script))


def split(script: str) -> list[Cell]:
    """As cells, so that a syntax error costs only its own definition. Line numbers are kept."""
    starts = [0, *(each.start() for each in _PIECE.finditer(script))][:MAX_PIECES]
    return [
        Cell("code", "\n" * script.count("\n", 0, start) + script[start:stop], "")
        for start, stop in zip(starts, [*starts[1:], len(script)], strict=True)
    ]


def with_runs_pasted(cells: list[Cell], files: Mapping[str, bytes], folder: str) -> list[Cell]:
    """The code of a file takes the place of the first `%run` of it."""
    unused = dict(files)

    def code_of(run: re.Match[str]) -> str:
        name = posixpath.normpath(folder + run[1])
        if name.endswith(".ipynb") and name in unused:
            with suppress(ValueError):
                theirs = read_cells(unused.pop(name))
                blocks = [read_block(cell.text) for cell in theirs if cell.kind == "code"]
                return "\n".join(block.text for block in blocks if not block.is_broken)
        return read_text(unused.pop(name, b"") or unused.pop(f"{name}.py", b""))

    return [replace(cell, text=_RUN.sub(code_of, cell.text)) for cell in cells]


def written_files(cells: list[Cell], folder: str) -> dict[str, bytes]:
    """The modules that `%%writefile` makes."""
    magics = [(_WRITEFILE.match(cell.text), cell.text) for cell in cells if cell.kind == "code"]
    return {folder + magic[1]: text[magic.end() :].encode() for magic, text in magics if magic}


def with_answers_as_code(cells: list[Cell], missing: set[str]) -> list[Cell]:
    """One slip of a key turns a code cell into a raw or a Markdown one."""

    def is_an_answer(cell: Cell) -> bool:
        defined = re.findall(r"^(?:def|class) (\w+)", cell.text, re.MULTILINE)
        return not missing.isdisjoint(defined) and not read_block(cell.text).is_broken

    return [replace(cell, kind="code") if is_an_answer(cell) else cell for cell in cells]

"""Reads Python files, notebooks' exports among them."""

import ast
import html
import re
from contextlib import suppress

from gnnkit.answers.cells import read_text
from gnnkit.answers.statements import Block, read_block

MAX_PIECES = 200

_PIECE = re.compile(r"^(?:@.*\n){0,9}(?:def |class |# %%|# In\[)", re.MULTILINE)
_QUOTED_CELL = re.compile(r"(?m)^get_ipython\(\).run_cell_magic\(.(?:time|capture)., *..,(.*)\)$")
_QUOTED_LINE = re.compile(r"(?m)get_ipython\(\).run_line_magic\(.time., *(.*)\)$")
_COMMENTED_CELL = re.compile(r"(?m)^# Commented out IPython.*\n# %%(?:time|capture).*\n(?:#.*\n?)*")


def read_script(name: str, content: bytes) -> str:
    """nbconvert exports timed code as a string, and Colab as a comment."""

    def unquoted(call: re.Match[str]) -> str:
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return str(ast.literal_eval(call[1].strip()))
        return call[0]

    def uncommented(cell: re.Match[str]) -> str:
        return "\n\n" + re.sub(r"(?m)^# ?", "", cell[0].split("\n", 2)[2])

    text = read_text(content)
    if name.lower().endswith(".html"):  # Safari saves a downloaded script as hw1.py.html
        text = html.unescape(text)
    text = _QUOTED_LINE.sub(unquoted, _QUOTED_CELL.sub(unquoted, text))
    return _COMMENTED_CELL.sub(uncommented, text)


def split(script: str) -> list[Block]:
    """In pieces, so that a syntax error costs only its own definition. Line numbers are kept."""
    starts = [0, *(each.start() for each in _PIECE.finditer(script))][:MAX_PIECES]
    return [
        read_block("\n" * script.count("\n", 0, start) + script[start:stop])
        for start, stop in zip(starts, [*starts[1:], len(script)], strict=True)
    ]

"""Reads marimo's notebooks, without marimo: Python files with a decorated function per cell.

The file is cut up as text, so that a cell which this Python cannot parse costs only itself.
"""

import ast
import re
import textwrap
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from gnnkit.answers.cells import Cell
from gnnkit.answers.statements import read_block

WRITTEN = "written_"  # the cell for a written question is named by this and its id

_START = re.compile(
    r"^(?=@app\.(?:cell|function|class_definition)\b|with app\.setup\b|app\._unparsable_cell\("
    r"|if __name__ ==)",
    re.MULTILINE,
)
_HEADER = re.compile(r"@app\.cell.*?\n(?:async )?def (\w+)\(.*?\)(?: -> [^\n]*)?:\n", re.DOTALL)
_DISABLED = re.compile(r"@app\.\w+\([^)]*\bdisabled=True")
_RETURN = re.compile(r"^return\b[\w\s,()]*\Z", re.MULTILINE)
_MARKDOWN = re.compile(r"\s*mo\.md\(\s*[rf]*(\"\"\"|'''|\"|')(.*)\1\s*\)\s*", re.DOTALL)


def is_notebook(text: str) -> bool:
    return re.search(r"^app = marimo\.App\(", text, re.MULTILINE) is not None


def read_cells(text: str) -> list[Cell]:
    """The text cells as they stand, then the code cells in the order in which marimo runs them."""
    pieces = [piece for piece in _START.split(text)[1:] if not piece.startswith("if __name__")]
    cells = [_read_cell(piece, number) for number, piece in enumerate(pieces, start=1)]
    code = [cell for cell in cells if cell.kind == "code"]
    # A disabled cell comes first, so that it takes the place of nothing that marimo runs.
    code.sort(key=lambda cell: not _DISABLED.match(pieces[cell.number - 1]))
    return [cell for cell in cells if cell.kind != "code"] + as_they_run(code)


def _read_cell(piece: str, number: int) -> Cell:
    name, code = "", piece.partition("\n")[2]
    if header := _HEADER.match(piece[:5000]):
        name, code = header[1], _RETURN.sub("", _unindented(piece[header.end() :]))
    elif piece.startswith("with"):
        code = _unindented(code)
    elif piece.startswith("app."):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError, LookupError):
            call = ast.parse(piece).body[0].value  # type: ignore[attr-defined]
            code = textwrap.dedent(str(ast.literal_eval(call.args[0])))
            options = {each.arg: ast.literal_eval(each.value) for each in call.keywords}
            name = str(options.get("name", ""))
    grade_id = name.removeprefix(WRITTEN) if name.startswith(WRITTEN) else ""
    if (markdown := _MARKDOWN.fullmatch(code)) and len(read_block(code).statements) == 1:
        return Cell("markdown", textwrap.dedent(markdown[2]).strip(), grade_id, number=number)
    return Cell("code", code.strip("\n"), grade_id, number=number)


def _unindented(body: str) -> str:
    return re.sub(r"(?m)^    ", "", body)


def as_they_run(cells: list[Cell]) -> list[Cell]:
    """Each cell after those whose names it uses, and with its `_private` names its own."""
    binders = Counter(name for cell in cells for name in read_block(cell.text).binds)
    clashes = {name for name, count in binders.items() if count > 1 and name.startswith("_")}
    cells = [_with_own_names(cell, clashes) for cell in cells]
    blocks = [read_block(cell.text) for cell in cells]
    home = {name: place for place, block in enumerate(blocks) for name in block.binds}
    order: dict[int, None] = {}
    entered: set[int] = set()
    pending = list(reversed(range(len(cells))))
    while pending:
        place = pending[-1]
        if place in entered:
            order.setdefault(pending.pop())
            continue
        entered.add(place)
        used = {home[name] for s in blocks[place].statements for name in s.uses if name in home}
        pending += sorted(used - entered, reverse=True)
    return [cells[place] for place in order]


def _with_own_names(cell: Cell, clashes: set[str]) -> Cell:
    """marimo renames these in the same way."""
    own = clashes & read_block(cell.text).binds

    def renamed(name: re.Match[str]) -> str:
        return f"_cell_{cell.number}{name[0]}" if name[0] in own else name[0]

    return replace(cell, text=re.sub(r"(?<![\w.\"'])_\w*", renamed, cell.text)) if own else cell

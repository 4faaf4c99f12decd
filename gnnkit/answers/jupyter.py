"""Reads Jupyter's notebooks, and turns what their magics do into plain cells and files."""

import json
import posixpath
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from gnnkit.answers.cells import Cell, checksum, read_text, tidy
from gnnkit.answers.statements import read_block

_RUN = re.compile(r"^%run +(?:-i +)?(\"[^\"\n]+\"|'[^'\n]+'|\S+).*$", re.MULTILINE)
_WRITEFILE = re.compile(r"\s*%%(?:writefile|file) +(?:\./)?(\w+\.py) *\n")
_ATTACHMENT = re.compile(r"attachment:([^\s)\"'>]+)")


def is_notebook(name: str, content: bytes) -> bool:
    """Browsers and mail programs rename notebooks, so the content counts too."""
    is_json = content[:100].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")
    return name.lower().endswith(".ipynb") or (is_json and b'"cell_type"' in content)


def read_cells(notebook: bytes) -> list[Cell]:
    """Raises ValueError, with the cause, for anything but a notebook."""
    try:
        book = json.loads(notebook)
        sheets = book.get("worksheets") or [book]  # nbformat 3 has worksheets
        cells = [cell for sheet in sheets for cell in sheet["cells"]]
        return [_read_cell(cell, number) for number, cell in enumerate(cells, start=1)]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("it is cut off or damaged; save it and hand it in again") from None


def _read_cell(cell: dict[str, Any], number: int) -> Cell:
    metadata = cell.get("metadata") or {}
    grade_id = str((metadata.get("nbgrader") or {}).get("grade_id", ""))
    text = "".join(cell.get("source") or cell.get("input") or "")
    text = _with_pictures(text, dict(cell.get("attachments") or {}))
    text = tidy(text.encode(errors="replace").decode())
    is_lessons = metadata.get("lesson") == checksum(text)
    return Cell(str(cell.get("cell_type")), text, grade_id, is_lessons, number)


def _with_pictures(text: str, attachments: dict[str, Any]) -> str:
    """Each pasted picture becomes a data URI, once, so that the text is the whole answer."""

    def data_uri(link: re.Match[str]) -> str:
        for kind, data in attachments.pop(link[1].replace("%20", " "), {}).items():
            return f"data:{kind};base64,{''.join(''.join(data).split())}"
        return link[0]

    return _ATTACHMENT.sub(data_uri, text) if attachments else text


def with_runs_pasted(cells: list[Cell], files: Mapping[str, bytes], folder: str) -> list[Cell]:
    """The code of a file takes the place of the first `%run` of it, as a cell of its own."""
    unused = dict(files)

    def code_of(file: str) -> str:
        name = posixpath.normpath(folder + file.strip("\"'"))
        if name.endswith(".ipynb") and name in unused:
            with suppress(ValueError):
                theirs = read_cells(unused.pop(name))
                blocks = [read_block(cell.text) for cell in theirs if cell.kind == "code"]
                return "\n".join(block.text for block in blocks if not block.is_broken)
        return read_text(unused.pop(name, b"") or unused.pop(f"{name}.py", b""))

    pasted = []
    for cell in cells:
        texts = _RUN.split(cell.text)  # every second one is a file's name
        texts[1::2] = map(code_of, texts[1::2])
        pasted += [replace(cell, text=text) for text in texts]
    return pasted


def written_files(cells: list[Cell], folder: str) -> dict[str, bytes]:
    """The modules that `%%writefile` makes."""
    magics = [(_WRITEFILE.match(cell.text), cell.text) for cell in cells if cell.kind == "code"]
    return {folder + magic[1]: text[magic.end() :].encode() for magic, text in magics if magic}


def with_answers_as_code(cells: list[Cell], missing: set[str]) -> list[Cell]:
    """One slip of a key turns a code cell into a raw or a Markdown one."""

    def is_an_answer(cell: Cell) -> bool:
        defined = re.findall(r"^(?:def|class) (\w+)", cell.text, re.MULTILINE)
        return not missing.isdisjoint(defined) and not read_block(cell.text).is_broken

    return [
        replace(cell, kind="code") if cell.kind != "code" and is_an_answer(cell) else cell
        for cell in cells
    ]

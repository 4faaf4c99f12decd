"""Reads two columns of a text table, as people and spreadsheets write them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from hw4_support.network import DataError

Columns = tuple[str | int, str | int]
DELIMITERS = "\t,;| "
_EXPONENT = re.compile(r"-?\d(?:\.(\d+))?[eE]\+(\d\d)")


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]


def read_text(file: Path, encoding: str) -> str:
    try:
        return file.read_text(encoding)
    except OSError as cause:
        raise DataError(f"{file} cannot be opened: {cause.strerror}.") from None
    except UnicodeError:
        raise DataError(
            f"{file.name} is not {encoding} text. Save it as CSV in UTF-8, or pass its encoding, "
            'such as encoding="cp1252" or "utf-16".'
        ) from None


def tidy(cell: str) -> str:
    """One spelling for text that looks the same, and for 7, 7.0 and NumPy's 7.000e+00."""
    text = " ".join(unicodedata.normalize("NFKC", cell).replace("\u200b", "").split())
    text = text.replace("\N{MINUS SIGN}", "-")
    if (number := _EXPONENT.fullmatch(text)) and not _is_rounded(text):
        value = Decimal(number[0])
        return str(int(value)) if value == int(value) else text
    return re.sub(r"^(-?\d+)\.0$", r"\1", text)


def _is_rounded(text: str) -> bool:
    """Spreadsheets turn long ids into 1.23457E+17, which merges different nodes."""
    number = _EXPONENT.fullmatch(text)
    return number is not None and int(number[2]) > max(len(number[1] or ""), 10)


def read_rows(file: Path, encoding: str) -> tuple[list[Row], list[str]]:
    """The table's rows, all of one width, and notes on what stood above them."""
    text = read_text(file, encoding)
    if "\0" in text:
        raise DataError(f"{file.name} is not {encoding} text. Save it as CSV in UTF-8.")
    # "# a remark" is a comment, but "#jazz" may be a node.
    text = re.sub(r"^([#%]+([ \t].*)?|sep=.|```\w*)$", "", text, flags=re.MULTILINE)
    delimiter = _delimiter(text)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if any("\n" in cell and delimiter in cell.partition("\n")[2] for cell in cells):
                raise csv.Error("a quotation mark is not closed on its line")
            if any(tidied := tuple(map(tidy, cells))):
                rows.append(Row(line, tuple(filter(None, tidied)) if delimiter == " " else tidied))
            line = reader.line_num + 1
    except csv.Error as cause:
        raise DataError(f"{file.name}, line {line}: {cause}.") from None
    start = next((at for at, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), None)
    if start is None:
        raise DataError(
            f"{file.name} needs two columns, parted by commas, semicolons, tabs or spaces."
        )
    notes = [f"{file.name}: skipped line {row.line}, {shown(row)}." for row in rows[:start]]
    return _rectangular(rows[start:], file), notes


def shown(row: Row) -> str:
    return repr(", ".join(filter(None, row.cells)))


def _delimiter(text: str) -> str:
    lines = [re.sub(r'"[^"]*"', "", line) for line in text.splitlines()[:200] if line.strip()]
    found = {mark: sum(mark in line for line in lines) for mark in DELIMITERS}
    marks = [mark for mark in DELIMITERS[:-1] if found[mark] > len(lines) / 2]
    return max(marks or DELIMITERS, key=found.__getitem__)


def _rectangular(rows: list[Row], file: Path) -> list[Row]:
    """Drops columns that are empty throughout, and refuses rows that stick out."""
    used = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})
    usual = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    width = max(usual, len(rows[0].cells))
    for row in rows:
        if any(row.cells[width:]):
            raise DataError(
                f"{file.name}, line {row.line}: {shown(row)} has more than {width} columns. "
                "Put quotation marks around a name that holds the separator."
            )
    return [
        Row(row.line, tuple(row.cells[at] if at < len(row.cells) else "" for at in used))
        for row in rows
    ]


def two_columns(
    rows: list[Row],
    columns: Columns | None,
    customary: tuple[set[str], ...],
    file: Path,
    option: str,
) -> list[Row]:
    """By name or position if `columns` is given, else by `customary` names, else the only two."""
    header = [cell.casefold() for cell in rows[0].cells]
    if columns is None:
        places = [[at for at, cell in enumerate(header) if cell in names] for names in customary]
        if all(len(found) == 1 for found in places):
            columns = (places[0][0], places[1][0])
        elif len(header) == 2:
            columns = (0, 1)
        else:
            raise DataError(
                f"{file.name}, line {rows[0].line}: {shown(rows[0])} has {len(header)} columns. "
                f"Choose two by name or position, as in {option}=(0, 1)."
            )
    chosen = []
    for column in columns:
        if isinstance(column, str) and tidy(column).casefold() in header:
            column = header.index(tidy(column).casefold())
        if column not in range(len(header)):
            raise DataError(f"{file.name} has no column {column!r}: it starts {shown(rows[0])}.")
        chosen.append(int(column))
    if len(chosen) != 2 or chosen[0] == chosen[1]:
        raise DataError(f"{option} must name two different columns.")
    rows = [Row(row.line, tuple(row.cells[at] for at in chosen)) for row in rows]
    for row in rows:
        if any(map(_is_rounded, row.cells)):
            raise DataError(
                f"{file.name}, line {row.line}: {shown(row)} holds a number that has lost its last "
                "digits. Export the column again, as text."
            )
    return rows

"""CSV files: reading them as people save them, and writing them so that text stays text."""

import csv
import io
from collections.abc import Collection
from pathlib import Path

from autograder.errors import KitError
from autograder.records.people import CONTROLS

Row = dict[str, str]  # keyed by squashed heading
Table = list[list[str | float | None]]


def squash(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.casefold()))


def read_table(path: Path, known_headings: Collection[str]) -> tuple[list[str], dict[int, Row]]:
    """The headings, and the rows below them by line number. Some heading must be a known one."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise KitError(f"{path}: not UTF-8 text; save it again as CSV UTF-8.") from None
    except OSError as error:
        raise KitError(f"{path}: {error.strerror}; give the path of a CSV file.") from None
    # The header is the line near the top, and the separator the one, with most known headings.
    lines, known = io.StringIO(text).readlines(), set(map(squash, known_headings))
    guesses = [
        (len(known & set(map(squash, line.split(separator)))), -start, separator == ",", separator)
        for start, line in enumerate(lines[:20])
        for separator in ",;\t"
    ]
    count, minus_start, _, separator = max(guesses, default=(0, 0, True, ","))
    if not count:
        wanted = " or ".join(f"`{heading}`" for heading in list(known_headings)[:3])
        raise KitError(f"{path}: no column has a known heading; head one {wanted}.")
    reader = csv.reader(
        lines[-minus_start:], delimiter=separator, skipinitialspace=True, strict=True
    )
    rows = {}
    try:
        headings = [heading.strip() for heading in next(reader)]
        for cells in ([cell.strip() for cell in cells] for cells in reader):
            if any(cells[len(headings) :]):
                raise csv.Error("more cells than headings")
            if any(cells) and cells != headings:
                padded = zip(map(squash, headings), cells + [""] * len(headings), strict=False)
                rows[reader.line_num - minus_start] = dict(padded)
    except csv.Error as error:
        line = reader.line_num - minus_start
        raise KitError(f"{path}, line {line}: {error}; mend its quotes or separators.") from None
    return headings, rows


def as_csv(table: Table) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([as_text(cell) for cell in row] for row in table)
    return text.getvalue().encode(errors="replace")


def as_text(cell: str | float | None) -> str:
    """What a spreadsheet would run as a formula gains a leading quote."""
    if not isinstance(cell, str):
        return "" if cell is None else f"{round(cell, 2):.10g}"
    cell = CONTROLS.sub("", cell)
    is_formula = cell != "-" and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell

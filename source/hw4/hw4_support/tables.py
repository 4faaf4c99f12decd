"""Reads two columns of a text table."""

import io
import re
from decimal import Decimal
from pathlib import Path

import pandas as pd

from hw4_support.network import DataError

Columns = tuple[str | int, str | int]
_REMARK = r"[#%]+(\s.*)?"  # "# a remark" is one, but "#jazz" may be a node
_FLOAT = r"-?\d+\.0|-?\d\.\d+[eE]\+\d\d"  # how pandas and NumPy may write a whole number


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
    """One spelling for 7, 7.0 and 7.000e+00, and for any run of spaces."""
    text = " ".join(cell.split())
    if re.fullmatch(_FLOAT, text) and int(Decimal(text).as_tuple().exponent) <= 0:  # not rounded
        return f"{Decimal(text).normalize():f}"
    return text


def read_table(file: Path, encoding: str) -> pd.DataFrame:
    """Every cell as text, the header's too. The index is the line number."""
    text = read_text(file, encoding)
    if "\0" in text:  # pandas would end the cell there
        raise DataError(f"{file.name} is not {encoding} text. Save it as CSV in UTF-8.")
    lines = pd.Series(text.split("\n"))
    lines.index += 1
    lines = lines.mask(lines.str.strip().str.fullmatch(f"({_REMARK})?"), "")
    filled = lines[lines != ""]
    uses = {mark: filled.str.contains(mark, regex=False).mean() for mark in "\t;,|"}
    mark = max(uses, key=uses.__getitem__)
    try:
        table = pd.read_csv(
            io.StringIO("\n".join(lines)),
            sep=mark if uses[mark] > 0.5 else r"\s+",
            header=None,
            dtype=str,
            na_filter=False,
            skipinitialspace=True,
        )
    except ValueError as cause:
        raise DataError(
            f"{file.name} needs two columns, and no title above them. Put quotation marks around "
            f"a name that holds the separator. ({str(cause).strip()})"
        ) from None
    if len(table) != len(filled):
        raise DataError(f"{file.name} has a quotation mark that is not closed on its line.")
    table = table.set_index(filled.index).map(tidy)
    is_filled = table != ""
    return table.loc[is_filled.any(axis=1), is_filled.any(axis=0)]


def two_columns(
    file: Path, encoding: str, columns: Columns | None, customary: list[set[str]], option: str
) -> pd.DataFrame:
    """By name or position if `columns` is given, else by `customary` names, else the only two."""
    table = read_table(file, encoding)
    if table.shape[1] < 2:
        raise DataError(f"{file.name} needs two columns, parted by commas, semicolons or spaces.")
    header = [cell.casefold() for cell in table.iloc[0]]
    start = f"{file.name}, line {table.index[0]}: {', '.join(table.iloc[0])!r}"
    if columns is None:
        found = [cell for names in customary for cell in header if cell in names]
        is_customary = len(found) == 2 and found[0] in customary[0] and found[1] in customary[1]
        if not is_customary and len(header) > 2:
            raise DataError(
                f"{start} has {len(header)} columns. If it is a title, delete it. Otherwise "
                f"choose two by name or position, as in {option}=(0, 1)."
            )
        columns = (found[0], found[1]) if is_customary else (0, 1)
    places = []
    for column in columns:
        if isinstance(column, str) and tidy(column).casefold() in header:
            column = header.index(tidy(column).casefold())
        if column not in range(len(header)):
            raise DataError(f"{start} has no column {column!r}.")
        places.append(int(column))
    if len(places) != 2 or places[0] == places[1]:
        raise DataError(f"{option} must name two different columns.")
    return table.iloc[:, places].set_axis([0, 1], axis=1)

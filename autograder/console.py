"""Tables for a terminal."""

from gnnkit.checking.feedback import printable


def show_table(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print(printable("  ".join(map(str.ljust, row, widths))).rstrip())

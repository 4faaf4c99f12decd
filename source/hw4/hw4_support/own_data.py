"""Reads a student's own edge list and labels."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path

import numpy as np

from hw4_support.network import DataError, Network, build, class_numbers, tags_by_node
from hw4_support.tables import Columns, Row, read_rows, read_text, shown, tidy, two_columns

EDGE_HEADERS = ({"source", "from", "src", "node_1"}, {"target", "to", "dst", "node_2"})
LABEL_HEADERS = ({"id", "node"}, {"label", "class", "target"})
NO_LABEL = ("", "-1")
PERHAPS_BLANK = {"na", "n/a", "#n/a", "nan", "null", "none", "unknown", "?", "-", "\\n"}


def read(
    edges: str | Path,
    labels: str | Path,
    features: str | Path | None = None,
    *,
    name: str = "your graph",
    edge_columns: Columns | None = None,
    label_columns: Columns | None = None,
    no_label: Collection[str] | None = None,
    encoding: str = "utf-8-sig",
) -> Network:
    """A graph from two text tables, with or without headers. Print it to see what was read.

    edges: two nodes per row. Direction, repeats and loops are dropped.
    labels: a node and its class per row. A node that is not listed has no label, nor has one whose
    class is empty, -1 or in `no_label`.
    features: optional JSON, with a list of tags for each node: {"ann": ["jazz", "folk"]}.
    edge_columns, label_columns: two names or positions, for a table that has more columns.
    """
    edge_file, label_file = Path(edges), Path(labels)
    links, notes = read_rows(edge_file, encoding)
    links = two_columns(links, edge_columns, EDGE_HEADERS, edge_file, "edge_columns")
    entries, more_notes = read_rows(label_file, encoding)
    entries = two_columns(entries, label_columns, LABEL_HEADERS, label_file, "label_columns")
    notes += more_notes

    # A header is a first row whose words occur nowhere in the data.
    known = {row.cells[0] for row in _unlike(entries[0], entries)} | _names(
        _unlike(links[0], links)
    )
    if known.isdisjoint(links[0].cells):
        links = _without_header(links, edge_file, notes)
    linked = _names(links)
    node, label = entries[0].cells
    if node not in linked and all(row.cells[1] != label for row in _unlike(entries[0], entries)):
        entries = _without_header(entries, label_file, notes)

    for row in links:
        if not all(row.cells):
            raise DataError(f"{edge_file.name}, line {row.line}: an edge needs two nodes.")
    label_of = _labels(entries, label_file, no_label)
    for row in links:
        for node in row.cells:
            if node not in label_of and _may_be_blank(node):
                raise DataError(
                    f"{edge_file.name}, line {row.line}: is {node!r} a node? If so, list it in "
                    f"{label_file.name}. If it stands for a missing value, delete the row."
                )
    _refuse_near_twins("nodes", [(label_file, entries, (0,)), (edge_file, links, (0, 1))])
    labelled = {node for node, label in label_of.items() if label is not None}
    if not any(len(labelled.intersection(row.cells)) == 2 for row in links):
        raise DataError(
            f"No edge in {edge_file.name} joins two nodes with a label in {label_file.name}. Do "
            "both spell nodes alike? The node comes before its label, unless label_columns=(1, 0)."
        )
    notes += _doubts(label_of, linked, label_file)

    nodes = sorted(linked | label_of.keys())  # so that the order of rows changes no result
    number = {node: at for at, node in enumerate(nodes)}
    pairs = np.array([[number[node] for node in row.cells] for row in links])
    y = class_numbers([label_of.get(node) for node in nodes])
    tags = None
    if features is not None:
        tags = tags_by_node(_read_json(Path(features), encoding), nodes, Path(features).name)
    return build(name, pairs, y, tags, notes)


def _may_be_blank(text: str) -> bool:
    return text.casefold() in PERHAPS_BLANK or bool(re.fullmatch(r"#[A-Z/0]+[!?]", text))  # #REF!


def _names(rows: Iterable[Row]) -> set[str]:
    return {cell for row in rows for cell in row.cells}


def _unlike(first: Row, rows: list[Row]) -> list[Row]:
    """Files that were joined end to end repeat their header."""
    return [row for row in rows if row.cells != first.cells]


def _without_header(rows: list[Row], file: Path, notes: list[str]) -> list[Row]:
    notes.append(f"{file.name}: took line {rows[0].line}, {shown(rows[0])}, for a header.")
    return _unlike(rows[0], rows)


def _labels(rows: list[Row], file: Path, no_label: Collection[str] | None) -> dict[str, str | None]:
    blanks = {*NO_LABEL, *map(str, [no_label] if isinstance(no_label, str) else no_label or ())}
    label_of: dict[str, str | None] = {}
    for row in rows:
        (node, text), place = row.cells, f"{file.name}, line {row.line}"
        label = None if text in blanks else text
        if not node:
            raise DataError(f"{place}: the label {text!r} has no node.")
        if no_label is None and _may_be_blank(text):
            raise DataError(
                f"{place}: is {text!r} a class? If it stands for no label, pass "
                f"no_label=[{text!r}]. If it is a class, pass no_label=[]."
            )
        if label_of.setdefault(node, label) != label:
            raise DataError(
                f"{place}: node {node!r} has two labels, {label_of[node] or ''!r} and {text!r}. "
                "Keep one. If the label is the first column, pass label_columns=(1, 0)."
            )
    classes = [row for row in rows if row.cells[1] not in blanks]
    _refuse_near_twins("classes", [(file, classes, (1,))])
    return label_of


def _refuse_near_twins(kind: str, tables: list[tuple[Path, list[Row], tuple[int, ...]]]) -> None:
    """Ann and ann, or 007 and 7, would silently split one thing in two."""
    first: dict[str, str] = {}
    for file, rows, columns in tables:
        for row in rows:
            for text in (row.cells[at] for at in columns):
                loose = text.casefold().strip("'").rstrip(".")
                if re.fullmatch(r"\d+([.,]0{1,2})?|\d{1,3}([., ]\d{3})+", loose):
                    loose = re.sub(r"[.,]0{1,2}$|[., ]", "", loose).lstrip("0")
                if first.setdefault(loose, text) != text:
                    raise DataError(
                        f"{file.name}, line {row.line}: are {text!r} and {first[loose]!r} two "
                        f"{kind}, or one? Spell them the same, or rename one."
                    )


def _doubts(label_of: dict[str, str | None], linked: set[str], file: Path) -> list[str]:
    sizes = Counter(label for label in label_of.values() if label is not None)
    doubts = {
        f"Nodes that {file.name} does not list, kept without a label": linked - label_of.keys(),
        "Nodes without an edge": label_of.keys() - linked,
        "Classes of a single node": {label for label, size in sizes.items() if size == 1},
    }
    return [
        f"{doubt}: {len(names):,}, such as {min(names)!r}."
        for doubt, names in doubts.items()
        if names
    ]


def _read_json(file: Path, encoding: str) -> object:
    try:
        tags = json.loads(read_text(file, encoding))
    except json.JSONDecodeError as cause:
        raise DataError(f"{file.name}, line {cause.lineno}: not JSON ({cause.msg}).") from None
    return {tidy(node): own for node, own in tags.items()} if isinstance(tags, dict) else tags

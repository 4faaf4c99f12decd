"""Reads a student's own edge list and labels."""

import json
import re
import unicodedata
from collections.abc import Collection
from pathlib import Path

import numpy as np
import pandas as pd

from hw4_support.network import DataError, Network, build, class_numbers, tags_by_node
from hw4_support.tables import Columns, read_text, tidy, two_columns

EDGE_HEADERS = [{"source", "from", "src", "node_1"}, {"target", "to", "dst", "node_2"}]
LABEL_HEADERS = [{"id", "node"}, {"label", "class", "target"}]
NO_LABEL = ("", "-1", "\N{MINUS SIGN}1")
PERHAPS_BLANK = r"(?i:#?n/?a|nan|null|none|unknown|\?|-|\\n)|#[A-Z/0]+[!?]"
ROUNDED = r"\d([.,]\d+)?[eE]\+\d\d"  # spreadsheets turn long ids into 1.23457E+17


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
    links = two_columns(edge_file, encoding, edge_columns, EDGE_HEADERS, "edge_columns")
    entries = two_columns(label_file, encoding, label_columns, LABEL_HEADERS, "label_columns")

    # A header is a first row whose words occur nowhere in the data.
    notes: list[str] = []
    if not links.iloc[0].isin([*_body(entries)[0], *_cells(_body(links))]).any():
        links = _without_header(links, edge_file, notes)
    ends, (node, label) = _cells(links), entries.iloc[0]
    if node not in set(ends) and label not in set(_body(entries)[1]):
        entries = _without_header(entries, label_file, notes)

    label_of = _labels(entries, label_file, no_label)
    _refuse(edge_file, ends[ends == ""], "an edge needs two nodes.")
    unlisted = ends[~ends.isin(label_of.index)]
    doubt = "is {!r} a node? If so, list it with the labels. If not, delete the row."
    _refuse(edge_file, unlisted[unlisted.str.fullmatch(PERHAPS_BLANK)], doubt)
    _check_spelling(label_file, entries[0], "nodes")
    _check_spelling(edge_file, pd.concat([entries[0], unlisted]), "nodes")
    labelled = label_of.dropna()
    if not links.isin(set(labelled.index)).all(axis=1).any():
        raise DataError(
            f"No edge in {edge_file.name} joins two nodes with a label in {label_file.name}. Do "
            "both spell nodes alike? The node comes before its label, unless label_columns=(1, 0)."
        )
    doubts = {
        f"Nodes that {label_file.name} does not list, kept without a label": set(unlisted),
        "Nodes without an edge": set(label_of.index) - set(ends),
        "Classes of a single node": set(labelled.drop_duplicates(keep=False)),
    }
    notes += [f"{what}: {len(of):,}, such as {min(of)!r}." for what, of in doubts.items() if of]

    nodes = pd.Index(sorted({*ends, *label_of.index}))  # so that the order of rows changes nothing
    pairs = np.column_stack([nodes.get_indexer(links[end]) for end in (0, 1)])
    y = class_numbers(list(map(labelled.to_dict().get, nodes)))
    tags = None
    if features is not None:
        tags = tags_by_node(_read_json(Path(features), encoding), nodes, Path(features).name)
    return build(name, pairs, y, tags, notes)


def _cells(table: pd.DataFrame) -> pd.Series:
    return pd.concat([table[0], table[1]]).sort_index(kind="stable")


def _body(table: pd.DataFrame) -> pd.DataFrame:
    """All but the first row and its repeats, which files that were joined end to end have."""
    return table[table.ne(table.iloc[0]).any(axis=1)]


def _without_header(table: pd.DataFrame, file: Path, notes: list[str]) -> pd.DataFrame:
    line, (left, right) = table.index[0], table.iloc[0]
    if not right:
        raise DataError(f"{file.name}, line {line}: is {left!r} a title? If so, delete it.")
    notes.append(f"{file.name}: took line {line}, {f'{left}, {right}'!r}, for a header.")
    return _body(table)


def _refuse(file: Path, cells: pd.Series, why: str) -> None:
    """Stops at the first of these cells, if there is one. Its text fills the gap in `why`."""
    if len(cells):
        raise DataError(f"{file.name}, line {cells.index[0]}: {why.format(cells.iloc[0])}")


def _labels(entries: pd.DataFrame, file: Path, no_label: Collection[str] | None) -> pd.Series:
    """The class by node, which is missing where there is none."""
    blanks = [no_label] if isinstance(no_label, str) else list(map(str, no_label or ()))
    nodes, classes = entries[0], entries[1].mask(entries[1].isin([*NO_LABEL, *blanks]))
    _refuse(file, entries[1][nodes == ""], "the label {!r} has no node.")
    named = classes.dropna()
    if no_label is None:
        doubt = "is {0!r} a class? If so, pass no_label=[]. If not, pass no_label=[{0!r}]."
        _refuse(file, named[named.str.fullmatch(PERHAPS_BLANK)], doubt)
    _check_spelling(file, named, "classes")
    distinct = pd.DataFrame({"node": nodes, "class": classes}).drop_duplicates()
    clash = "node {!r} has two labels. Keep one, or if labels come first pass label_columns=(1, 0)."
    _refuse(file, distinct["node"][distinct["node"].duplicated()], clash)
    return distinct.set_index("node")["class"]


def _check_spelling(file: Path, names: pd.Series, kind: str) -> None:
    """Ann and ann, or 007 and 7, would split one thing in two. Rounding would merge two."""
    lost = "{!r} may have lost its last digits. Export the column again, as text."
    _refuse(file, names[names.str.fullmatch(ROUNDED)], lost)
    first: dict[str, str] = {}
    for line, text in names.drop_duplicates().items():
        loose = unicodedata.normalize("NFKC", text).casefold().strip("'.\u200b")
        if re.fullmatch(r"\d+([.,]0{1,2})?|\d{1,3}([., ]\d{3})+", loose):
            loose = re.sub(r"[.,]0{1,2}$|[., ]", "", loose).lstrip("0")
        if first.setdefault(loose, text) != text:
            raise DataError(
                f"{file.name}, line {line}: are {text!r} and {first[loose]!r} two {kind}, or one? "
                "Spell them the same, or rename one."
            )


def _read_json(file: Path, encoding: str) -> object:
    try:
        tags = json.loads(read_text(file, encoding))
    except json.JSONDecodeError as cause:
        raise DataError(f"{file.name}, line {cause.lineno}: not JSON ({cause.msg}).") from None
    return {tidy(node): own for node, own in tags.items()} if isinstance(tags, dict) else tags

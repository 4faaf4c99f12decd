"""A plain roster, a Canvas gradebook or a Moodle worksheet, as people save them."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from autograder.errors import KitError
from autograder.records.people import Person, slug

ID_COLUMNS = ["id", "studentid", "sid", "idnumber", "studentnumber", "userid", "sisuserid"]
ID_COLUMNS += ["username", "login", "netid", "sisloginid", "email", "emailaddress", "identifier"]
NAME_COLUMNS = ["name", "fullname", "studentname", "student"]

Row = dict[str, str]  # keyed by squashed heading


@dataclass
class Sheet:
    kind: Literal["roster", "canvas", "moodle"]
    headings: list[str]
    rows: list[Row]  # one per student
    points_possible: Row

    def people(self, system: str) -> list[Person]:
        return [self._person(row, system) for row in self.rows]

    def _person(self, row: Row, system: str) -> Person:
        ids = _ids(row)
        names = [row[column] for column in NAME_COLUMNS if row.get(column) not in (None, "", *ids)]
        parts = [row.get(column, "") for column in ("firstname", "lastname", "surname")]
        name = names[0] if names else " ".join(filter(None, parts))
        account = row["identifier"] if self.kind == "moodle" else ids[0]
        student = moodle_student(name, account) if ids[0] == row.get("identifier") else ids[0]
        email = row.get("email") or row.get("emailaddress", "")
        return Person(student, name, email, ids, {system: account})


def moodle_student(name: str, participant: str) -> str:
    """A participant number alone would say nothing to a reader, and could be someone else's id."""
    return f"{slug(name)}-{participant.split()[-1]}" if " " in participant else participant


def squash(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.casefold()))


def read_sheet(path: Path) -> Sheet:
    headings, lines = _read_table(path)
    columns = set(map(squash, headings))
    points = [row for row in lines.values() if "pointspossible" in map(squash, row.values())]
    sheet = Sheet("roster", headings, [], points[0] if points else {})
    if {"identifier", "grade"} <= columns:
        sheet.kind = "moodle"
    elif "id" in columns and (points or columns & {"sisloginid", "sisuserid"}):
        sheet.kind = "canvas"
    key = {"moodle": "identifier", "canvas": "id"}.get(sheet.kind)
    first_seen: dict[str, Row] = {}
    for line, row in lines.items():
        name = squash(row.get("student", row.get("lastname", "") + row.get("firstname", "")))
        is_extra = name in ("studenttest", "teststudent") or not (name or _ids(row))
        if row in points or (sheet.kind == "canvas" and is_extra):
            continue
        if not _ids(row) or (key and not row[key][-1:].isdigit()):
            raise KitError(f"{path}, line {line}: no student id; fill it in or delete the row.")
        id = row[key] if key else _ids(row)[0]
        if re.fullmatch(r"\d[.,]\d+E\+\d+|\d+\.0", id):
            raise KitError(f"{path}, line {line}: the id {id} was saved as a number; retype it.")
        is_prose = " " in id and not any(" " in other for other in first_seen)
        is_alone = bool(first_seen) and sum(map(bool, row.values())) == 1
        if (is_prose and is_alone) or re.match(r"(?i)(total|count|average)s?(:| |$)", id):
            raise KitError(f"{path}, line {line}: {id!r} is no student id; delete the row.")
        earlier = first_seen.setdefault(id.casefold(), row)
        if any(earlier.get(column) != row.get(column) for column in [*NAME_COLUMNS, "firstname"]):
            raise KitError(f"{path}, line {line}: two students have the id {id!r}; mend one.")
    sheet.rows = list(first_seen.values())
    return sheet


def _ids(row: Row) -> list[str]:
    columns = ID_COLUMNS
    if "student" in row and not row.keys() & set(ID_COLUMNS[:7]):
        # With no id column beside it, `student` holds ids, unless they read as names.
        columns = ID_COLUMNS if " " in row["student"] else ["student", *ID_COLUMNS]
    cells = (row.get(column, "") for column in columns)
    return list(dict.fromkeys(c for c in cells if c.casefold() not in ("", "-", "n/a")))


def _read_table(path: Path) -> tuple[list[str], dict[int, Row]]:
    """The headings, and the rows below them by line number."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise KitError(f"{path}: not UTF-8 text; save it again as CSV UTF-8.") from None
    except OSError as error:
        raise KitError(f"{path}: {error.strerror}; give the path of a CSV file.") from None
    # The header is the line near the top, and the separator the one, with most known headings.
    lines, known = io.StringIO(text).readlines(), {*ID_COLUMNS, *NAME_COLUMNS}
    guesses = [
        (len(known & set(map(squash, line.split(separator)))), -start, separator == ",", separator)
        for start, line in enumerate(lines[:20])
        for separator in ",;\t"
    ]
    count, minus_start, _, separator = max(guesses, default=(0, 0, True, ","))
    if not count:
        raise KitError(f"{path}: no column of student ids; head one `id`, `username` or `email`.")
    reader = csv.reader(
        lines[-minus_start:], delimiter=separator, skipinitialspace=True, strict=True
    )
    rows = {}
    try:
        headings = [heading.strip() for heading in next(reader)]
        for cells in ([" ".join(cell.split()) for cell in cells] for cells in reader):
            if any(cells[len(headings) :]):
                raise csv.Error("more cells than headings")
            if any(cells) and cells != headings:
                padded = zip(map(squash, headings), cells + [""] * len(headings), strict=False)
                rows[reader.line_num - minus_start] = dict(padded)
    except csv.Error as error:
        line = reader.line_num - minus_start
        raise KitError(f"{path}, line {line}: {error}; mend its quotes or separators.") from None
    return headings, rows

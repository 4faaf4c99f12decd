"""A plain roster, a Canvas gradebook or a Moodle worksheet, as people save them."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from autograder.errors import KitError
from autograder.records.people import Person, merge, one_line, slug
from autograder.records.table import Row, read_table, squash

ID_COLUMNS = ["id", "studentid", "sid", "idnumber", "studentnumber", "userid", "sisuserid"]
ID_COLUMNS += ["username", "login", "netid", "sisloginid", "email", "emailaddress", "identifier"]
NAME_COLUMNS = ["name", "fullname", "studentname", "student"]


@dataclass
class Sheet:
    kind: Literal["roster", "canvas", "moodle"]
    headings: list[str]
    rows: list[Row]  # one per student
    points_possible: Row

    def rows_by_student(self, people: dict[str, Person], system: str) -> dict[str, Row]:
        """Also adds to `people` what the rows say. `system` names who issued the rows' ids."""
        groups = self.groups_among(people)
        persons = {student: each for student, each in people.items() if student not in groups}
        found = merge(persons, [self.person(row, system) for row in self.rows])
        people.update(persons)
        pairs = zip(found, self.rows, strict=True)
        return {student: row for students, row in pairs for student in students}

    def members_of(self, group: str) -> list[Row]:
        """Moodle drops some punctuation from a group's name where it names a folder after it."""
        rows = [row for row in self.rows if row.get("group")] if self.kind == "moodle" else []
        exact = [row for row in rows if row["group"] == group]
        return exact or [row for row in rows if squash(row["group"]) == squash(group)]

    def groups_among(self, people: dict[str, Person]) -> set[str]:
        """The Moodle groups that were taken for students, before a worksheet told them apart."""
        if self.kind != "moodle":
            return set()
        names = {squash(row.get("group", "")) for row in self.rows} - {""}
        students = {(row["identifier"], squash(row.get("fullname", ""))) for row in self.rows}
        return {
            student
            for student, each in people.items()
            if squash(each.name) in names
            and students.isdisjoint((id, squash(each.name)) for id in each.ids)
            and all(id.startswith("Participant") for id in each.ids)
        }

    def canvas_columns(self, name: str, title: str) -> list[str]:
        """The headings that may be an assignment's, of a Canvas gradebook."""
        titles = {h: m[1] for h in self.headings if (m := re.fullmatch(r"(.*?) ?\(\d+\)", h))}
        return best_titled(titles, name, title)

    def person(self, row: Row, system: str) -> Person:
        ids = ids_in(row)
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


def best_titled(titles: dict[str, str], name: str, title: str) -> list[str]:
    """The keys whose title is the assignment's title or name; else those that mention its name."""
    exact = [key for key in titles if squash(titles[key]) in (squash(title), squash(name))]
    words = re.findall(r"[^\W\d_]+|\d+", name)
    mention = r"[\W_0]*".join("(hw|homework)" if word == "hw" else word for word in words)
    return exact or [key for key in titles if re.search(rf"(?i)\b{mention}\b", titles[key])]


def read_sheet(path: Path) -> Sheet:
    headings, lines = read_table(path, [*ID_COLUMNS, *NAME_COLUMNS])
    lines = {line: {k: one_line(cell) for k, cell in row.items()} for line, row in lines.items()}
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
        is_extra = name in ("studenttest", "teststudent") or not (name or ids_in(row))
        if row in points or (sheet.kind == "canvas" and is_extra):
            continue
        if not ids_in(row) or (key and not row[key][-1:].isdigit()):
            raise KitError(f"{path}, line {line}: no student id; fill it in or delete the row.")
        id = row[key] if key else ids_in(row)[0]
        check_id(id, f"{path}, line {line}")
        is_prose = " " in id and not any(" " in other for other in first_seen)
        is_alone = bool(first_seen) and sum(map(bool, row.values())) == 1
        if (is_prose and is_alone) or re.match(r"(?i)(total|count|average)s?(:| |$)", id):
            raise KitError(f"{path}, line {line}: {id!r} is no student id; delete the row.")
        earlier = first_seen.setdefault(id.casefold(), row)
        if any(earlier.get(column) != row.get(column) for column in [*NAME_COLUMNS, "firstname"]):
            raise KitError(f"{path}, line {line}: two students have the id {id!r}; mend one.")
    sheet.rows = list(first_seen.values())
    return sheet


def check_id(id: str, place: str) -> None:
    if re.fullmatch(r"\d[.,]\d+E\+\d+|\d+\.0", id):
        raise KitError(f"{place}: the id {id} was saved as a number; retype it.")
    if not squash(id):
        raise KitError(f"{place}: {id!r} is no student id; delete the row.")


def ids_in(row: Row) -> list[str]:
    columns = ID_COLUMNS
    if "student" in row and not row.keys() & set(ID_COLUMNS[:7]):
        # With no id column beside it, `student` holds ids, unless they read as names.
        columns = ID_COLUMNS if " " in row["student"] else ["student", *ID_COLUMNS]
    cells = (row.get(column, "") for column in columns)
    return list(dict.fromkeys(c for c in cells if c.casefold() not in ("", "-", "n/a")))

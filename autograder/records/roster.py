"""Everyone the course knows: from earlier collects, from submitted/ and from roster.csv."""

from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from autograder.errors import KitError
from autograder.records.people import Person
from autograder.records.sheet import Sheet, read_sheet
from autograder.storage import write_atomically

Stored = TypeVar("Stored")


class KnownPeople(msgspec.Struct):
    """Only what downloads said, so that mending roster.csv mends what it got wrong."""

    format: Literal[1] = 1
    people: dict[str, Person] = {}


def read_people(root: Path) -> dict[str, Person]:
    people = read_known(root).people
    for folder in sorted((root / "submitted").glob("[!.]*/")):
        people.setdefault(folder.name, Person(folder.name, ids=[folder.name]))
    if roster := read_roster(root):
        roster.rows_by_student(people, roster.kind)
    return people


def read_roster(root: Path) -> Sheet | None:
    return read_sheet(root / "roster.csv") if (root / "roster.csv").exists() else None


def read_known(root: Path) -> KnownPeople:
    return load(root / "collected" / "people.json", KnownPeople)


def save_known(root: Path, known: KnownPeople) -> None:
    save(root / "collected" / "people.json", known)


def moodle_system(assignment: str) -> str:
    """Moodle numbers participants anew for each assignment."""
    return f"moodle/{assignment}"


def moodle_assignments_of(worksheet: Sheet, people: dict[str, Person]) -> set[str]:
    """The `moodle_system`s in which the worksheet's participant numbers were seen."""
    listed = {row["identifier"] for row in worksheet.rows}
    accounts = (account for person in people.values() for account in person.accounts.items())
    return {system for system, id in accounts if id in listed and system.startswith("moodle/")}


def load(path: Path, kind: type[Stored]) -> Stored:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind) if path.exists() else kind()
    except msgspec.DecodeError as error:
        raise KitError(f"{path}: {error}; restore it, or use the kit that wrote it.") from None


def save(path: Path, stored: msgspec.Struct) -> None:
    write_atomically(path, msgspec.json.format(msgspec.json.encode(stored)))

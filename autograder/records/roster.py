"""Everyone the course knows: from earlier collects, from submitted/ and from roster.csv."""

from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from autograder.errors import KitError
from autograder.records.people import Person, merge
from autograder.records.sheet import Sheet, read_sheet
from autograder.storage import write_atomically

__all__ = ["Learnt", "Person", "load", "read_learnt", "read_people", "read_roster", "save"]
Stored = TypeVar("Stored")


class Learnt(msgspec.Struct):
    """Only what downloads said, so that mending roster.csv mends what it got wrong."""

    format: Literal[1] = 1
    people: dict[str, Person] = {}


def read_people(root: Path) -> dict[str, Person]:
    people = read_learnt(root).people
    for folder in sorted(root.glob("submitted/[!.]*/")):
        people.setdefault(folder.name, Person(folder.name, ids=[folder.name]))
    if roster := read_roster(root):
        merge(people, roster.people(roster.kind))
    return people


def read_roster(root: Path) -> Sheet | None:
    return read_sheet(root / "roster.csv") if (root / "roster.csv").exists() else None


def read_learnt(root: Path) -> Learnt:
    return load(root / "collected" / "people.json", Learnt)


def load(path: Path, kind: type[Stored]) -> Stored:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind) if path.exists() else kind()
    except msgspec.DecodeError as error:
        raise KitError(f"{path}: {error}; restore it, or use the kit that wrote it.") from None


def save(path: Path, stored: msgspec.Struct) -> None:
    write_atomically(path, msgspec.json.format(msgspec.json.encode(stored)))

"""Who is who: telling that a roster row, a download and a folder are the same student."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct


class Person(Struct):
    student: str  # the folder name in submitted/, and the id in the gradebook
    name: str = ""
    email: str = ""
    ids: list[str] = []  # every id the person is known by, raw
    # The id under each system that issues one per person: "canvas", "gradescope", "roster",
    # "moodle/<assignment>", and "moodle" for a worksheet whose assignment is not known.
    accounts: dict[str, str] = {}

    def absorb(self, other: "Person") -> None:
        self.name, self.email = other.name or self.name, other.email or self.email
        self.ids = list(dict.fromkeys(self.ids + other.ids))
        self.accounts = self.accounts | other.accounts


def folder_name(id: str) -> str:
    """An ordinary id as it is. Any other gains a hash after a `~`, which no ordinary id holds."""
    if re.fullmatch(r"[A-Za-z0-9]([A-Za-z0-9_.@-]{0,62}[A-Za-z0-9])?", id):
        return id
    digest = hashlib.sha256(id.casefold().encode(errors="surrogatepass")).hexdigest()
    return f"{slug(id)}~{digest[:12]}"


def slug(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", plain))[:40] or "student"


def merge(people: dict[str, Person], batch: list[Person]) -> list[list[str]]:
    """Adds one source's people to `people`. Gives the folder names of each, the best first."""
    by_id, by_name = defaultdict(list), defaultdict(list)
    for known in people.values():
        for key in _id_keys([known.student, *known.ids]):
            by_id[key].append(known)
        for key in _name_keys(known):
            by_name[key].append(known)
    namesakes = Counter(key for new in batch for key in _name_keys(new))
    taken = {student.casefold() for student in people}
    # One shared participant id shows that a worksheet and a download are of one assignment.
    issued = {id for new in batch for id in new.accounts.values() if id.startswith("Participant")}
    systems = {system for new in batch for system in new.accounts}
    systems |= {s for known in people.values() for s, id in known.accounts.items() if id in issued}

    def may_be(known: Person, new: Person) -> bool:
        held = [id for system, id in known.accounts.items() if system in systems]
        return _id_keys(held) <= _id_keys(new.accounts.values())

    found = []
    for new in batch:
        same = {p.student: p for key in _id_keys(new.ids) for p in by_id[key] if may_be(p, new)}
        if not same and all(namesakes[key] == 1 for key in _name_keys(new)):
            # Canvas's and Moodle's downloads may share nothing with a roster but the name.
            named = {p.student: p for key in _name_keys(new) for p in by_name[key]}
            if len(named) == 1 and any(map(_only_from_lms, [new, *named.values()])):
                same = {student: p for student, p in named.items() if may_be(p, new)}
        if not same:
            student = folder_name(new.student)
            while student.casefold() in taken:
                student = folder_name(f"{student} {new.ids}")
            taken.add(student.casefold())
            same[student] = people[student] = Person(student)
            for key in _id_keys(new.ids):
                by_id[key].append(people[student])
        found.append(sorted(same, key=lambda s: (not issued & set(same[s].ids), s)))
        for known in same.values():
            known.absorb(new)
    return found


def _id_keys(ids: Iterable[str]) -> set[str]:
    return {key.casefold() for id in ids for key in (id, folder_name(id))}


def _name_keys(person: Person) -> set[str]:
    """`Ada Example`, `Example, Ada` and Canvas's `exampleada` all share a key."""
    words = ["".join(filter(str.isalnum, word)) for word in re.split(r"[\s,]+", person.name)]
    turns = ("".join(words[start:] + words[:start]) for start in range(len(words)))
    return {turn.casefold() for turn in turns if turn}


def _only_from_lms(person: Person) -> bool:
    accounts = person.accounts.items()
    return set(person.ids) <= {id for s, id in accounts if s.startswith(("canvas", "moodle"))}

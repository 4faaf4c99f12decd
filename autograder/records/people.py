"""Who is who: telling that a roster row, a download and a folder are the same student."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from msgspec import Struct

from autograder.errors import KitError

# What can rewrite a terminal, or turn the text after it round. Tabs and line breaks cannot.
CONTROLS = re.compile(
    r"\x1b\[[\d;]*[A-Za-z]|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"
)


class Person(Struct):
    student: str  # the folder name in submitted/, and the id in the gradebook
    name: str = ""
    email: str = ""
    ids: list[str] = []  # every id the person is known by, raw
    # The id under each system that issues one per person: "canvas", "gradescope", "roster",
    # "moodle/<assignment>", and "moodle" for a worksheet whose assignment is not known.
    accounts: dict[str, str] = {}

    def __post_init__(self) -> None:
        self.name, self.email = one_line(self.name), one_line(self.email)

    def absorb(self, other: "Person") -> None:
        self.name, self.email = other.name or self.name, other.email or self.email
        self.ids = list(dict.fromkeys(self.ids + other.ids))
        self.accounts = self.accounts | other.accounts


def one_line(text: str) -> str:
    return " ".join(CONTROLS.sub("", text).split())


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
        has_sid = "gradescope" in new.accounts and _id_keys(new.ids[:1]) & _id_keys(known.ids)
        if has_sid and _name_keys(known) & _name_keys(new):
            return True  # one student id and one name, under a new address
        held = [id for system, id in known.accounts.items() if system in systems]
        return _id_keys(held) <= _id_keys(new.accounts.values())

    for key in _id_keys(filter(None, (new.accounts.get("canvas") for new in batch))):
        if any(not (known.name or known.accounts) for known in by_id[key]):
            _refuse_two_users(key, [new for new in batch if key in new.ids])
    found = []
    for new in batch:
        keys = _id_keys(new.ids)
        same = {
            known.student: known
            for key in keys
            for known in by_id[key]
            if may_be(known, new) and not _is_chance(key, known, new)
        }
        if not (new.name or new.accounts):
            # A bare id is the roster's before it is Canvas's.
            listed = {s: p for s, p in same.items() if p.accounts.get("roster") in keys}
            same = listed or same
            _refuse_two_users(new.student, list(same.values()))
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
        own = issued | set(new.accounts.values())
        found.append(sorted(same, key=lambda s: (not own & set(same[s].accounts.values()), s)))
        for known in same.values():
            known.absorb(new)
    return found


def _is_chance(key: str, known: Person, new: Person) -> bool:
    """Two systems may give one number to two people, so the names must bear a number out."""
    if re.match(r"participant[ -]\d", key):  # Moodle numbers a group's folder in the same way
        a, b = set(_words(known.name)), set(_words(new.name))
        return bool(a and b) and a.isdisjoint(b)
    if not key.isdigit() or known.accounts.items() & new.accounts.items():
        return False
    # Canvas counts its users by itself; other numbers are the school's, and a nickname may differ.
    is_canvas = key in (known.accounts.get("canvas"), new.accounts.get("canvas"))
    return not _names_agree(known.name, new.name, all if is_canvas else any)


def _names_agree(one: str, other: str, enough: Callable[[Iterable[bool]], bool]) -> bool:
    """Whether enough words of either name are in the other, which Canvas may have run together."""
    a, b = _words(one), _words(other)
    fits = ([word in "".join(whole) for word in words] for words, whole in ((a, b), (b, a)))
    return not (a and b) or any(map(enough, fits))


def _words(name: str) -> list[str]:
    """Without accents, punctuation and initials."""
    parts = re.split(r"[\s,-]+", unicodedata.normalize("NFKD", name.casefold()))
    words = ("".join(filter(str.isalnum, part)) for part in parts)
    return [word for word in words if len(word.encode(errors="replace")) > 1]


def _refuse_two_users(id: str, fits: list[Person]) -> None:
    if len({person.accounts.get("canvas") for person in fits} - {None}) > 1:
        raise KitError(
            f"The folder {id} may be {' or '.join(repr(person.name) for person in fits)}; "
            "say whose id it is in a plain roster.csv, with the columns id and name."
        )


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

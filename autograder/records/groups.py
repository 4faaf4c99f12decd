"""Who handed in together, as the LMS or groups.csv says."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass

from autograder.course.settings import Assignment, assignment_names
from autograder.errors import KitError
from autograder.records.history import History, read_histories
from autograder.records.people import Person, merge, one_line
from autograder.records.roster import read_people
from autograder.records.sheet import ID_COLUMNS, check_id, ids_in
from autograder.records.table import Row, read_table, squash

GROUP_COLUMNS = ["group", "groupname", "team", "teamname"]
HOMEWORK_COLUMNS = ["homework", "assignment", "hw"]
NO_GROUP = ["", "-", "n/a", "none"]


@dataclass(frozen=True)
class Group:
    name: str
    members: tuple[str, ...]  # two or more, by their folder names in submitted/


def read_groups(assignment: Assignment) -> dict[str, Group]:
    """By student; one who works alone is left out. For those whom it lists, groups.csv decides."""
    names = {student: history.group for student, history in read_histories(assignment).items()}
    members = defaultdict(list)
    for student, name in sorted((names | _listed_groups(assignment)).items()):
        if name:
            members[name].append(student)
    groups = [Group(one_line(name), tuple(each)) for name, each in members.items() if len(each) > 1]
    return {student: group for group in groups for student in group.members}


def has_left_group(student: str, history: History, groups: dict[str, Group]) -> bool:
    """Whether their folder has the work of someone with whom they are no longer in a group."""
    members = groups[student].members if student in groups else ()
    return bool(history.copied_from) and history.copied_from not in members


def _listed_groups(assignment: Assignment) -> dict[str, str]:
    path = assignment.root / "groups.csv"
    if not path.exists():
        return {}
    headings, rows = read_table(path, [*GROUP_COLUMNS, *ID_COLUMNS, "student"])
    if not set(GROUP_COLUMNS) & set(map(squash, headings)):
        raise KitError(f"{path}: no column of groups; head one `group`.")
    homeworks = assignment_names(assignment.root)
    places, batch, names = [], [], []
    spellings = dict.fromkeys(NO_GROUP, "")  # the first of each name stands for the others
    for line, row in rows.items():
        place = f"{path}, line {line}"
        homework = _first(row, HOMEWORK_COLUMNS) or assignment.name
        if squash(homework) not in map(squash, homeworks):
            raise KitError(f"{place}: {homework!r} is none of {', '.join(homeworks)}; mend it.")
        if squash(homework) == squash(assignment.name):
            places.append(place)
            batch.append(_member(row, place))
            name = _first(row, GROUP_COLUMNS)
            names.append(spellings.setdefault(_plain(name), name))

    people = read_people(assignment.root)
    known, has_roster = set(people), (assignment.root / "roster.csv").exists()
    groups: dict[str, str] = {}
    for place, name, (student, *_) in zip(places, names, merge(people, batch), strict=True):
        if has_roster and student not in known:
            raise KitError(f"{place}: {student} is not in roster.csv; mend the id or the roster.")
        if groups.setdefault(student, name) != name:
            raise KitError(f"{place}: {student} is in two groups; keep one row.")
    return groups


def _member(row: Row, place: str) -> Person:
    """By ids alone: in a Canvas download, the group's name stands in for a member's."""
    canvas_id = row.get("canvasuserid", "")  # Canvas's own export of a group set
    ids = list(filter(None, [canvas_id, *ids_in(row), row.get("loginid")]))
    if not ids:
        raise KitError(f"{place}: no student id; fill in `id`, `username` or `email`.")
    check_id(ids[0], place)
    if any(separator in ids[0] for separator in " ,;"):
        raise KitError(f"{place}: {ids[0]!r} is not one id; give each student a row.")
    return Person(ids[0], ids=ids, accounts={"canvas": canvas_id} if canvas_id else {})


def _plain(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().strip(".,; ")


def _first(row: Row, columns: list[str]) -> str:
    return one_line(next((row[column] for column in columns if row.get(column)), ""))

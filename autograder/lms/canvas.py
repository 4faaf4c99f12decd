"""Canvas's files: the zip of submissions, and the gradebook that it imports."""

import math
import re
import statistics
from collections import Counter
from pathlib import Path

from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.lms.download import Entry
from autograder.lms.folders import ONE_FILE
from autograder.lms.hand_in import HandIn
from autograder.lms.uploads import final_rows, maximum_grade, sheet_for
from autograder.records.people import Person
from autograder.records.roster import read_people
from autograder.records.sheet import Sheet
from autograder.records.standing import Standing
from autograder.records.table import Table, squash

PATH = re.compile(
    r"(?P<name>[^/]*?)_(?P<late>(?i:LATE)_)?(?P<id>\d+)_"
    r"(?:(?P<upload>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
ANONYMOUS = re.compile(r"(LATE_)?anon_\w{5}_\d+_")

Reading = tuple[re.Match[str], Entry]


def read(entries: list[Entry], people: dict[str, Person]) -> list[HandIn]:
    hand_ins: dict[str, HandIn] = {}
    # The newest file comes first: Canvas numbers uploads in the order they arrive.
    readings = sorted(_read_names(entries, people), key=lambda pair: -int(pair[0]["upload"] or 0))
    for match, entry in readings:
        id = match["id"]
        if id not in hand_ins:
            person = Person(id, _name(match), ids=[id], accounts={"canvas": id})
            hand_ins[id] = HandIn("canvas", person)
            hand_ins[id].receipts["late.txt"] = "" if match["late"] else None
            hand_ins[id].ranks = {"canvas": int(match["upload"])} if match["upload"] else {}
        if add_file(hand_ins[id], match["file"], entry) != match["file"]:
            hand_ins[id].hides_earlier_attempts = True
    return list(hand_ins.values())


def add_file(hand_in: HandIn, name: str, entry: Entry) -> str:
    """Gives the name that it goes by. Canvas calls a second upload of layer.py `layer-1.py`."""
    plain = re.sub(r"(?<=.)-\d{1,2}(?=\.\w+$)", "", name)
    is_taken = any(other == plain for other, _ in hand_in.files)
    hand_in.files.append((name if is_taken else plain, entry))
    return hand_in.files[-1][0]


def doubt_about(
    assignment: Assignment, entries: list[Entry], people: dict[str, Person]
) -> str | None:
    """Why names of Canvas's form may be no more than files that students named alike."""
    matches = [match for match, _ in _read_names(entries, people)]
    ids, names = {match["id"] for match in matches}, set(map(_name, matches))
    if ids <= {person.accounts.get("canvas") for person in people.values()}:
        return None
    paths = {entry.path for entry in entries} - {match.string for match in matches}
    if others := sorted(path for path in paths if "/" in path or ONE_FILE.fullmatch(path)):
        return f"{others[0]!r} is not named as Canvas names files"
    if len({(match["id"], _name(match)) for match in matches}) > len(ids):
        return "one user number comes with several names"
    uploads = Counter(upload for upload, _ in {(m["upload"], m["id"]) for m in matches} if upload)
    if any(users > 1 for users in uploads.values()):
        return "several users' files have one upload number"
    if len(names) > 1:
        return None
    [name], notebooks = names, [m for m in matches if m["file"].endswith((".ipynb", ".zip"))]
    modules = {f"{exercise.id}.py" for exercise in assignment.exercises}
    scripts = [m for m in matches if m["file"].endswith(".py") and m["file"] not in modules]
    is_homework_name = bool(name) and assignment.name.startswith(name.casefold())
    if len(ids) > 1 or len(notebooks) > 1 or len(scripts) > 1 or is_homework_name:
        return f"from Canvas, every file would be that of a student called {name!r}"
    return None


def _name(match: re.Match[str]) -> str:
    return match.string[: match.end("name")]


def _readings(path: str) -> list[re.Match[str]]:
    """In `team_1_107_9008_x`, 1 may end the name. No later number is an id: students pick those."""
    if not (first := PATH.fullmatch(path)):
        return []
    second = None if first["late"] else PATH.fullmatch(path, first.start("id"))
    return [first, second] if second and second["name"] == first["id"] else [first]


def _read_names(entries: list[Entry], people: dict[str, Person]) -> list[Reading]:
    """The likeliest reading of each name that has Canvas's form."""
    readings = [(found, entry) for entry in entries if (found := _readings(entry.path))]
    sure = [found[0]["upload"] for found, _ in readings if len(found) == 1]
    usual = statistics.median([int(upload) for upload in sure if upload] or [0])
    users = {person.accounts.get("canvas") for person in people.values()}
    ids = {id for person in people.values() for id in person.ids}

    def doubt(match: re.Match[str]) -> tuple[bool, int, bool]:
        # The uploads to one assignment have numbers of one size.
        ratio = (int(match["upload"]) + 1) / usual if usual and match["upload"] else 1
        return match["id"] not in users, round(abs(math.log10(ratio))), match["id"] not in ids

    return [(min(found, key=doubt), entry) for found, entry in readings]


def gradebook(
    assignment: Assignment, standings: list[Standing], template: Path | None, remarks: list[str]
) -> Table:
    people, sheet = read_people(assignment.root), sheet_for(assignment, template, "canvas")
    column = _column(assignment, sheet) if sheet else None
    if template and not column:
        raise KitError(
            f"{template} has no column for {assignment.name}; "
            f"start its heading with `{assignment.name}` and keep the number in brackets."
        )
    rows = sheet.rows_by_student(people, "canvas") if sheet else {}
    for student, person in ({} if template else people).items():
        if "canvas" in person.accounts:
            rows.setdefault(student, {"id": person.accounts["canvas"]})
        elif not sheet:
            id = person.accounts.get("roster", person.ids[0])
            rows[student] = {"sisuserid": id, "sisloginid": person.email or id}
    if any("id" not in row for row in rows.values()):
        remarks.append("Students with no known Canvas id go by SIS id or login: check the preview.")
    stated = sheet.points_possible.get(squash(column), "") if sheet and column else ""
    maximum = maximum_grade(stated, standings, remarks)
    if column:
        remarks.append(f"The grades go to Canvas's {column!r}.")
    else:
        column = assignment.settings.title
        remarks.append(
            f"Canvas will look for an assignment named {column!r}, or offer to make it, and set it "
            f"to {maximum:g} points. To keep another name or total, give a gradebook --template."
        )
    if any(each.penalty for each in standings):
        remarks.append("These grades hold late penalties: Canvas's own late policy must be off.")
    table: Table = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", column]]
    table.append(["    Points Possible", "", "", "", "", maximum])
    for standing, row, share in final_rows(assignment, standings, rows, remarks):
        student = standing.student
        if sheet and row not in sheet.rows:
            remarks.append(f"{student}: has a row, but is not in roster.csv; check who it is")
        name = row.get("student") or people[student].name or student
        cells = [row.get(key, "") for key in ("id", "sisuserid", "sisloginid", "section")]
        table.append([name, *cells, share * maximum])
    return table


def _column(assignment: Assignment, sheet: Sheet) -> str | None:
    found = sheet.canvas_columns(assignment.name, assignment.settings.title)
    if len(found) > 1:
        raise KitError(f"Canvas's columns {found} all fit; give a --template with only one.")
    return found[0] if found else None

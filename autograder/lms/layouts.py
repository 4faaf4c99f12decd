"""Which system made a download, and whose work each entry is."""

import math
import re
import statistics
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import yaml

from autograder.course.settings import Assignment, assignment_names
from autograder.errors import KitError
from autograder.lms.download import UNREADABLE, Entry
from autograder.records.people import Person
from autograder.records.sheet import moodle_student

CANVAS = re.compile(
    r"(?P<name>[^/]*?)_(?P<late>(?i:LATE)_)?(?P<id>\d+)_"
    r"(?:(?P<upload>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
MOODLE = re.compile(r"(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_?/|_)(?P<file>.*)")
GRADESCOPE = "submission_metadata.yml"
ONE_FILE = re.compile(r"(.+)\.(?:ipynb|py|zip)", re.IGNORECASE)


@dataclass
class Work:
    person: Person
    files: list[tuple[str, Entry]] = field(default_factory=list)  # of one name, the first wins
    # The kit's own files. None says that the source knows the file should not be there.
    marks: dict[str, str | None] = field(default_factory=dict)
    # Higher is later, among works whose rank was read off the same clock.
    ranks: dict[str, float] = field(default_factory=dict)

    def came_in(self, text: str) -> None:
        if time := parse_time(text):
            self.marks["timestamp.txt"] = time.strftime("%Y-%m-%d %H:%M:%S.%f UTC")
            self.ranks["time"] = time.timestamp()
        else:
            self.marks["late.txt"] = ""  # an unreadable time must not pass for a punctual one


def parse_time(text: str) -> datetime | None:
    """An ISO time, perhaps with an offset or a zone's name; else in UTC, as nbgrader has it."""
    moment, zone = re.split(r" (?=[A-Za-z]{2})|$", text.strip(), maxsplit=1)
    try:
        time = datetime.fromisoformat(re.sub(r" (?=[-+Z])", "", moment))
        return time.replace(tzinfo=time.tzinfo or ZoneInfo(zone or "UTC")).astimezone(UTC)
    except (ValueError, KeyError, OSError, OverflowError):
        return None


def sort_out(
    assignment: Assignment, entries: list[Entry], known: list[Person]
) -> tuple[str, list[Work], list[Entry]]:
    """The download's kind, each student's work, and the entries that belong to nobody."""
    known_ids = {id.casefold() for person in known for id in person.ids}
    strays = [entry for entry in entries if re.match(r"/|\.\.?/|[A-Za-z]:/", entry.path)]
    outside = {"", *(entry.path for entry in strays)}
    entries = [entry for entry in entries if entry.path not in outside]
    answers = {f"{assignment.name}.ipynb", *(f"{each.id}.py" for each in assignment.exercises)}
    while True:
        tops = {entry.path.partition("/")[0] for entry in entries}
        inside = [replace(entry, path=entry.path.partition("/")[2]) for entry in entries]
        inside = [entry for entry in inside if entry.path]
        children = {entry.path.partition("/")[0] for entry in inside}
        if tops & answers:
            raise KitError("This is one student's work; put it in a folder named after their id.")
        if any(re.match(r"(LATE_)?anon_\w{5}_\d+_", top) for top in tops):
            raise KitError("This Canvas download hides who is who; turn off anonymous grading.")
        if GRADESCOPE in tops:
            kind, works = "gradescope", _gradescope(entries)
        elif any(MOODLE.fullmatch(entry.path) for entry in entries):
            kind, works = "moodle", _moodle(assignment, entries)
        elif 2 * len(tops & {e.path for e in entries if CANVAS.fullmatch(e.path)}) >= len(tops) > 0:
            kind, works = "canvas", _canvas(entries, known)
        elif (
            len(tops) == 1
            and min(tops).casefold() not in known_ids
            and not children & {*answers, assignment.name, "timestamp.txt"}
            and (len(children) > 1 or any(_is_from_lms(entry.path) for entry in inside))
        ):
            entries = inside  # a folder that only wraps the class
            continue
        else:
            kind, works = "folder", _folders(assignment, entries)
        owned = {entry.path for work in works for _, entry in work.files} | {GRADESCOPE}
        return (
            kind,
            works,
            strays + [e for e in entries if e.path not in owned and e.path[-1] != "/"],
        )


def _is_from_lms(path: str) -> bool:
    return any(CANVAS.match(p) or MOODLE.match(f"{p}/") or p == GRADESCOPE for p in path.split("/"))


def _canvas_readings(path: str) -> list[re.Match[str]]:
    """In `team_1_107_9008_x`, 1 may end the name. No later number is an id: students pick those."""
    if not (first := CANVAS.fullmatch(path)):
        return []
    second = None if first["late"] else CANVAS.fullmatch(path, first.start("id"))
    return [first, second] if second and second["name"] == first["id"] else [first]


def _canvas(entries: list[Entry], known: list[Person]) -> list[Work]:
    works: dict[str, Work] = {}
    readings = [(found, entry) for entry in entries if (found := _canvas_readings(entry.path))]
    sure = [
        int(found[0]["upload"]) for found, _ in readings if len(found) == 1 and found[0]["upload"]
    ]
    usual = statistics.median(sure) if sure else 0
    users, ids = {p.accounts.get("canvas") for p in known}, {id for p in known for id in p.ids}

    def doubt(match: re.Match[str]) -> tuple[bool, int, bool]:
        # The uploads to one assignment have numbers of one size.
        ratio = (int(match["upload"]) + 1) / usual if usual and match["upload"] else 1
        return match["id"] not in users, round(abs(math.log10(ratio))), match["id"] not in ids

    matches = [(min(found, key=doubt), entry) for found, entry in readings]
    for match, entry in sorted(matches, key=lambda pair: -int(pair[0]["upload"] or 0)):
        id = match["id"]
        if id not in works:
            # The newest file comes first: Canvas numbers uploads in the order they arrive.
            name = entry.path[: match.end("name")]
            works[id] = Work(Person(id, name, ids=[id], accounts={"canvas": id}))
            works[id].marks["late.txt"] = "" if match["late"] else None
            works[id].ranks = {"canvas": int(match["upload"])} if match["upload"] else {}
        plain = re.sub(r"(?<=.)-\d{1,2}(?=\.\w+$)", "", match["file"])
        is_taken = any(name == plain for name, _ in works[id].files)
        works[id].files.append((match["file"] if is_taken else plain, entry))
    return list(works.values())


def _moodle(assignment: Assignment, entries: list[Entry]) -> list[Work]:
    works: dict[str, Work] = {}
    for entry in entries:
        if match := MOODLE.fullmatch(entry.path):
            id, name = f"Participant {match['id']}", match["name"]
            accounts = {f"moodle/{assignment.name}": id}
            work = works.setdefault(
                id, Work(Person(moodle_student(name, id), name, "", [id], accounts))
            )
            work.files.append((match["file"], entry))
            # Moodle dates entries by the download: that orders two zips, but times no submission.
            if entry.zipped_at:
                work.ranks["moodle"] = max(entry.zipped_at, work.ranks.get("moodle", 0))
    return list(works.values())


def _gradescope(entries: list[Entry]) -> list[Work]:
    folders, works = _by_top_folder(entries), []
    try:
        # The base loader keeps everything as text, so an id keeps its leading zeros.
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        for folder, submission in yaml.load(folders[GRADESCOPE][0][1].read(), loader).items():
            for who in submission[":submitters"]:
                email = who.get(":email", "")
                ids = [id for id in (who.get(":sid"), email) if id] or [who[":name"]]
                person = Person(ids[0], who.get(":name", ""), email, ids, {"gradescope": ids[-1]})
                works.append(Work(person, folders.get(folder, [])))
                works[-1].came_in(submission.get(":created_at", ""))
    except (yaml.YAMLError, AttributeError, KeyError, TypeError, *UNREADABLE):
        raise KitError(f"{GRADESCOPE} is damaged; export the submissions again.") from None
    return works


def _folders(assignment: Assignment, entries: list[Entry]) -> list[Work]:
    works: dict[str, Work] = {}
    own = f"{assignment.name}/"
    others = tuple({f"{name}/" for name in assignment_names(assignment.root)} - {own})
    for top, files in _by_top_folder(entries).items():
        id, first = top, files[0][1]
        if first.path == top:
            if not (match := ONE_FILE.fullmatch(top)) and not first.is_special:
                continue
            id, files = match[1] if match else top, [(top, first)]
        # A submitted/ folder of nbgrader's holds <student>/<assignment>/.
        kept = [(name, entry) for name, entry in files if name and not name.startswith(others)]
        if top.startswith(".") or (not kept and any(name for name, _ in files)):
            continue
        if all(name.startswith(own) for name, _ in kept):
            kept = [(name.removeprefix(own), entry) for name, entry in kept]
        work = works.setdefault(id, Work(Person(id, ids=[id])))
        work.files += kept
        for name, entry in kept:
            if name.removeprefix(own) == "timestamp.txt" and not entry.is_special:
                try:
                    work.came_in(replace(entry, size=100).read().decode("utf-8-sig"))
                except (*UNREADABLE, UnicodeDecodeError):
                    work.came_in("")
    return list(works.values())


def _by_top_folder(entries: list[Entry]) -> dict[str, list[tuple[str, Entry]]]:
    folders: dict[str, list[tuple[str, Entry]]] = {}
    for entry in entries:
        top, _, rest = entry.path.partition("/")
        folders.setdefault(top, []).append((rest, entry))
    return folders

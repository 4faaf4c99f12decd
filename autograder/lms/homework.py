"""Whether a download is this homework's at all. Another's would replace the whole class's work."""

import io
import re
import zipfile
from collections import Counter
from contextlib import suppress

from autograder.course.bundled import bundled_course
from autograder.course.settings import Assignment, assignment_names, load_assignment
from autograder.errors import KitError
from autograder.lms.download import UNREADABLE
from autograder.lms.hand_in import HandIn
from autograder.records.history import own_files

SAMPLE = 25  # students; a download is of one homework, so a few of them tell
_DEFINITION = re.compile(rb"(?:def|class) (\w+)")


def check_homework(assignment: Assignment, hand_ins: list[HandIn]) -> None:
    sample = hand_ins[:: len(hand_ins) // SAMPLE + 1]
    clues = {each.name: _clues(each) for each in _homeworks(assignment)}
    votes = Counter(_best_fit(_names_in(_files(each)), clues, assignment.name) for each in sample)
    ours, _ = votes.pop(assignment.name, 0), votes.pop(None, 0)
    mend = "Nothing was changed. If it is the right download, add `--anyway`."
    if votes and max(votes.values()) > ours:
        [(other, count)] = votes.most_common(1)
        raise KitError(
            f"This is work for {other}, not {assignment.name}, in {count} of the {len(sample)} "
            f"submissions that were looked at. {mend}"
        )
    if not ours and len(sample) > 1:
        earlier = (own_files(assignment.submitted(s)) for s in assignment.students()[:SAMPLE])
        if any(_names_in(files) & clues[assignment.name] for files in earlier):
            raise KitError(
                f"None of the {len(sample)} submissions that were looked at names an exercise of "
                f"{assignment.name}, as the work in submitted/ does. {mend}"
            )


def _homeworks(assignment: Assignment) -> list[Assignment]:
    """The course's own, and the kit's other ones, which it may have been given out from."""
    found = {assignment.name: assignment}
    for root in (assignment.root, bundled_course()):
        with suppress(KitError):  # a homework that is being written must not stop this one
            for name in assignment_names(root):
                with suppress(KitError):
                    found.setdefault(name, load_assignment(root, name))
    return list(found.values())


def _clues(assignment: Assignment) -> set[str]:
    names = {name for exercise in assignment.exercises for name in exercise.defines}
    return {f"{assignment.name}.ipynb", *(f"{each.id}.py" for each in assignment.exercises), *names}


def _best_fit(names: set[str], clues: dict[str, set[str]], preferred: str) -> str | None:
    best = max(clues, key=lambda homework: (len(names & clues[homework]), homework == preferred))
    return best if names & clues[best] else None


def _files(hand_in: HandIn) -> dict[str, bytes]:
    files = {}
    for name, entry in hand_in.files[:100]:
        if name.endswith((".py", ".ipynb", ".zip")) and entry.size < 20e6 and not entry.is_special:
            with suppress(*UNREADABLE, KitError):  # its student is told later
                files[name] = entry.read()
    return files


def _names_in(files: dict[str, bytes]) -> set[str]:
    """Of the files, of those in a zip among them, and of the functions and classes they define."""
    paths, defined = list(files), set()
    for name, content in files.items():
        if name.endswith(".zip"):
            with suppress(*UNREADABLE, ValueError):
                paths += zipfile.ZipFile(io.BytesIO(content)).namelist()
        else:
            defined |= {found.decode() for found in _DEFINITION.findall(content)}
    return defined | {path.rpartition("/")[2] for path in paths}

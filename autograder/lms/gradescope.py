"""Gradescope's export of submissions: a folder for each, and a file that says whose they are."""

from typing import Any

import yaml

from autograder.errors import KitError
from autograder.lms.download import UNREADABLE, Entry, by_top_folder
from autograder.lms.hand_in import HandIn
from autograder.records.people import Person

METADATA = "submission_metadata.yml"


def read(entries: list[Entry]) -> list[HandIn]:
    folders, hand_ins = by_top_folder(entries), []
    if METADATA not in folders:
        return []
    try:
        for folder, submission in _submissions(folders[METADATA][0][1].read()).items():
            group = folder if len(submission[":submitters"]) > 1 else ""
            for who in submission[":submitters"]:
                hand_in = HandIn("gradescope", _person(who), folders.get(folder, []), group=group)
                hand_in.came_in(submission.get(":created_at", ""))
                hand_ins.append(hand_in)
    except (yaml.YAMLError, AttributeError, KeyError, TypeError, *UNREADABLE):
        raise KitError(f"{METADATA} is damaged; export the submissions again.") from None
    return hand_ins


def _submissions(metadata: bytes) -> dict[str, Any]:
    # Some exports have YAML's "end of document" between two entries of one document.
    lines = [line for line in metadata.splitlines(keepends=True) if line.rstrip() != b"..."]
    # The base loader keeps everything as text, so an id keeps its leading zeros.
    return yaml.load(b"".join(lines), getattr(yaml, "CBaseLoader", yaml.BaseLoader))


def _person(who: dict[str, str]) -> Person:
    email = who.get(":email", "")
    ids = [id for id in (who.get(":sid"), email) if id] or [who[":name"]]
    return Person(ids[0], who.get(":name", ""), email, ids, {"gradescope": ids[-1]})

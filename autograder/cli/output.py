"""Results for a terminal, and for `--json`."""

import textwrap
from collections.abc import Iterable
from pathlib import Path

import msgspec

from autograder.console import show_table
from autograder.submission.result import Result
from gnnkit.checking.feedback import as_text, printable


def show_result(result: Result) -> None:
    for id, exercise in result.exercises.items():
        if details := as_text(exercise):
            print(printable(f"{id} ({exercise.origin})"), textwrap.indent(details, "  "), sep="\n")
            print()
    rows = [[id, f"{e.score:g} / {e.max_score:g}", e.status] for id, e in result.exercises.items()]
    show_table([*rows, ["total", f"{result.score:g} / {result.max_score:g}", ""]])
    for flag in result.flags:
        print(printable(flag))
    for cause in dict.fromkeys(result.holds.values()):
        ids = [id for id in result.holds if result.holds[id] == cause]
        print(printable(f"Staff must look at {', '.join(ids)}: {cause}"))


def write_json(file: Path | None, results: Iterable[Result | None]) -> None:
    """One at a time, so that a class is never in memory whole."""
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("wb") as listing:
            listing.write(b"[")
            for number, result in enumerate(filter(None, results)):
                if number:
                    listing.write(b",\n")
                listing.write(msgspec.json.encode(result))
            listing.write(b"]\n")

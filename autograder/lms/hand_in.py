"""One student's part of a download, in the form that every system's reader gives."""

from dataclasses import dataclass, field
from typing import Literal

from autograder.course.deadline import parse_time
from autograder.lms.download import Entry
from autograder.records.history import Receipts
from autograder.records.people import Person

Source = Literal["canvas", "moodle", "gradescope", "folder"]


@dataclass
class HandIn:
    source: Source
    person: Person
    files: list[tuple[str, Entry]] = field(default_factory=list)  # of one name, the first wins
    receipts: Receipts = field(default_factory=dict)
    # Higher is later, among hand-ins whose rank was read off the same clock.
    ranks: dict[str, float] = field(default_factory=dict)
    group: str | None = None  # empty for work done alone, and None where the source does not say
    hides_earlier_attempts: bool = False

    def came_in(self, text: str) -> None:
        if time := parse_time(text):
            self.receipts["timestamp.txt"] = time.strftime("%Y-%m-%d %H:%M:%S.%f UTC")
            self.ranks["time"] = time.timestamp()
        else:  # it is kept, for staff to mend or for the course's own time zones to explain
            self.receipts["timestamp.txt"] = text.strip()
            self.receipts["late.txt"] = ""  # an unreadable time must not pass for a punctual one

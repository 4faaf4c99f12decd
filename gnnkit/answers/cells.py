"""A cell: what every notebook format is read into."""

import zlib
from dataclasses import dataclass


@dataclass(frozen=True)
class Cell:
    kind: str  # "code", "markdown" or "raw"
    text: str
    grade_id: str = ""  # the exercise or question that the handout put it there for
    is_lessons: bool = False  # as some version of the handout had it, by its checksum
    number: int = 0  # its place in the file, from 1


def checksum(text: str) -> int:
    return zlib.crc32("".join(text.split()).encode(errors="replace"))


def read_text(content: bytes) -> str:
    return tidy(content.decode("utf-8-sig", errors="replace"))


def tidy(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff")

"""What a handout knows of its assignment, and of the machine that will grade it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

FILE = "tests/exercises.json"
FORMAT = 2


@dataclass(frozen=True)
class Manifest:
    defines: dict[str, list[str]]  # by exercise
    barred: dict[str, list[str]]
    preload: list[str]
    call_seconds: float
    load_seconds: float
    python: list[int]  # the grader's major and minor version
    packages: list[str]  # what an answer can import there

    def encode(self) -> bytes:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=1).encode() + b"\n"


def read_manifest(handout: Path) -> Manifest:
    stored = json.loads((handout / FILE).read_bytes())
    if stored.pop("format") != FORMAT:
        raise RuntimeError(f"{handout} is from another version of the kit; build it again.")
    return Manifest(**stored)

"""What an answer finds around it, on the grader and on the student's machine alike."""

import io
from pathlib import Path
from typing import Any, NoReturn

MAX_OUTPUT = 600


class Clipped(io.TextIOWrapper):
    """Keeps the start of what is printed."""

    kept = ""

    def write(self, text: str) -> int:
        self.kept += text[:MAX_OUTPUT]
        if len(self.kept) >= MAX_OUTPUT:
            self.kept = f"{self.kept[:MAX_OUTPUT]}\n[clipped]"
            vars(self)["write"] = len  # discards the rest at the speed of C
        return len(text)


def write_files(scratch: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        (scratch / name).write_bytes(content)


def nobody_is_there(*_: Any, **__: Any) -> NoReturn:
    raise RuntimeError("input() and breakpoint() wait for a person, and nobody is here; remove it")

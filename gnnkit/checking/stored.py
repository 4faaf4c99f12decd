"""What a handout knows of its assignment: the exercises, and outputs on the public cases."""

import gzip
import json
from pathlib import Path
from typing import Any

from gnnkit import plain
from gnnkit.checking.diagnosis import Case, Mistake, Raised
from gnnkit.compare import close

MANIFEST = "tests/exercises.json"


def read_manifest(handout: Path) -> dict[str, Any]:
    manifest: dict[str, Any] = json.loads((handout / MANIFEST).read_bytes())
    return manifest


def outputs_file(handout: Path, exercise: str) -> Path:
    return handout / "tests" / "outputs" / f"{exercise}.bin"


def read_outputs(file: Path) -> Any:
    return plain.decode(gzip.decompress(file.read_bytes()))


def same_outputs(one: bytes, other: bytes) -> bool:
    """Whether two files of outputs differ only as they do from one machine to the next."""
    try:
        outputs = [plain.decode(gzip.decompress(each)) for each in (one, other)]
    except Exception:
        return False
    for mistake in [*outputs[0]["mistakes"], *outputs[1]["mistakes"]]:
        mistake["raises"] = sorted(mistake["raises"])
    return close(outputs[0], outputs[1])


class StoredReference:
    def __init__(self, handout: Path, exercise: str) -> None:
        stored = read_outputs(outputs_file(handout, exercise))
        self._expected = stored["expected"]
        self._mistakes = stored["mistakes"]
        self.mistakes = [Mistake(each["id"], each["hint"]) for each in self._mistakes]

    def expected(self, case: Case) -> Any:
        return self._expected[case.key]

    def symptom(self, mistake: int, case: Case) -> Any:
        stored = self._mistakes[mistake]
        if case.key in stored["raises"]:
            return Raised(stored["raises"][case.key])
        return stored["gives"].get(case.key)

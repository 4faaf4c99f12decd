"""What a handout knows of its assignment: the exercises, and outputs on the public cases.

Of the mistakes it holds hints and signatures of outcomes, but no code.
"""

import gzip
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch

from gnnkit import plain
from gnnkit.checking.case import UNKNOWN, Case, Mistake, Mix, Symptom
from gnnkit.checking.diagnosis import MAX_MISTAKES
from gnnkit.checking.signature import SUMS, Signature
from gnnkit.compare import close

FORMAT = 2
_RIGHT = Signature(-1)  # the row of a mix that gives the right value

Symptoms = Mapping[tuple[Mix, str], Signature | None]  # by mix and key of the case


def outputs_file(handout: Path, exercise: str) -> Path:
    return handout / "tests" / "outputs" / f"{exercise}.bin"


def read_outputs(file: Path) -> Any:
    return plain.decode(gzip.decompress(file.read_bytes()))


def as_table(symptoms: Symptoms, keys: list[str]) -> dict[str, torch.Tensor]:
    """A row for each symptom. `keys` are those of the cases, in the order of "expected"."""
    places = [[keys.index(key), *mix, *[-1] * (MAX_MISTAKES - len(mix))] for mix, key in symptoms]
    rows = [symptom or _RIGHT for symptom in symptoms.values()]
    columns = {
        "places": np.array(places, np.int16).reshape(-1, 1 + MAX_MISTAKES),
        "forms": np.array([row.form for row in rows], np.int32),
        "words": np.array([row.words for row in rows], np.int32),
        "sums": np.array([row.sums for row in rows], np.float32).reshape(-1, SUMS),
    }
    return {name: torch.from_numpy(column) for name, column in columns.items()}


def _from_table(table: dict[str, torch.Tensor], keys: list[str]) -> Symptoms:
    columns = (table[name].tolist() for name in ("places", "forms", "words", "sums"))
    return {
        (tuple(index for index in mix if index >= 0), keys[case]): (
            None if form == _RIGHT.form else Signature(form, tuple(sums), words)
        )
        for (case, *mix), form, words, sums in zip(*columns, strict=True)
    }


def is_current(stored: dict[str, Any], new: dict[str, Any]) -> bool:
    """Whether they differ only as they do between machines: in last digits and errors' words.

    Mixes follow from the bank and from its single mistakes, so `new` needs none.
    """
    if stored.get("format") != FORMAT or list(stored["expected"]) != list(new["expected"]):
        return False
    if any(stored[name] != new[name] for name in ("bank", "scale", "mistakes")):
        return False
    one, other = stored["singles"], new["singles"]
    if not all(one[name].equal(other[name]) for name in ("places", "forms")):
        return False
    slack = 1e-3 * (1 + other["sums"].abs().sum(dim=1, keepdim=True))
    has_same_sums = bool(((one["sums"] - other["sums"]).abs() <= slack).all())
    return has_same_sums and close(stored["expected"], new["expected"])


def same_outputs(one: bytes, other: bytes) -> bool:
    """`is_current` for the contents of two files, of which the first may be anything."""
    try:
        return is_current(*(plain.decode(gzip.decompress(each)) for each in (one, other)))
    except Exception:
        return False


class StoredReference:
    def __init__(self, handout: Path, exercise: str) -> None:
        self._stored = read_outputs(outputs_file(handout, exercise))
        self.mistakes = [Mistake(**each) for each in self._stored["mistakes"]]
        self.scale: float = self._stored["scale"]  # from a test's share to its points

    def expected(self, case: Case) -> Any:
        return self._stored["expected"][case.key]

    def symptom(self, mix: Mix, case: Case) -> Symptom:
        if len(mix) == 1:
            return self._singles.get((mix, case.key))
        return self._mixes.get((mix, case.key), UNKNOWN)

    @cached_property
    def _singles(self) -> Symptoms:
        return _from_table(self._stored["singles"], list(self._stored["expected"]))

    @cached_property
    def _mixes(self) -> Symptoms:
        return _from_table(self._stored["mixes"], list(self._stored["expected"]))

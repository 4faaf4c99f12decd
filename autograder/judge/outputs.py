"""Works out what a handout stores for an exercise. gnnkit.checking.stored reads it."""

import hashlib
import itertools
from contextlib import suppress
from pathlib import Path
from typing import Any

from autograder.judge.reference import LiveReference
from gnnkit.checking import stored
from gnnkit.checking.case import UNKNOWN, Case, Mix
from gnnkit.checking.diagnosis import MAX_MISTAKES, mixes_of
from gnnkit.checking.signature import Signature

MAX_CASES_PER_MIX = 4


def outputs_for_handout(
    reference: LiveReference, expected: dict[str, Any], cases: list[Case], scale: float, file: Path
) -> dict[str, Any]:
    """`cases` are the small public ones. What `file` holds is kept for as long as it is current."""
    singles: stored.Symptoms = {
        ((index,), case.key): symptom
        for index in range(len(reference.mistakes))
        for case in cases
        if isinstance(symptom := reference.symptom((index,), case), Signature)
    }
    shown = sorted({mix[0] for mix, _ in singles})
    code = "".join(each.source for each in reference.bank.mistakes)
    outputs = {
        "format": stored.FORMAT,
        "bank": hashlib.sha256(code.encode()).hexdigest(),
        "scale": scale,
        "expected": expected,
        # The hints of mistakes that only hidden tests show would give those tests away.
        "mistakes": [vars(reference.mistakes[index]) for index in shown],
        "singles": _table(singles, shown, expected),
    }
    with suppress(Exception):  # a file that is missing or damaged is made anew
        if stored.is_current(before := stored.read_outputs(file), outputs):
            return dict(before)
    mixes: dict[tuple[Mix, str], Signature | None] = {}
    for size in range(2, MAX_MISTAKES + 1):
        for mix in mixes_of(shown, size):
            together = [c for c in cases if all(((i,), c.key) in singles for i in mix)]
            mixes |= _symptoms_of(mix, together[:MAX_CASES_PER_MIX], reference)
    return outputs | {"mixes": _table(mixes, shown, expected)}


def _symptoms_of(mix: Mix, cases: list[Case], reference: LiveReference) -> stored.Symptoms:
    """On as few cases as tell it beyond doubt from any of its parts, and those parts' too."""
    symptoms: dict[tuple[Mix, str], Signature | None] = {}
    for case in cases:
        if (whole := reference.symptom(mix, case)) is UNKNOWN:
            break
        symptoms[mix, case.key] = whole
        is_telling = whole is not None and whole.is_telling
        for part in itertools.combinations(mix, len(mix) - 1):
            if (symptom := reference.symptom(part, case)) is not UNKNOWN:
                if len(part) > 1:
                    symptoms[part, case.key] = symptom
                if whole is not None and whole.matches(symptom):
                    is_telling = False
        if is_telling:
            break
    return symptoms


def _table(symptoms: stored.Symptoms, shown: list[int], expected: dict[str, Any]) -> Any:
    """With the mistakes numbered as in the handout, which lists only those that are `shown`."""
    renumbered = {
        (tuple(map(shown.index, mix)), key): symptom for (mix, key), symptom in symptoms.items()
    }
    return stored.as_table(renumbered, list(expected))

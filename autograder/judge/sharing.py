"""Makes one student's result fit another who wrote the same code, laid out in another way.

A message may quote lines of the answer. A shared result holds, in place of each quote, the parts of
the syntax tree that were on that line, and each student gets the line that has them in their text.
"""

import ast
import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec

from gnnkit.answers.answer import Answer
from gnnkit.result import ExerciseResult

Place = tuple[str, int]  # a file or a cell, and a line of it

_QUOTE = re.compile(r"\n  (.+?), line (\d+): .*")  # as gnnkit.running writes one
_GAP = "\0quote {}\0"
_TELLING_LENGTH = 8  # a shorter line of code, such as `pass`, may be in a message by chance


@dataclass
class Shared:
    """A result with nothing in it of one student's file names, layout or comments."""

    result: ExerciseResult
    quotes: list[list[int]]  # for each gap in the messages, positions in `_places`
    size: int  # of `_places`, where there are gaps


def share(result: ExerciseResult, answer: Answer) -> Shared | None:
    """None for a result that only this very text can be given."""
    if result.output:  # which may show anything: warnings, for one, quote the source
        return None
    result = copy.deepcopy(result)
    gaps: dict[Place, str] = {}
    for check in result.checks:
        for found in _QUOTE.finditer(check.message):
            place = found[1], int(found[2])
            if found[0] == _quote(answer, place):
                gap = gaps.setdefault(place, _GAP.format(len(gaps)))
                check.message = check.message.replace(found[0], gap)
    if _shows_text_of(answer, result):
        return None
    places = _places(answer) if gaps else []
    quotes = [[n for n, place in enumerate(places) if place == quoted] for quoted in gaps]
    return Shared(result, quotes, len(places)) if all(quotes) else None


def fit(shared: Shared, answer: Answer) -> ExerciseResult | None:
    """None where this answer's lines break elsewhere, so that only a run can tell which failed."""
    places = _places(answer) if shared.quotes else []
    if len(places) != shared.size:
        return None
    candidates = [{places[n] for n in positions} for positions in shared.quotes]
    is_one_line_each = all(len(lines) == 1 for lines in candidates)
    if not is_one_line_each or len(set().union(*candidates)) < len(candidates):
        return None
    for number, (place,) in enumerate(candidates):
        for check in shared.result.checks:
            check.message = check.message.replace(_GAP.format(number), _quote(answer, place))
    return shared.result


def _quote(answer: Answer, place: Place) -> str:
    origin, number = place
    # The pieces of a script share an origin, and begin with blank lines.
    for text in dict.fromkeys(step.text for step in answer.steps if step.origin == origin):
        if line := "".join(text.split("\n")[number - 1 : number]).strip():
            return f"\n  {origin}, line {number}: {line[:200]}"
    return ""


def _places(answer: Answer) -> list[Place]:
    """Each line that a traceback could name, for each node of the code, in the tree's order."""
    places, bodies = [], {}
    for step in answer.steps:
        if step.text not in bodies:
            try:
                bodies[step.text] = ast.parse(step.text).body
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                return []
        body = bodies[step.text]
        for statement in body if step.statement.index is None else [body[step.statement.index]]:
            for node in ast.walk(statement):
                if hasattr(node, "lineno"):
                    places.append((step.origin, node.lineno))
                if isinstance(node, ast.Attribute) and node.end_lineno:  # a method's own line
                    places.append((step.origin, node.end_lineno))
    return places


def _shows_text_of(answer: Answer, result: ExerciseResult) -> bool:
    """Whether a file's name or a line of its text is anywhere in the result."""
    if any(_shows_text_of(each, result) for each in answer.borrowed.values()):
        return True
    origins = {answer.origin, *(step.origin for step in answer.steps)}
    private = {origin.partition(", cell ")[0].rpartition("/")[2] for origin in origins}
    for text in {step.text for step in answer.steps}:
        lines = map(str.strip, text.split("\n"))
        private.update(line for line in lines if "#" in line or len(line) >= _TELLING_LENGTH)
    shown = "\n".join(_strings(msgspec.to_builtins(result)))
    return any(each in shown for each in private)


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _strings(list(value.values()))
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _strings(each)
